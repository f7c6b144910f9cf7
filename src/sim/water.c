#include "sim/water.h"

#include "base/maths.h"
#include "sim/springs/springs.h"

const WaterModel *water_model(const Water *settings)
{
    static const WaterModel *const MODELS[] = {[MODEL_SPRINGS] = &SPRINGS_MODEL};
    return MODELS[settings->model];
}

bool water_catches(const WaterState *water, double x, double old_y, double y)
{
    Rect rect = water->settings->rect;
    if (x < rect.x || x > rect.x + rect.width || y < rect.y - water->peak) return false;
    double surface = water_surface_y(water, x);
    return y > surface && old_y <= max_double(rect.y + rect.height, surface);
}

double water_confine_x(const Water *settings, double x, double margin)
{
    Rect rect = settings->rect;
    if (water_wraps(settings))
        return x >= rect.x && x < rect.x + rect.width ? x : rect.x + wrap_double(x - rect.x, rect.width);
    margin = min_double(margin, rect.width / 2);
    return clamp_double(x, rect.x + margin, rect.x + rect.width - margin);
}
