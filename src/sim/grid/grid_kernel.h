/* The two halves of a grid's step, each for a band of rows. */
#pragma once

#include "base/simd.h"
#include "scene/scene.h"

enum { GRID_HALO = 8 }; /* the largest reach */

typedef struct {
    const Water *settings;
    float *height, *velocity;
    /* wave_speed^2 x height + viscosity x velocity, which is all that a cell needs of its neighbours. Its
     * rows are `pull_stride` apart and have a halo on both sides. */
    float *pull;
    size_t pull_stride;
    float weights[GRID_HALO + 1][GRID_HALO + 1]; /* by distance along each axis */
    float seconds;
} GridStep;

KERNEL_DECLARE(void, grid_find_pull, (const GridStep *step, int first_row, int end_row));
/* Returns the bits of the band's largest |height|, which order as the values do, with NaN highest. */
KERNEL_DECLARE(int32_t, grid_advance, (const GridStep *step, int first_row, int end_row));
