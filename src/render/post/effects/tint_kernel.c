/* Multiplies the picture by a colour, and may add some of it. Alpha stays. */
#include "render/post/effects/lanes_fragment.h"

LANES_INLINE Ints shade_tint(const EffectParams *params, const Fragment *fragment, void *state)
{
    (void)state;
    Rgba color = fragment_color(fragment);
    Rgb lifted = rgb_add(rgb_scale(color.color, splat((float)params->effect->brightness)),
                         rgb_grey(color.alpha * (float)params->effect->glow));
    Rgb tinted = rgb_multiply(lifted, srgb_splat(params->color));
    color.color = rgb_mix(color.color, tinted, fragment_coverage(fragment) * params->color.alpha);
    return fragment_pack(fragment, color);
}

void KERNEL(tint_rows)(const EffectParams *params, int top, int bottom)
{
    shade_rows(params, top, bottom, shade_tint, NULL);
}
