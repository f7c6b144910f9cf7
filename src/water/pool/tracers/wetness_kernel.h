/* The sweeps of wetness. Walls count as wet, so that no dry fringe shows beside them. */
#pragma once

#include "water/pool/swe/state.h"

#define SOAKING_DEPTH 4e-4f /* metres; a thinner film dries */

typedef struct {
    SweState flow;
    GLOBAL float *values;
    float at_least; /* what each value counts as having been */
    float dried;
} WetnessStep;
DEVICE_POINTERS(WetnessStep, POINTERS_IN(SweState, flow), POINTER(values));

/* Returns 1 if the row has a dry cell, and else 0. */
PEAK_SWEEP_DECLARE(wetness_find_dry_row, SweState);
SWEEP_DECLARE(wetness_soak_row, WetnessStep);
