/* Moves the picture by the red and green of an image, or by noise. */
#include "render/post/effects/lanes_pattern.h"

LANES_INLINE Displacement map_displacement(const EffectParams *params, const Fragment *fragment, void *state)
{
    (void)state;
    Rgb map = pattern_image(params, fragment, true).color;
    return (Displacement){2.0f * map.red - 1.0f, 2.0f * map.green - 1.0f};
}

void KERNEL(distort_rows)(const EffectParams *params, int top, int bottom)
{
    if (params->effect->image.image.samples) {
        displace_rows(params, top, bottom, map_displacement, NULL);
        return;
    }
    PatternNoise noise;
    pattern_noise_init(params, top, NOISE_CELLS, NOISE_CELLS, &noise);
    Run run;
    Displacement displacements[STRIP_VECTORS];
    for (KERNEL(run_start)(&run, params, top, bottom); KERNEL(run_next)(&run);) {
        pattern_noise_of_run(&run, &noise, displacements);
        KERNEL(run_displace)(&run, displacements);
    }
}
