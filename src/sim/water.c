#include "sim/water.h"

#include "base/maths.h"
#include "sim/flat/cells.h"
#include "sim/grid/grid.h"
#include "sim/pool/pool.h"
#include "sim/springs/springs.h"

const WaterModel *water_model(const Water *settings)
{
    static const WaterModel *const MODELS[] = {[MODEL_SPRINGS] = &SPRINGS_MODEL,
                                               [MODEL_GRID] = &GRID_MODEL,
                                               [MODEL_SHALLOW] = &POOL_MODEL,
                                               [MODEL_PIPES] = &POOL_MODEL};
    return MODELS[settings->model];
}

static bool lies_flat(const Water *settings) { return settings->model != MODEL_SPRINGS; }
static bool wraps_across(const Water *settings) { return lies_flat(settings) && water_wraps_y(settings); }

double water_rest_y(const Water *settings)
{
    return lies_flat(settings) ? -settings->level : settings->rect.y;
}

double water_surface_y(const WaterState *water, Vector place)
{
    return water_rest_y(water->settings) - water->model->height_at(water, place.x, place.z);
}

double water_floor_y(const Water *settings, Vector place)
{
    return lies_flat(settings) ? -cells_bed_at(settings, place.x, place.z)
                               : settings->rect.y + settings->rect.height;
}

bool water_covers(const Water *settings, Vector place)
{
    return rect_contains(settings->rect, place.x, lies_flat(settings) ? place.z : settings->rect.y);
}

bool water_is_dry(const WaterState *water, Vector place)
{
    const Water *settings = water->settings;
    if (water_is_pool(settings)) return pool_sample(water, place.x, place.z).depth <= FLOW_DRY;
    return water_floor_y(settings, place) <=
           min_double(water_rest_y(settings), water_surface_y(water, place));
}

bool water_catches(const WaterState *water, Vector place, double old_y)
{
    const Water *settings = water->settings;
    if (!water_covers(settings, place)) return false;
    double floor_y = water_floor_y(settings, place);
    if (place.y < min_double(water_rest_y(settings) - water->peak, floor_y)) return false;
    double surface_y = water_surface_y(water, place);
    double top_y = lies_flat(settings) ? min_double(surface_y, floor_y) : surface_y;
    return place.y > top_y && old_y <= max_double(floor_y, surface_y);
}

static double span_wrap(double x, double start, double length)
{
    return x >= start && x < start + length ? x : start + wrap_double(x - start, length);
}

static double span_hold(double x, double start, double length, double margin)
{
    margin = min_double(margin, length / 2);
    return clamp_double(x, start + margin, start + length - margin);
}

Vector water_wrap(const Water *settings, Vector place)
{
    Rect rect = settings->rect;
    if (water_wraps_x(settings)) place.x = span_wrap(place.x, rect.x, rect.width);
    if (wraps_across(settings)) place.z = span_wrap(place.z, rect.y, rect.height);
    return place;
}

Vector water_confine(const Water *settings, Vector place, Vector margin)
{
    Rect rect = settings->rect;
    if (!water_wraps_x(settings)) place.x = span_hold(place.x, rect.x, rect.width, margin.x);
    if (lies_flat(settings) && !wraps_across(settings))
        place.z = span_hold(place.z, rect.y, rect.height, margin.z);
    return water_wrap(settings, place);
}
