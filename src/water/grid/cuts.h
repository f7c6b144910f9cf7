/* The springs of a grid that walls cut. The kernel steps every spring, and these are then taken back, so a
 * grid pays only for the cells near a wall. */
#pragma once

#include "water/common/walls.h"
#include "water/grid/grid_kernel.h"

typedef struct CutCell CutCell;

typedef struct {
    Walls walls;
    const CutCell *cells;
    size_t count;
} Cuts;

Cuts cuts_create(Walls walls, Arena *arena);
/* After a step. It leaves the walls' own cells at rest. */
void cuts_undo(const Cuts *cuts, const GridStep *step);
