#include "sim/pool/flow.h"

#include "base/simd.h"

float *flow_array(const Flow *flow, Arena *arena)
{
    ptrdiff_t count = flow->stride * (flow->rows + 1 + 2 * FLOW_MARGIN) + MOST_LANES;
    float *block = ARENA_ARRAY(arena, float, count);
    return block + FLOW_MARGIN * flow->stride + MOST_LANES;
}

void flow_allocate(Flow *flow, Arena *arena)
{
    /* A whole vector fits before a row's first cell and after its last face's margin. */
    flow->stride = pad_to_lanes(flow->columns + 1 + FLOW_MARGIN) + 2 * MOST_LANES;
    flow->bed = flow_array(flow, arena);
    flow->height = flow_array(flow, arena);
    flow->speed_x = flow_array(flow, arena);
    flow->speed_y = flow_array(flow, arena);
}
