/* The sweeps of a step of `pipes`, in the order that they run. Each takes a PipeStep, and none touches the
 * faces on the right or bottom edge. */
#pragma once

#include "water/pool/swe/state.h"

typedef struct {
    GLOBAL float *velocity_x, *velocity_y;
    GLOBAL float *discharge_x, *discharge_y; /* m²/s */
} Pipes;
DEVICE_POINTERS(Pipes, POINTER(velocity_x), POINTER(velocity_y), POINTER(discharge_x), POINTER(discharge_y));

typedef struct {
    SweState state;
    Pipes old, new;
    GLOBAL float *outflow_limiter; /* on cells, from 0 to 1 */
    float dt_over_dx;
    float momentum_dt_over_dx; /* for the velocities, whose steps straddle those of the heights */
    float friction_dt, manning_dt;
} PipeStep;
DEVICE_POINTERS(PipeStep, POINTERS_IN(SweState, state), POINTERS_IN(Pipes, old), POINTERS_IN(Pipes, new),
                POINTER(outflow_limiter));

/* Zeroes the old velocities of closed faces. Returns the largest |u| that is left. */
PEAK_SWEEP_DECLARE(pipes_close_faces_row, PipeStep);
PEAK_SWEEP_DECLARE(pipes_max_depth_row, PipeStep);
/* The momentum equation: makes the new pipes from the old. Returns the largest new |u|. */
PEAK_SWEEP_DECLARE(pipes_momentum_row, PipeStep);
/* Sets `outflow_limiter`. Returns the largest 1 - limiter, so 0 if there is nothing to apply. */
PEAK_SWEEP_DECLARE(pipes_compute_limiter_row, PipeStep);
/* Scales each new pipe by its upwind cell's limiter. */
SWEEP_DECLARE(pipes_apply_limiter_row, PipeStep);
/* The continuity equation: η' = η - r·div q. Returns the largest new depth. */
PEAK_SWEEP_DECLARE(pipes_update_depth_row, PipeStep);
