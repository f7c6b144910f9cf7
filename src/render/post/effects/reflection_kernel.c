/* Mirrors what stands above side-view water in its surface. */
#include "render/post/effects/lanes_before.h"
#include "render/post/effects/lanes_pattern.h"

enum { CRISP_STEPS = 6 }; /* of the fade, for pixel art */

LANES_INLINE Ints shade_reflection(const EffectParams *params, const Fragment *fragment, void *sines)
{
    Floats depth = fragment_depth(params, fragment);
    /* The picture's top edge is all that there is to mirror, so the fade ends there at the latest. */
    Floats reach = lanes_clamp(fragment->y - depth, 1e-6f, params->depth);
    Floats opacity = lanes_keep(depth > -1.0f, lanes_saturate(1.0f - depth / reach));
    if (!lanes_any(opacity > 0)) return fragment->pixels;
    if (!params->smooth)
        opacity = lanes_to_floats(lanes_floor(opacity * (float)CRISP_STEPS + 0.5f)) / (float)CRISP_STEPS;

    /* Ripples grow with depth, so that a thing and its image meet at the surface. */
    Displacement ripple = pattern_sines(params, fragment, sines);
    Floats growth = lanes_saturate(depth / params->depth * 4.0f);
    Floats down = lanes_min(ripple.y * growth * params->strength[1] - 2.0f * depth, -depth - 0.5f);
    Rgba reflected = fragment_sample(params, fragment, ripple.x * growth * params->strength[0], down, false);
    return fragment_overlay(params, fragment, rgba_scale(reflected, opacity));
}

void KERNEL(reflection_rows)(const EffectParams *params, int top, int bottom)
{
    PatternSines sines = pattern_sines_create();
    shade_rows(params, top, bottom, shade_reflection, &sines);
}
