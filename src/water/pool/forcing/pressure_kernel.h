/* A moving source of surface pressure and drag, applied to the faces under it. */
#pragma once

#include "base/simd/simd.h"
#include "water/pool/swe/state.h"

typedef struct {
    int first_column, last_column, first_row, last_row;
    float x, y;          /* in cells from the first one's centre */
    float falloff;       /* 1 / radius^2, in cells */
    float pressure_gain; /* g·head·dt/dx */
    float drag_weight;   /* k·dt / (1 + k·dt): backward Euler for a drag rate k */
    float velocity_x, velocity_y;
} Footprint;

KERNEL_DECLARE(void, footprint_press, (const SweState *flow, const Footprint *footprint));
