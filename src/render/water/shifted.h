/* A choppy sea as it is seen from above: each cell gets the water that the shift brought there. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/water/water_fields.h"

/* Resamples the height and the foam. The fields then have no shift. */
void water_fields_apply_shift(WaterFields *fields, ThreadPool *pool, Arena *arena);

typedef struct {
    WaterFields from;
    float *height, *foam;
} ShiftedCells;

KERNEL_DECLARE(void, shifted_row, (const void *shifted_cells, int row));
