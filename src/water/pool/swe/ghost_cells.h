/* Fills the ghost cells around a state's arrays: the boundary conditions, so that kernels need no edge cases.
 */
#pragma once

#include "water/pool/swe/scheme.h"

/* Values on cells: beyond a wrapped edge, those of the far side; beyond any other, the edge's own. */
void ghost_cells_fill_cells(Backend *backend, const SweState *state, float *values);
/* The bed or the height: the same, but WALL_HEIGHT beyond a wall, which closes the faces there. */
void ghost_cells_fill_ground(Backend *backend, const SweState *state, float *values);
/* Outflow limiters: as on cells, but 1 beyond a river's edge, where the water never runs out. */
void ghost_cells_fill_limiters(Backend *backend, const SweState *state, float *values);
/* Velocities or discharges. Also zeroes the faces on a wall, and copies a wrapped edge's first to its last.
 * A discharge enters square to its edge. */
void ghost_cells_fill_faces(Backend *backend, const SweState *state, float *along_x, float *along_y);
