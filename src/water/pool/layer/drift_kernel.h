/* The passes of a drift. Each takes a DriftPass. */
#pragma once

#include "base/simd/simd.h"
#include "water/dispersion/domain.h"

/* Cells to each side that a value is interpolated from. */
enum { DRIFT_REACH = 3 };

/* Every array is laid out as the domain's heights are. */
typedef struct {
    const WaveDomain *domain;
    const float
        *bed; /* negative under water, with DRIFT_REACH ghost cells round each row; NULL with no land */
    const float *flow_x, *flow_y, *weight;
    float *halfway[2]; /* the height and the potential once they have moved along y, with such ghost cells */
    float shift_per_speed; /* -dt / dx. No shift is taken further than a cell */
    float loss;            /* the share of the waves that goes where the weight is 0 */
} DriftPass;

/* Semi-Lagrangian advection, f'(x) = f(x - u·dt). Every row must finish the first before the second. */
KERNEL_DECLARE(void, drift_along_y_row, (const void *context, int row));
KERNEL_DECLARE(void, drift_along_x_row, (const void *context, int row));

KERNEL_DECLARE(void, drift_fade_row, (const void *context, int row));

static inline void drift_fill_ghost_cells(float *line, DomainAxis axis)
{
    for (int k = 0; k < DRIFT_REACH; k++) {
        line[-1 - k] = line[cells_within(domain_cells(axis), -1 - k)];
        line[axis.count + k] = line[cells_within(domain_cells(axis), axis.count + k)];
    }
}
