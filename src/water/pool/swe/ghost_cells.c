#include "water/pool/swe/ghost_cells.h"

#include "water/pool/swe/ghost_cells_kernel.h"

static void fill(Backend *backend, const GhostFill *arrays, int count)
{
    backend_sweep(backend, SWEEP(ghost_cells_fill_row), arrays, 1, count);
}

void ghost_cells_fill_cells(Backend *backend, const SweState *state, float *values)
{
    fill(backend, &(GhostFill){.shape = *state, .first = {values, ON_CELLS, ON_CELLS}}, 1);
}

void ghost_cells_fill_ground(Backend *backend, const SweState *state, float *values)
{
    fill(backend, &(GhostFill){.shape = *state, .first = {values, ON_GROUND, ON_GROUND}}, 1);
}

void ghost_cells_fill_limiters(Backend *backend, const SweState *state, float *values)
{
    fill(backend, &(GhostFill){.shape = *state, .first = {values, ON_LIMITERS, ON_LIMITERS}}, 1);
}

void ghost_cells_fill_faces(Backend *backend, const SweState *state, float *along_x, float *along_y)
{
    fill(backend,
         &(GhostFill){*state, {along_x, ON_FACES, ON_SIDE_FACES}, {along_y, ON_SIDE_FACES, ON_FACES}}, 2);
}
