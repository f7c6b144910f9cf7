#include "render/water/caustics.h"

#include <stddef.h>

/* The sun's width blurs anything finer, in metres. */
static const double FINEST_TEXEL = 0.008;

/* Cells hold a whole number of texels, or the reverse, so that moving a ripple moves its caustics alike. */
static double texels_per_metre(const Water *water, double texel_size)
{
    double ratio = water->cell_size / max_double(texel_size, min_double(FINEST_TEXEL, water->cell_size));
    return (ratio > 0.7 ? floor(ratio + 0.5) : 1 / floor(1 / ratio + 0.6)) / water->cell_size;
}

typedef struct {
    double start, length;
    bool repeats;
} AxisRange;

/* The part of one axis of the water that is wanted. */
static AxisRange range_within(double start, double length, double water_start, double water_length,
                              bool wraps)
{
    double low = max_double(start, water_start),
           high = min_double(start + length, water_start + water_length);
    if (wraps && (low > start || high < start + length)) return (AxisRange){water_start, water_length, true};
    return (AxisRange){low, max_double(high - low, 0), false};
}

static CausticsAxis axis_of(AxisRange range, double origin, double scale)
{
    return (CausticsAxis){(float)scale, (float)(-range.start * scale),
                          (float)((range.start - origin) * scale - 0.5), (float)(range.length * scale),
                          range.repeats};
}

static Caustics lay_out(const WaterFields *fields, Rect area, double texel_size, double max_texels)
{
    const Water *water = fields->constants->settings;
    Rect rect = water->rect;
    AxisRange x = range_within(area.x, area.width, rect.x, rect.width, fields->height.wraps_x);
    AxisRange y = range_within(area.y, area.height, rect.y, rect.height, fields->height.wraps_y);
    texel_size = max_double(texel_size, max_double(sqrt(x.length * y.length / max_texels),
                                                   max_double(x.length, y.length) / 8192));
    double scale = texels_per_metre(water, texel_size);
    /* Photons from beyond the wanted part land in it too. */
    double left = floor((x.start - rect.x) * scale) - (double)CAUSTICS_REACH,
           top = floor((y.start - rect.y) * scale) - (double)CAUSTICS_REACH;
    Viewport view = {pad_to_tiles((int)(x.length * scale) + 2 * CAUSTICS_REACH + 2),
                     (int)(y.length * scale) + 2 * CAUSTICS_REACH + 2, scale, rect.x + left / scale,
                     rect.y + top / scale};
    return (Caustics){
        .view = view, .across = axis_of(x, view.left, scale), .down = axis_of(y, view.top, scale)};
}

/* Where the ray through `point` crosses the surface, in texels. */
static Vector entry_of(const Viewport *view, Vector point, double level, LightSlant slant)
{
    double rise = point.z - level;
    return (Vector){viewport_x(view, point.x - rise * (rise > 0 ? slant.air_x : slant.water_x)),
                    viewport_y(view, point.y - rise * (rise > 0 ? slant.air_y : slant.water_y)), 0};
}

static const double MIN_PENUMBRA = 0.03;       /* metres */
static const double PENUMBRA_PER_METRE = 0.02; /* from the surface */

/* The penumbra widens with the distance from the surface. */
static Shadow shadow_of(const Viewport *view, const Primitive *primitive, double level, LightSlant slant)
{
    Vector lift = {0, 0, primitive->half.z};
    Vector from = entry_of(view, vector_subtract(primitive->from, lift), level, slant),
           to = entry_of(view, vector_add(primitive->to, lift), level, slant);
    Shadow shadow = {
        .x = (float)from.x,
        .y = (float)from.y,
        .line_x = (float)(to.x - from.x),
        .line_y = (float)(to.y - from.y),
        .half_x = viewport_length(view, primitive->half.x),
        .half_y = viewport_length(view, primitive->half.y),
        .cosine = primitive->turned ? (float)primitive->axes[0].x : 1,
        .sine = primitive->turned ? (float)primitive->axes[0].y : 0,
        .radius = viewport_length(view, primitive->radius),
        .softness =
            1 + viewport_length(view, MIN_PENUMBRA + PENUMBRA_PER_METRE * fabs(primitive->from.z - level))};
    if (primitive->is_sprite ||
        primitive_is_cut_out(primitive)) /* a smaller level stands in for the penumbra */
        shadow.cutout =
            image_texture_level(primitive->image, 2 * (shadow.half_x + shadow.radius) / shadow.softness,
                                2 * (shadow.half_y + shadow.radius) / shadow.softness);
    Vector half = primitive_half_extents(primitive);
    float half_x = viewport_length(view, half.x), half_y = viewport_length(view, half.y);
    float reach = shadow.radius + shadow.softness + 1;
    shadow.bounds = (Bounds){
        (float)min_double(from.x, to.x) - half_x - reach, (float)min_double(from.y, to.y) - half_y - reach,
        (float)max_double(from.x, to.x) + half_x + reach, (float)max_double(from.y, to.y) + half_y + reach};
    return shadow;
}

Caustics caustics_create(const WaterFields *fields, Rect area, double texel_size, double max_texels,
                         Occluders occluders, ThreadPool *pool, Arena *arena)
{
    Caustics caustics = lay_out(fields, area, texel_size, max_texels);
    Viewport view = caustics.view;
    caustics.light =
        arena_adopt(arena, memory_allocate((size_t)view.width * (size_t)view.height, sizeof *caustics.light));

    Arena scratch = {0};
    int bands = band_count(view.height), stride = view.width + BAND_HEIGHT;
    float *sums = ARENA_ARRAY(&scratch, float, (bands + 1) * BAND_HEIGHT * stride);
    size_t count = occluders.primitives ? occluders.primitives->count : 0;
    Shadow *shadows = ARENA_ARRAY(&scratch, Shadow, count);
    for (size_t i = 0; i < count; i++)
        shadows[i] =
            shadow_of(&view, &occluders.primitives->items[i],
                      water_level_near(fields, occluders.primitives->items[i].from), occluders.slant);
    CausticsJob job = {.sampler = surface_sampler_create(fields, view, &scratch),
                       .sums = sums + (ptrdiff_t)(stride + 1) * (BAND_HEIGHT / 2),
                       .stride = stride,
                       .light = caustics.light,
                       .shadows = shadows,
                       .shadow_bins = bins_create(shadows, sizeof *shadows, count, 1, view.height, &scratch)};
    for (; job.parity < 2; job.parity++)
        thread_pool_run(pool, (size_t)(bands + 1 - job.parity) / 2, KERNEL_PICK_WIDE(caustics_trace_band),
                        &job);
    thread_pool_run(pool, (size_t)bands, KERNEL_PICK_WIDE(caustics_smooth_band), &job);
    arena_free(&scratch);
    return caustics;
}
