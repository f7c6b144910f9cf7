/* Strands of foam, or the user's image. On side-view water it gathers at the surface. */
#include "render/post/effects/lanes_pattern.h"

typedef struct {
    PatternNoise strands, patches;
} FoamNoise;

LANES_INLINE Ints shade_foam(const EffectParams *params, const Fragment *fragment, void *state)
{
    FoamNoise *noise = state;
    Floats proximity =
        params->surface ? lanes_saturate(1.0f - fragment_depth(params, fragment) / params->depth) : splat(1);
    if (!lanes_any(proximity > 0)) return fragment->pixels;
    if (params->effect->image.image.samples)
        return fragment_overlay(
            params, fragment,
            rgba_scale(pattern_overlay(params, fragment), pattern_edge(params, proximity, 1)));

    /* Strands lie where fine noise is near zero, and are as thick as the patch they are in is dense. */
    Displacement fine = pattern_noise(params, fragment, &noise->strands);
    Floats strand = lanes_min(lanes_abs(fine.x), lanes_abs(fine.y) + 0.08f);
    Floats patch = 0.5f + 0.9f * pattern_noise(params, fragment, &noise->patches).x;
    Floats density = params->surface ? proximity * proximity * (patch + 1.2f * proximity) : patch * 0.7f;
    Floats level = density * (float)params->effect->amount - strand;
    return fragment_overlay(params, fragment, rgba_white(pattern_edge(params, level, 0.3f) * 0.85f));
}

void KERNEL(foam_rows)(const EffectParams *params, int top, int bottom)
{
    FoamNoise noise;
    pattern_noise_init(params, top, 3 * NOISE_CELLS, 4 * NOISE_CELLS, &noise.strands);
    pattern_noise_init(params, top, NOISE_CELLS, NOISE_CELLS, &noise.patches);
    shade_rows(params, top, bottom, shade_foam, &noise);
}
