/* The ground around the water, which both 3D views share. Colours are linear. */
#pragma once

#include "render/flat/basin.h"
#include "render/flat/lanes_light.h"

#define COPING_COLOR ((Paint){0.76f, 0.72f, 0.65f, 1})
#define COPING_WIDTH 0.32f /* metres */
/* The share of its light that soaked sand loses. */
#define WET_DARKENING 0.42f

/* A pool has a pale, rounded coping; a pond has a damp bank. `pixel` is in metres. */
static inline Rgb ground_by_water(const Basins *basins, Rgb albedo, Floats x, Floats y, Floats from_water,
                                  Floats pixel)
{
    if (!basins->paved) return rgb_scale(albedo, 0.55f + 0.45f * lanes_smoothstep(0, 0.3f, from_water));
    Floats beyond = lanes_saturate((from_water - COPING_WIDTH) / pixel + 0.5f);
    Floats joint = lanes_positive(1.0f - lanes_abs(from_water - COPING_WIDTH) / (pixel + 0.005f)) * 0.007f /
                   (pixel + 0.005f);
    if (lanes_any(beyond < 1.0f)) {
        /* The stone's grain is the paving's, from the middle of one slab. */
        Floats u = 0.02f + 0.2f * lanes_abs(lanes_fraction(x * 0.7f) * 2.0f - 1.0f),
               v = 0.015f + 0.135f * lanes_abs(lanes_fraction(y) * 2.0f - 1.0f);
        Floats grain =
            pattern_sample(&basins->ground.pattern, u, v, lanes_min(pixel * 0.28f, splat(0.01f))).green;
        Rgb coping = rgb_scale(rgb_splat(COPING_COLOR),
                               grain * grain * (0.85f + 0.35f * lanes_smoothstep(-0.02f, 0.06f, from_water)));
        albedo = rgb_select(beyond < 1.0f, rgb_mix(coping, albedo, beyond), albedo);
    }
    return rgb_scale(albedo, 1.0f - 0.5f * joint);
}
