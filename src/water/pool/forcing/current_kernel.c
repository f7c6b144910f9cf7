#include "water/pool/forcing/current_kernel.h"

#include "water/common/lanes_row.h"
#include "water/pool/swe/lanes_swe.h"

void KERNEL(current_sum_row)(const void *context, int row)
{
    const CurrentStep step = *(const CurrentStep *)context;
    const SweState *flow = &step.flow;
    GLOBAL const float *velocity = step.axis ? flow->velocity_y : flow->velocity_x;
    RowSum depths = row_sum_begin(step.depths, row), discharges = row_sum_begin(step.discharges, row);
    FOR_VECTORS (column, 0, flow->columns) {
        ptrdiff_t at = row * flow->stride + column;
        Floats depth = lanes_load(flow->height + at) - lanes_load(flow->bed + at);
        row_sum_add(&depths, column, flow->columns, depth);
        row_sum_add(&discharges, column, flow->columns,
                    depth * cells_velocity(velocity + at, step.axis ? flow->stride : 1));
    }
    row_sum_end(depths, step.depths, row);
    row_sum_end(discharges, step.discharges, row);
}

void KERNEL(current_push_row)(const void *context, int row)
{
    const CurrentStep step = *(const CurrentStep *)context;
    const SweState *flow = &step.flow;
    GLOBAL float *velocity = step.axis ? flow->velocity_y : flow->velocity_x;
    FOR_VECTORS (column, 0, flow->columns) {
        ptrdiff_t at = row * flow->stride + column;
        Ints open = faces_open(faces_load(flow->height + at, flow->bed + at, step.axis ? flow->stride : 1));
        lanes_store(velocity + at,
                    lanes_load(velocity + at) +
                        lanes_keep(open & lanes_in_row(column, flow->columns), splat(step.push)));
    }
}
