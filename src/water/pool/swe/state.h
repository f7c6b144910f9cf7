/* The state that both pool solvers advance. They solve the shallow water equations (SWE),
 *
 *     ∂η/∂t + ∇·q = 0                     continuity
 *     ∂u/∂t + (u·∇)u = -g·∇η - k·u        momentum
 *
 * in SI units, on a staggered (Arakawa C, or MAC) grid. Their comments share these symbols:
 *
 *     η      `height`: the surface, up from the water's `level`, at cell centres
 *     h      the depth, η - bed
 *     u      the velocity through a face
 *     q      the discharge through a face, h·u, in m²/s
 *     k      the rate of friction
 *     r      `dt_over_dx`: the time step over the cell size
 *     Δη     η in the cell after a face, less η in the cell before it
 *     div q  a cell's outflow less its inflow
 *     x'     x after the step
 */
#pragma once

#include "scene/edge.h"
#include "water/common/dry_land.h"
#include "water/common/sweep.h"

/* Cells around the grid, in every array. A solver fills them as it needs; nothing else reads them. */
enum { GHOST_CELLS = 3 };

/* Heights and velocities below this become zero: their products would be subnormal, and slow. */
#define TINY_VALUE 1e-10f

/* An EdgeControl as the solvers take it. */
typedef struct {
    ControlKind kind;
    float height;    /* the η that is held; or for a discharge, the η at which it would be critical */
    float discharge; /* the sum of q over the edge's faces, inward */
} RiverEdge;

/* Each array points at cell (0, 0), and cell (i, j) is at [j * stride + i]. */
typedef struct {
    int columns, rows;
    ptrdiff_t stride;
    double cell_size, gravity;
    double friction; /* 0 switches off every added damping */
    double manning;  /* n, in s/m^⅓ */
    Edge edges[SIDE_COUNT];
    RiverEdge river[SIDE_COUNT];
    double inflow_wave_speed; /* √(g·h) in the deepest water that an edge may bring onto dry land */
    GLOBAL float *bed;
    GLOBAL float *height; /* never below `bed`, and equal to it in a dry cell; kept rather than the depth, so
                      that still water is exactly still over any bed */
    GLOBAL float *velocity_x; /* on each cell's left face; index `columns` is the right edge */
    GLOBAL float *velocity_y; /* on each cell's top face, at its lower y; row `rows` is the bottom edge */
} SweState;
DEVICE_POINTERS(SweState, POINTER(bed), POINTER(height), POINTER(velocity_x), POINTER(velocity_y));

static inline bool swe_is_river(const SweState *state)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        if (state->river[side].kind != CONTROL_NONE) return true;
    return false;
}

/* The velocity at a cell's centre. */
static inline float cell_velocity_x(const SweState *state, ptrdiff_t cell)
{
    return (state->velocity_x[cell] + state->velocity_x[cell + 1]) / 2;
}
static inline float cell_velocity_y(const SweState *state, ptrdiff_t cell)
{
    return (state->velocity_y[cell] + state->velocity_y[cell + state->stride]) / 2;
}

typedef enum { SOLVE_DONE, SOLVE_NOT_FINITE, SOLVE_TOO_MANY_STEPS, SOLVE_NOT_CONVERGED } SolveOutcome;
