/* The walls that props make for waves: the cells along the line in which a prop cuts the resting surface. The
 * line has no gaps, so a sheet is a wall however thin it is, and the water inside a closed prop stays apart.
 */
#pragma once

#include "water/common/cells.h"

typedef struct {
    const Water *grid;
    const bool *cells; /* row by row; NULL if there are none. None is on dry land */
} Walls;

/* `grid` must outlast them. */
Walls walls_of_props(const Scene *scene, const Water *grid, Arena *arena);

static inline bool walls_hold(Walls walls, int column, int row)
{
    return walls.cells && walls.cells[(ptrdiff_t)row * walls.grid->columns + column];
}

/* Gives each wall's cell the height of the waves beside it, so that the surface runs up to the prop. */
void walls_blend(Walls walls, float *heights, ptrdiff_t stride);
