#include "water/deep/foam_kernel.h"

#include "base/simd/lanes_maths.h"

/* The last vector runs on into the block's slack, which stays zero. */
bool KERNEL(deep_foam_fade)(float *cover, size_t cells, float decay, float thinning)
{
    Ints covered = splat_int(0);
    for (size_t cell = 0; cell < cells; cell += LANES) {
        Floats left = lanes_positive(lanes_load(cover + cell) * decay - thinning);
        lanes_store(cover + cell, left);
        covered |= left > 0;
    }
    return lanes_any(covered);
}
