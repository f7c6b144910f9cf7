#include "render/flat/caustics.h"

#include <stddef.h>

/* The sun's width blurs anything finer, in metres. */
static const double FINEST_TEXEL = 0.008;

/* Cells hold a whole number of texels, or the reverse, so that moving a ripple moves its caustics alike. */
static double texels_a_metre(const Water *water, double texel_size)
{
    double ratio = water->cell_size / max_double(texel_size, min_double(FINEST_TEXEL, water->cell_size));
    return (ratio > 0.7 ? floor(ratio + 0.5) : 1 / floor(1 / ratio + 0.6)) / water->cell_size;
}

typedef struct {
    double start, length;
    bool repeats;
} Stretch;

/* The part of one axis of the water that is wanted. */
static Stretch stretch_within(double start, double length, double water_start, double water_length,
                              bool wraps)
{
    double low = max_double(start, water_start),
           high = min_double(start + length, water_start + water_length);
    if (wraps && (low > start || high < start + length)) return (Stretch){water_start, water_length, true};
    return (Stretch){low, max_double(high - low, 0), false};
}

static CausticsAxis axis_of(Stretch stretch, double origin, double scale)
{
    return (CausticsAxis){(float)scale, (float)(-stretch.start * scale),
                          (float)((stretch.start - origin) * scale - 0.5), (float)(stretch.length * scale),
                          stretch.repeats};
}

static Caustics lay_out(const Sheet *sheet, Rect area, double texel_size, double most_texels)
{
    const Water *water = sheet->basin->water;
    Rect rect = water->rect;
    Stretch x = stretch_within(area.x, area.width, rect.x, rect.width, sheet->height.wraps_x);
    Stretch y = stretch_within(area.y, area.height, rect.y, rect.height, sheet->height.wraps_y);
    texel_size = max_double(texel_size, max_double(sqrt(x.length * y.length / most_texels),
                                                   max_double(x.length, y.length) / 8192));
    double scale = texels_a_metre(water, texel_size);
    /* Rays from beyond the wanted part land in it too. */
    double left = floor((x.start - rect.x) * scale) - CAUSTICS_REACH,
           top = floor((y.start - rect.y) * scale) - CAUSTICS_REACH;
    Viewport view = {pad_to_tiles((int)(x.length * scale) + 2 * CAUSTICS_REACH + 2),
                     (int)(y.length * scale) + 2 * CAUSTICS_REACH + 2, scale, rect.x + left / scale,
                     rect.y + top / scale};
    return (Caustics){
        .view = view, .across = axis_of(x, view.left, scale), .down = axis_of(y, view.top, scale)};
}

Caustics caustics_create(const Sheet *sheet, Rect area, double texel_size, double most_texels,
                         ThreadPool *pool, Arena *arena)
{
    Caustics caustics = lay_out(sheet, area, texel_size, most_texels);
    Viewport view = caustics.view;
    caustics.light = arena_adopt(arena, memory_allocate((size_t)view.width, (size_t)view.height));

    Arena scratch = {0};
    int bands = band_count(view.height), stride = view.width + BAND_HEIGHT;
    float *sums = ARENA_ARRAY(&scratch, float, stride *(bands + 1) * BAND_HEIGHT);
    CausticsJob job = {relief_create(sheet, view, &scratch),
                       sums + (ptrdiff_t)(stride + 1) * (BAND_HEIGHT / 2), stride, 0, caustics.light};
    for (; job.parity < 2; job.parity++)
        thread_pool_run(pool, (size_t)(bands + 1 - job.parity) / 2, KERNEL_PICK_WIDE(caustics_trace_band),
                        &job);
    thread_pool_run(pool, (size_t)bands, KERNEL_PICK_WIDE(caustics_smooth_band), &job);
    arena_free(&scratch);
    return caustics;
}

/* Where the ray through `point` crosses the surface, in texels. */
static Vector entry_of(const Viewport *view, Vector point, double level, Slant slant)
{
    double rise = point.z - level;
    return (Vector){viewport_x(view, point.x - rise * (rise > 0 ? slant.air_x : slant.water_x)),
                    viewport_y(view, point.y - rise * (rise > 0 ? slant.air_y : slant.water_y)), 0};
}

/* Every shadow is a rectangle swept along a line and rounded. */
static void add_shadow(Caustics *caustics, const Solid *solid, double level, Slant slant)
{
    const Viewport *view = &caustics->view;
    Vector lift = {0, 0, solid->half.z};
    Vector from = entry_of(view, vector_subtract(solid->from, lift), level, slant);
    Vector line = vector_subtract(entry_of(view, vector_add(solid->to, lift), level, slant), from);
    double half_x = solid->half.x * view->scale, half_y = solid->half.y * view->scale,
           radius = solid->radius * view->scale;
    double softness = 1 + (0.03 + 0.02 * fabs(solid->from.z - level)) * view->scale,
           reach = half_x + half_y + radius + softness;
    double per_length = 1 / (vector_dot(line, line) + 1e-9);
    int left = floor_within(from.x + min_double(line.x, 0) - reach, 0, view->width),
        right = floor_within(from.x + max_double(line.x, 0) + reach, 0, view->width);
    int top = floor_within(from.y + min_double(line.y, 0) - reach, 0, view->height),
        bottom = floor_within(from.y + max_double(line.y, 0) + reach, 0, view->height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            Vector offset = {x + 0.5 - from.x, y + 0.5 - from.y, 0};
            offset = vector_subtract(
                offset, vector_scale(line, clamp_double(vector_dot(offset, line) * per_length, 0, 1)));
            double along = fabs(offset.x) - half_x;
            double across = fabs(offset.y) - half_y;
            double outside = vector_length((Vector){max_double(along, 0), max_double(across, 0), 0}) +
                             min_double(max_double(along, across), 0) - radius;
            uint8_t *light = &caustics->light[(ptrdiff_t)y * view->width + x];
            *light = (uint8_t)(*light * clamp_double(0.5 + 0.5 * outside / softness, 0.12, 1));
        }
}

void caustics_add_shadows(Caustics *caustics, const Solids *solids, double level, Slant slant)
{
    for (size_t i = 0; i < solids->count; i++)
        add_shadow(caustics, &solids->items[i], level, slant);
}
