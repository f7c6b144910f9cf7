#include "sim/ground/geometry.h"

#include "base/math/maths.h"
#include "scene/repeats.h"
#include "water/common/cells.h"
#include "water/liquid_solver.h"

static bool wraps_across(const Water *settings)
{
    return water_is_height_field(settings) && water_wraps_y(settings);
}

double water_rest_y(const Water *settings)
{
    return water_is_height_field(settings) ? -settings->level : settings->rect.y;
}

/* How far the position lies past any edge of that kind; not above 0 if it is past none. */
static double distance_past(const Water *settings, Vector position, Edge edge)
{
    Rect rect = settings->rect;
    const double past[SIDE_COUNT] = {rect.x - position.x, position.x - (rect.x + rect.width),
                                     rect.y - position.z, position.z - (rect.y + rect.height)};
    double farthest = 0;
    for (int side = 0; side < (water_is_height_field(settings) ? SIDE_COUNT : SIDE_TOP); side++)
        if (settings->edges[side] == edge) farthest = max_double(farthest, past[side]);
    return farthest;
}

double water_surface_y(const WaterState *water, Vector position)
{
    const Water *settings = water->settings;
    double height = water_sample(water, position.x, position.z).height;
    /* A sea is calm past its edge. A river goes on as it leaves. */
    if (!water_covers(settings, position) && !water_is_river(settings)) {
        double fade = OPEN_SEA_FADE * (settings->rect.width + settings->rect.height);
        height *=
            1 - smoothstep(0, 1, (float)min_double(distance_past(settings, position, EDGE_OPEN) / fade, 1));
    }
    return water_rest_y(settings) - height;
}

double water_floor_y(const Water *settings, Vector position)
{
    return water_is_height_field(settings) ? -cells_bed_at(settings, position.x, position.z)
                                           : settings->rect.y + settings->rect.height;
}

bool water_covers(const Water *settings, Vector position)
{
    return rect_contains(settings->rect, position.x,
                         water_is_height_field(settings) ? position.z : settings->rect.y);
}

bool water_spans(const Water *settings, Vector position)
{
    if (!water_is_height_field(settings)) return water_covers(settings, position);
    return distance_past(settings, position, EDGE_WALL) == 0 &&
           (!settings->shore || cells_sample(settings, settings->shore, position.x, position.z) > 0);
}

bool water_is_dry(const WaterState *water, Vector position)
{
    const Water *settings = water->settings;
    if (water_has_flow(settings)) return water_sample(water, position.x, position.z).depth <= DRY_DEPTH;
    if (water_is_particles(settings))
        return water_floor_y(settings, position) <= water_surface_y(water, position);
    return water_floor_y(settings, position) <=
           min_double(water_rest_y(settings), water_surface_y(water, position));
}

bool liquid_holds(const WaterState *water, Vector position)
{
    return water->solver->liquid->sample(water, position.x, position.y).fraction > 0.5f;
}

bool water_catches(const WaterState *water, Vector position, double old_y)
{
    const Water *settings = water->settings;
    double floor_y = water_floor_y(settings, position);
    if (water_is_particles(settings))
        return position.y <= floor_y ? liquid_holds(water, position)
                                     : old_y <= floor_y && settings->edges[SIDE_BOTTOM] == EDGE_WALL;
    if (position.y < min_double(water_rest_y(settings) - water->peak, floor_y)) return false;
    double surface_y = water_surface_y(water, position);
    double bottom_y = water_is_height_field(settings) ? max_double(floor_y, surface_y) : floor_y;
    return position.y > min_double(surface_y, floor_y) && old_y <= bottom_y;
}

/* `edges` are those at the start and at the end. */
static double span_hold(double x, double start, double length, double margin, const Edge *edges)
{
    margin = min_double(margin, length / 2);
    return clamp_double(x, edges[0] == EDGE_WALL ? start + margin : -INFINITY,
                        edges[1] == EDGE_WALL ? start + length - margin : INFINITY);
}

Vector water_wrap(const Water *settings, Vector position)
{
    Rect rect = settings->rect;
    if (water_wraps_x(settings)) position.x = wrap_into(position.x, rect.x, rect.width);
    if (wraps_across(settings)) position.z = wrap_into(position.z, rect.y, rect.height);
    return position;
}

Vector water_confine(const Water *settings, Vector position, Vector margin)
{
    Rect rect = settings->rect;
    position.x = span_hold(position.x, rect.x, rect.width, margin.x, &settings->edges[SIDE_LEFT]);
    if (water_is_height_field(settings))
        position.z = span_hold(position.z, rect.y, rect.height, margin.z, &settings->edges[SIDE_TOP]);
    return water_wrap(settings, position);
}

Vector water_nearest(const Water *settings, Vector position)
{
    Rect rect = settings->rect;
    if (!water_wraps_x(settings)) position.x = clamp_double(position.x, rect.x, rect.x + rect.width);
    if (water_is_height_field(settings) && !wraps_across(settings))
        position.z = clamp_double(position.z, rect.y, rect.y + rect.height);
    return water_wrap(settings, position);
}

double water_shore_at(const Water *settings, Vector position)
{
    return cells_sample(settings, settings->shore, position.x, position.z);
}

Vector water_shore_inward(const Water *settings, Vector position)
{
    Vector along = {.x = settings->cell_size}, across = {.z = settings->cell_size};
    return vector_normalize((Vector){water_shore_at(settings, vector_add(position, along)) -
                                         water_shore_at(settings, vector_subtract(position, along)),
                                     0,
                                     water_shore_at(settings, vector_add(position, across)) -
                                         water_shore_at(settings, vector_subtract(position, across))});
}
