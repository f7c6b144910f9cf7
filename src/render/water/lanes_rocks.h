/* The boulders of a bed, on lanes. */
#pragma once

#include "render/texture/lanes_cell_field.h"
#include "render/texture/lanes_noise.h"
#include "render/water/water_constants.h"

static const LinearColor STONE_ALBEDO = {0.2f, 0.19f, 0.175f, 1}, MOSS_ALBEDO = {0.075f, 0.1f, 0.03f, 1};
static const float ROCK_PATCHES = 3;                             /* to a metre */
enum { ROCK_GRAINS = 6 };                                        /* to a patch */
static const float ROCK_EDGE = 0.015f, ROCK_SHADE_WIDTH = 0.12f; /* metres */
static const float ROCK_FOOT_SHADE = 0.45f;                      /* stands in for ambient occlusion */

/* Speckled stone with patches of moss, over the albedo of the floor. Its noise repeats with the rect, and
 * shifts with z so that it does not streak on steep sides. */
static inline Rgb lay_rocks(const WaterConstants *constants, Rgb albedo, Floats x, Floats y)
{
    if (!constants->rocks.values) return albedo;
    Rect rect = constants->rocks.rect;
    Floats within = field_at(&constants->rocks, x, y);
    if (!lanes_any(within > -ROCK_SHADE_WIDTH)) return albedo;
    int across = floor_within(rect.width * ROCK_PATCHES, 1, 1 << 12),
        down = floor_within(rect.height * ROCK_PATCHES, 1, 1 << 12);
    Floats u = lanes_fraction((x - (float)rect.x) / (float)rect.width) * (float)across,
           v = lanes_fraction((y - (float)rect.y) / (float)rect.height) * (float)down;
    Floats patches = lanes_fractal_noise(u, v, across, down, 3, 11);
    Floats grain = lanes_fractal_noise(u * (float)ROCK_GRAINS, v * (float)ROCK_GRAINS, across * ROCK_GRAINS,
                                       down * ROCK_GRAINS, 2, 17);
    Rgb stone = rgb_mix(rgb_splat(STONE_ALBEDO), rgb_splat(MOSS_ALBEDO),
                        0.8f * lanes_smoothstep(0.1f, 0.6f, patches + 0.4f * grain));
    stone = rgb_scale(stone, 1.0f + 0.3f * (grain - patches));
    Rgb color = rgb_mix(albedo, stone, lanes_smoothstep(-ROCK_EDGE, ROCK_EDGE, within));
    Floats shade = 1.0f - ROCK_FOOT_SHADE * (1.0f - lanes_smoothstep(0, ROCK_SHADE_WIDTH, lanes_abs(within)));
    return rgb_select(within > -ROCK_SHADE_WIDTH, rgb_scale(color, shade), albedo);
}
