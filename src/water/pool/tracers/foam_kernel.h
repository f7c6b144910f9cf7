/* A tick of foam: ∂c/∂t + u·∇c = source - decay, for the cover c. Advection is split by axis into two sweeps,
 * each taking a FoamStep. Every row must finish the first before the second. */
#pragma once

#include "water/pool/swe/state.h"

/* Laid out as the flow's arrays are. */
typedef struct {
    GLOBAL float *cover;
    GLOBAL float *halfway;                     /* the cover once it has moved along x */
    GLOBAL float *old_height;                  /* a tick ago */
    GLOBAL uint8_t *row_covered, *row_halfway; /* 0 only where a row is all zero */
} FoamArrays;
DEVICE_POINTERS(FoamArrays, POINTER(cover), POINTER(halfway), POINTER(old_height), POINTER(row_covered),
                POINTER(row_halfway));

typedef struct {
    FoamArrays foam;
    SweState flow;
    SweState carrier; /* a coarser flow that moves the foam too, unless it has no columns */
    int every_row;    /* `row_covered` is out of date */
    float amount;
    float shift_per_speed, per_metre; /* -dt / dx, and 1 / dx */
    float seconds;
    float decay_wet, decay_dry, thinning; /* c' = decay·c - thinning, which reaches exactly zero */
} FoamStep;
DEVICE_POINTERS(FoamStep, POINTERS_IN(FoamArrays, foam), POINTERS_IN(SweState, flow),
                POINTERS_IN(SweState, carrier));

SWEEP_DECLARE(foam_advect_x_row, FoamStep);
/* Advects along y, and applies the decay and the source. */
SWEEP_DECLARE(foam_finish_row, FoamStep);
