/* A separable blur, across and then down, with the biweight kernel (1 - (d / r)^2)^2. Its radius follows
 * drifting noise. */
#include <stddef.h>
#include <stdlib.h>

#include "render/post/effects/lanes_before.h"
#include "render/post/effects/lanes_pattern.h"

enum { MAX_TAPS = 32 }; /* on each side; a wider blur skips pixels */
enum { RED, GREEN, BLUE, ALPHA, USABLE, PLANE_COUNT };

/* A strip of a band. Every pixel that it reads is unpacked once, which makes each tap a plain load. */
typedef struct {
    EffectParams params;    /* its box is the strip */
    int reach, stride;      /* of the taps, in pixels */
    int margin_x, margin_y; /* the reach along the blur, and 0 across it */
    float *pixels;          /* each row is PLANE_COUNT runs of `pitch` floats */
    ptrdiff_t pitch;
    PatternNoise noise;
} Strip;

static float *strip_pixel(const Strip *strip, int x, int y)
{
    PixelRange box = strip->params.box;
    return strip->pixels + (y - box.top + strip->margin_y) * (PLANE_COUNT * strip->pitch) +
           (x - box.left + strip->margin_x);
}

static void strip_unpack(const Strip *strip)
{
    const EffectParams *params = &strip->params;
    ImageShape shape = params->image->shape;
    ptrdiff_t pitch = strip->pitch;
    int left = params->box.left - strip->margin_x, right = params->box.right + strip->margin_x;
    for (int row = params->box.top - strip->margin_y; row < params->box.bottom + strip->margin_y; row++) {
        Ints y = index_around(splat_int(row), shape.height, params->wrapping.y);
        float *pixel = strip_pixel(strip, left, row);
        for (int column = left; column < right; column += LANES, pixel += LANES) {
            Ints x = index_around(lanes_count_from(column), shape.width, params->wrapping.x);
            Ints index = y * shape.width + x, packed = before_pixels(params, index);
            Rgba texel = pixels_unpack(packed, shape.channels);
            lanes_store(pixel + RED * pitch, texel.color.red);
            lanes_store(pixel + GREEN * pitch, texel.color.green);
            lanes_store(pixel + BLUE * pitch, texel.color.blue);
            lanes_store(pixel + ALPHA * pitch, texel.alpha);
            lanes_store_ints(pixel + USABLE * pitch,
                             params->mask ? before_is_water(params, shape.channels, packed, index)
                                          : splat_int(-1));
        }
    }
}

LANES_INLINE void add_tap(const float *pixel, ptrdiff_t pitch, Floats bell, Rgba *sum, Floats *total)
{
    Floats weight = lanes_keep(lanes_load_ints(pixel + USABLE * pitch), bell);
    Rgba texel = {{lanes_load(pixel + RED * pitch), lanes_load(pixel + GREEN * pitch),
                   lanes_load(pixel + BLUE * pitch)},
                  lanes_load(pixel + ALPHA * pitch)};
    *sum = rgba_add(*sum, rgba_scale(texel, weight));
    *total += weight;
}

LANES_INLINE Floats radius_at(const EffectParams *params, const Fragment *fragment, PatternNoise *noise)
{
    float variation = (float)params->effect->variation;
    if (variation == 0) return params->radius * fragment->fade;
    Floats calm = lanes_smoothstep(-0.5f, 0.5f, pattern_noise(params, fragment, noise).x);
    return params->radius * fragment->fade * (1.0f - calm * variation);
}

LANES_INLINE Ints shade_blur(const EffectParams *params, const Fragment *fragment, void *state)
{
    Strip *strip = state;
    const float *center = strip_pixel(strip, fragment->column, fragment->row);
    ptrdiff_t step = params->iteration ? PLANE_COUNT * strip->pitch : 1;
    Floats narrowness = 1.0f / (radius_at(params, fragment, &strip->noise) + 1.0f), total = splat(1);
    Rgba color = fragment_color(fragment), sum = color;
    for (int distance = strip->stride; distance <= strip->reach; distance += strip->stride) {
        Floats bell = lanes_square(lanes_positive(1.0f - lanes_square(narrowness * (float)distance)));
        if (!lanes_any(bell > 0)) break;
        add_tap(center - distance * step, strip->pitch, bell, &sum, &total);
        add_tap(center + distance * step, strip->pitch, bell, &sum, &total);
    }
    return fragment_pack(fragment, rgba_mix(color, rgba_scale(sum, 1.0f / total), fragment->water));
}

void KERNEL(blur_rows)(const EffectParams *params, int top, int bottom)
{
    int reach = floor_within(ceilf(params->radius), 0, IMAGE_SIDE_LIMIT);
    Strip strip = {.params = *params,
                   .reach = reach,
                   .stride = max_int(divide_up(reach, MAX_TAPS), 1),
                   .margin_x = params->iteration ? 0 : reach,
                   .margin_y = params->iteration ? reach : 0};
    pattern_noise_init(params, top, NOISE_CELLS / 2, NOISE_CELLS / 2, &strip.noise);
    strip.pitch = STRIP_WIDTH + pad_to_lanes(2 * strip.margin_x) + MAX_LANES;
    strip.pixels = NEW_ARRAY(float, (bottom - top + 2 * strip.margin_y) * (PLANE_COUNT * strip.pitch));
    for (int left = params->box.left; left < params->box.right; left += STRIP_WIDTH) {
        strip.params.box = (PixelRange){left, top, min_int(left + STRIP_WIDTH, params->box.right), bottom};
        strip_unpack(&strip);
        shade_rows(&strip.params, top, bottom, shade_blur, &strip);
    }
    free(strip.pixels);
}
