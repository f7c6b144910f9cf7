#include "water/pool/tracers/wetness_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/common/lanes_row.h"

LANES_INLINE Ints cells_are_wet(const SweState *flow, ptrdiff_t cell)
{
    Floats bed = lanes_load(flow->bed + cell);
    return (lanes_load(flow->height + cell) - bed > SOAKING_DEPTH) | (bed >= WALL_HEIGHT);
}

float KERNEL(wetness_find_dry_row)(const void *context, int row)
{
    const SweState *flow = context;
    Ints dry = splat_int(0);
    FOR_VECTORS (i, 0, flow->columns)
        dry |= lanes_in_row(i, flow->columns) & ~cells_are_wet(flow, row * flow->stride + i);
    return lanes_any(dry) ? 1 : 0;
}

void KERNEL(wetness_soak_row)(const void *context, int row)
{
    const WetnessStep step = *(const WetnessStep *)context; /* a copy, which the stores cannot alias */
    FOR_VECTORS (i, 0, step.flow.columns) {
        ptrdiff_t cell = row * step.flow.stride + i;
        Floats before = lanes_max(lanes_load(step.values + cell), splat(step.at_least));
        lanes_store(step.values + cell, lanes_select(cells_are_wet(&step.flow, cell), splat(1),
                                                     lanes_positive(before - step.dried)));
    }
}
