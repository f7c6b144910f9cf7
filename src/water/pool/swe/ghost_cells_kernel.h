/* The sweep that fills ghost cells. Each of its one or two rows is a whole array. */
#pragma once

#include "water/pool/swe/state.h"

/* ON_SIDE_FACES: on the faces of the other axis, which lie at the cells along this one. */
typedef enum { ON_CELLS, ON_GROUND, ON_LIMITERS, ON_FACES, ON_SIDE_FACES } Location;

typedef struct {
    GLOBAL float *values;
    Location along_x, along_y;
} GhostArray;

typedef struct {
    SweState shape; /* its arrays are not used */
    GhostArray first, second;
} GhostFill;
DEVICE_POINTERS(GhostFill, POINTER(first.values), POINTER(second.values));

SWEEP_DECLARE(ghost_cells_fill_row, GhostFill);
