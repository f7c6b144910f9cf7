/* Moves the picture by travelling sines. */
#include "render/post/effects/lanes_pattern.h"

LANES_INLINE Displacement wobble(const EffectParams *params, const Fragment *fragment, void *sines)
{
    return pattern_sines(params, fragment, sines);
}

void KERNEL(wobble_rows)(const EffectParams *params, int top, int bottom)
{
    PatternSines sines = pattern_sines_create();
    displace_rows(params, top, bottom, wobble, &sines);
}
