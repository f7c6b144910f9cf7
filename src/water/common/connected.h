/* Which cells near a disturbance it can reach: none that lie behind a wall or a crest of dry land. */
#pragma once

#include <stddef.h>

#include "water/common/cells.h"
#include "water/common/dry_land.h"

/* Heights and a bed, with cell (i, j) at [j * stride + i]. */
typedef struct {
    CellAxis along_x, along_y;
    ptrdiff_t stride;
    const float *height, *bed;
} Bathymetry;

/* For each cell of the window, row by row, whether it holds water that is cut off from the position (x, y).
 * NULL if none is; else the caller frees it. */
bool *cut_off_cells(const Bathymetry *water, CellSpan across, CellSpan down, double x, double y);
