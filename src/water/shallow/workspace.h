/* What the sweeps of a step of `shallow` read and write. Each takes a Shallow and a row, and a sweep over
 * faces has one row more than the grid. shallow.c derives the equations. */
#pragma once

#include "water/pool/swe/state.h"

/* Arrays on the faces of one axis. */
typedef struct {
    ptrdiff_t along, across;         /* index offsets to the next face along the axis, and across it */
    GLOBAL float *velocity;          /* u: the state's own array */
    GLOBAL float *discharge;         /* h·u at the start of the step */
    GLOBAL float *advected_velocity; /* u - (1 - θ)·g·r·Δη: the field that advection samples */
    GLOBAL float *face_coefficient;  /* a: the linear system's own array. Until the predictor it holds h */
    GLOBAL float *pressure_gain;     /* G: u' = u* - G·Δδ */
    GLOBAL float *fall_rate;         /* on cells: -dx·∂η/∂t, less the advection of η along this axis */
    GLOBAL float *next_velocity;     /* u*, and after the corrector u' */
    GLOBAL float *mean_discharge;    /* h·(θ·next_velocity + (1 - θ)·u) */
} ShallowAxis;
DEVICE_POINTERS(ShallowAxis, POINTER(velocity), POINTER(discharge), POINTER(advected_velocity),
                POINTER(face_coefficient), POINTER(pressure_gain), POINTER(fall_rate), POINTER(next_velocity),
                POINTER(mean_discharge));

typedef struct {
    SweState state;
    ShallowAxis axes[2];
    GLOBAL float *rhs, *height_change; /* the linear system's own arrays: its right-hand side, and δ */
    GLOBAL float *shock_sensor;        /* 1 at bores, shores and islands, and 0 in smooth water */
    GLOBAL float *shock_mask;          /* the same, dilated by two cells: the reach of the bicubic stencil */
    GLOBAL float *outflow_limiter;     /* on cells, from 0 to 1 */
    float dt_over_dx;
    float theta; /* the implicit weight: 0.5 is Crank-Nicolson, and 1 backward Euler */
    float friction_dt, manning_dt;
} Shallow;
DEVICE_POINTERS(Shallow, POINTERS_IN(SweState, state), POINTERS_IN(ShallowAxis, axes[0]),
                POINTERS_IN(ShallowAxis, axes[1]), POINTER(rhs), POINTER(height_change),
                POINTER(shock_sensor), POINTER(shock_mask), POINTER(outflow_limiter));
