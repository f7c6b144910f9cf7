/* The slopes of the ripples, cascade by cascade. Those too fine for a pixel become roughness. */
#include "render/perspective/sea/lanes_sea.h"

/* Of a cascade's longest waves: the footprints over which it fades to roughness alone. */
static const float FADE_START = 0.22f, FADE_END = 0.5f;
/* Long sines bend the cascades, so that their repeats never line up. Both are in repeats of the first. */
static const float BEND_SCALE = 5.3f, BEND = 0.17f;

SlopeMoments KERNEL(ripples_at)(const RippleMaps *maps, Floats x, Floats y, const SeaFootprint *footprint)
{
    const Ripples *ripples = maps->ripples;
    SlopeMoments sum = {splat(0), splat(0), splat(ripples->finer_variance)};
    for (int i = 0; i < ripples->count; i++) {
        const RippleCascade *cascade = &ripples->cascades[i];
        Floats kept = 1.0f - lanes_smoothstep(FADE_START * cascade->longest, FADE_END * cascade->longest,
                                              footprint->size);
        sum.variance += (1.0f - kept * kept) * cascade->variance;
        if (!lanes_any(kept > 0.0f)) continue;
        if (i == 0) {
            float repeat = (float)cascade->slope_x.rect.width, per_metre = 1 / (BEND_SCALE * repeat);
            Floats u = x * per_metre, v = y * per_metre;
            x += lanes_sin_turns(v * 1.13f + u * 0.31f) * (BEND * repeat);
            y += lanes_sin_turns(u * 0.89f - v * 0.43f) * (BEND * repeat);
        }
        sum = moments_add(sum, KERNEL(slope_over)(&maps->cascades[i], x, y, footprint), kept);
    }
    return sum;
}
