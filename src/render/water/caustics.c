#include "render/water/caustics.h"

#include <stddef.h>

/* The sun's width blurs anything finer: 7 mm for each metre of depth. */
static const double FINEST_TEXEL_PER_DEPTH = 0.005, FINEST_TEXEL = 0.003; /* metres */

/* Metres. Deeper water shows no floor, and its map serves the shafts of light near the surface. */
static const double DEEPEST_SHAFTS = 14;

/* Cells hold a whole number of texels, or the reverse, so that moving a ripple moves its caustics alike. */
static double texels_per_metre(const Water *water, double depth, double texel_size)
{
    double finest = max_double(FINEST_TEXEL, FINEST_TEXEL_PER_DEPTH * min_double(depth, DEEPEST_SHAFTS));
    double ratio = water->cell_size / max_double(texel_size, min_double(finest, water->cell_size));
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

/* Photons from before the wanted part land in it too. The blurred texels stay put as that part moves. */
static double first_texel(double wanted)
{
    return floor((wanted - CAUSTICS_REACH) / CAUSTICS_BLUR) * CAUSTICS_BLUR;
}

static Caustics lay_out(const WaterFields *fields, Rect area, double texel_size, double max_texels)
{
    const Water *water = fields->constants->settings;
    Rect rect = water->rect;
    AxisRange x = range_within(area.x, area.width, rect.x, rect.width, fields->height.wraps_x);
    AxisRange y = range_within(area.y, area.height, rect.y, rect.height, fields->height.wraps_y);
    texel_size = max_double(texel_size, max_double(sqrt(x.length * y.length / max_texels),
                                                   max_double(x.length, y.length) / 8192));
    double scale = texels_per_metre(water, fields->constants->mean_depth, texel_size);
    double left = first_texel((x.start - rect.x) * scale), top = first_texel((y.start - rect.y) * scale);
    int margins = 2 * (CAUSTICS_REACH + CAUSTICS_BLUR);
    Viewport view = {pad_to_tiles((int)(x.length * scale) + margins),
                     ((int)(y.length * scale) + margins) / CAUSTICS_BLUR * CAUSTICS_BLUR, scale,
                     rect.x + left / scale, rect.y + top / scale};
    return (Caustics){
        .view = view, .across = axis_of(x, view.left, scale), .down = axis_of(y, view.top, scale)};
}

static const float DETAIL_GAIN = 2.8f, DETAIL_FALLOFF = 1.3f;

/* The built-in detail stands for ripples of every size, and real ones too fine to show would focus light the
 * most. So weak detail counts for more, which draws its soft bands into filaments. */
static WaterFields with_focusing_detail(WaterFields fields)
{
    if (!fields.constants->settings->material.detail.image.path)
        fields.detail_strength *= max_float(DETAIL_GAIN / (1 + DETAIL_FALLOFF * fields.detail_strength), 1);
    return fields;
}

/* The sun's image on the floor is a disc, whose variance along an axis is a quarter of its radius squared.
 * The smoothing filter's is half a texel squared. */
static float sun_blur(const WaterFields *fields, Viewport view)
{
    float radius = fields->mean_depth * (SUN_ANGULAR_RADIUS / WATER_IOR) * (float)view.scale;
    return min_float(radius * radius / 2, 1);
}

Caustics caustics_create(const WaterFields *fields, Rect area, double texel_size, double max_texels,
                         ThreadPool *pool, Arena *arena)
{
    Caustics caustics = lay_out(fields, area, texel_size, max_texels);
    Viewport view = caustics.view;
    size_t texels = (size_t)view.width * (size_t)view.height;
    caustics.light = arena_adopt(
        arena, memory_allocate(texels + texels / CAUSTICS_BLUR / CAUSTICS_BLUR, sizeof *caustics.light));
    caustics.blurred = caustics.light + texels;

    Arena scratch = {0};
    int bands = band_count(view.height), stride = view.width + BAND_HEIGHT;
    float *sums = ARENA_ARRAY(&scratch, float, (bands + 1) * BAND_HEIGHT * stride);
    WaterFields focusing = with_focusing_detail(*fields);
    CausticsJob job = {.sampler = surface_sampler_create(&focusing, view, &scratch),
                       .sums = sums + (ptrdiff_t)(stride + 1) * (BAND_HEIGHT / 2),
                       .stride = stride,
                       .sun_blur = sun_blur(fields, view),
                       .light = caustics.light,
                       .blurred = caustics.blurred};
    if (job.sampler.depth.field.values) job.sampler.bed = (Spline){0}; /* it serves only to find the depth */
    for (; job.parity < 2; job.parity++)
        thread_pool_run(pool, (size_t)(bands + 1 - job.parity) / 2, KERNEL_PICK_WIDE(caustics_trace_band),
                        &job);
    thread_pool_run(pool, (size_t)bands, KERNEL_PICK_WIDE(caustics_smooth_band), &job);
    arena_free(&scratch);
    return caustics;
}
