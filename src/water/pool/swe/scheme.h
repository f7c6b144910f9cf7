/* A numerical method that advances an SweState, and the arrays that it works with. */
#pragma once

#include "water/common/backend.h"
#include "water/common/connected.h"
#include "water/pool/swe/state.h"

/* Lays out the arrays of a state whose other members are set. They start zero. */
void swe_allocate(SweState *state, Backend *backend);
/* Another zeroed array of the same layout. */
float *swe_array(const SweState *state, Backend *backend);

/* Of an array's cells and faces, from cell (0, 0) on. */
static inline size_t swe_array_bytes(const SweState *state)
{
    return (size_t)(state->stride * (state->rows + 1)) * sizeof(float);
}

/* `settings` are those of the grid that the state covers. */
static inline Bathymetry swe_bathymetry(const SweState *state, const Water *settings)
{
    return (Bathymetry){cells_along_x(settings), cells_along_y(settings), state->stride, state->height,
                        state->bed};
}

static inline bool swe_has_open_edge(const SweState *state)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        if (state->edges[side] == EDGE_OPEN) return true;
    return false;
}

/* g·n²·dt, for faces_manning_factor. */
static inline float swe_manning_dt(const SweState *state, double dt)
{
    return (float)(state->gravity * state->manning * state->manning * dt);
}

/* Between steps, others may change `height` and the velocities as they like, at wall faces too. */
typedef struct {
    void *(*create)(const SweState *state, Backend *backend); /* its working space; it only allocates */
    SolveOutcome (*step)(void *work, SweState *state, double seconds, Backend *backend);
} SweScheme;
