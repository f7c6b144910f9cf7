/* Packs tiles of a grid's arrays end to end, or unpacks them, so that one transfer moves any set of tiles.
 * Each row of the sweep is one tile. */
#pragma once

#include "water/pool/swe/state.h"

enum { TILE_SIDE = 16, TILE_CELLS = TILE_SIDE * TILE_SIDE, TILE_ARRAYS = 4 };

/* The tiles cover one more column and row than the grid has, for its last faces. */
typedef struct {
    SweState flow;
    GLOBAL float *foam;
    GLOBAL int *tiles; /* each counted row by row */
    GLOBAL float *packed;
    int tile_columns;
    int unpack;
} TileCopy;
DEVICE_POINTERS(TileCopy, POINTERS_IN(SweState, flow), POINTER(foam), POINTER(tiles), POINTER(packed));

SWEEP_DECLARE(tiles_copy_row, TileCopy);
