/* Glints that come and go, or the user's image. */
#include "render/post/effects/lanes_pattern.h"

LANES_INLINE Ints shade_image(const EffectParams *params, const Fragment *fragment, void *state)
{
    (void)state;
    return fragment_overlay(params, fragment, pattern_overlay(params, fragment));
}

/* Level streaks, gathered in patches. */
static void add_glints(const EffectParams *params, int top, int bottom)
{
    PatternNoise streaks, patches;
    pattern_noise_init(params, top, NOISE_CELLS, 6 * NOISE_CELLS, &streaks);
    pattern_noise_init(params, top, NOISE_CELLS / 2, NOISE_CELLS, &patches);
    float threshold = 1 - (float)sqrt(params->effect->amount) * 0.85f;
    Run run;
    Displacement noises[STRIP_VECTORS];
    for (KERNEL(run_start)(&run, params, top, bottom); KERNEL(run_next)(&run);) {
        pattern_noise_of_run(&run, &streaks, noises);
        for (int i = 0; i < run.vectors; i++) {
            if (!run_covers(&run, i) || !lanes_any(0.75f * noises[i].x + 0.25f > threshold)) continue;
            Fragment fragment = fragment_of(&run, i, params->image->shape.channels);
            Floats level =
                0.75f * noises[i].x + 0.25f * pattern_noise(params, &fragment, &patches).y - threshold;
            run_put(
                &run, i,
                fragment_overlay(params, &fragment, rgba_white(pattern_edge(params, level, 0.25f) * 0.6f)));
        }
    }
}

void KERNEL(shimmer_rows)(const EffectParams *params, int top, int bottom)
{
    if (params->effect->image.image.samples)
        shade_rows(params, top, bottom, shade_image, NULL);
    else
        add_glints(params, top, bottom);
}
