/* The passes of a step between walls. X = 1 − L/4, where L is the five-point Laplacian of the water's cells,
 * with its eigenvalues from 0 to 8. */
#pragma once

#include "water/dispersion/domain.h"

/* target = source_gain·source + gain·2X·values − target_gain·target, which is a term of Clenshaw's sum. It
 * keeps the ghost cells of `target`'s rows, and needs those of `values`. */
typedef struct {
    const WaveDomain *domain;
    const float *diagonal; /* of 2X: 2, less a half for each neighbour that is water; negative on land */
    const float *source, *values;
    float *target;
    float source_gain, gain, target_gain;
} BasinPass;

KERNEL_DECLARE(void, basin_pass_row, (const void *context, int row));

typedef struct {
    const WaveDomain *domain;
    const float *input;
    float half_step; /* of the stored potential, for each metre of height */
} BasinKick;

/* The potential becomes `input`, half a step on. */
KERNEL_DECLARE(void, basin_kick_row, (const void *context, int row));
/* Adds `input` to the heights, and takes the potential through the step's second half. */
KERNEL_DECLARE(void, basin_drift_row, (const void *context, int row));
