/* What the kernels that work on a lattice's fields share. */
#pragma once

#include "base/simd/lanes_maths.h"

/* The bits of `smoothstep` in each lane. lanes_smoothstep multiplies where that divides. */
LANES_INLINE Floats smoothstep_each(float low, float high, Floats x)
{
    return lanes_smoothstep(0, 1, (x - low) / (high - low));
}
