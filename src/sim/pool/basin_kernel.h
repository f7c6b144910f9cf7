/* Reading a whole flow. */
#pragma once

#include "base/simd.h"
#include "sim/pool/flow.h"
#include "snapshot/snapshot.h"

typedef struct {
    double rise, energy; /* per unit of area, summed over the cells */
    float peak;          /* the largest |height| of a wet cell */
} BasinSums;

KERNEL_DECLARE(BasinSums, basin_sum, (const Flow *flow));
/* The peak alone, of one row of a Flow; infinite if any height is not finite. */
KERNEL_DECLARE(float, basin_peak_row, (const void *context, int row));
/* Fills the surface's arrays. If it has no foam it has no flow either. `foam` is laid out as the flow is. */
KERNEL_DECLARE(void, basin_copy_out, (const Flow *flow, const float *foam, const Surface *surface));
