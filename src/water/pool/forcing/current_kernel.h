/* The sweeps that measure a pool's mean flow along an axis that wraps, and push it. */
#pragma once

#include "water/pool/swe/state.h"

typedef struct {
    SweState flow;
    RowSums depths, discharges;
    int axis;   /* 0 for x */
    float push; /* m/s */
} CurrentStep;
DEVICE_POINTERS(CurrentStep, POINTERS_IN(SweState, flow), POINTERS_IN(RowSums, depths),
                POINTERS_IN(RowSums, discharges));

/* Sums h and h·u over the cells. */
SWEEP_DECLARE(current_sum_row, CurrentStep);
/* Adds the push to each open face but the last, which is a copy of the first. The ground's ghost cells must
 * be filled. */
SWEEP_DECLARE(current_push_row, CurrentStep);
