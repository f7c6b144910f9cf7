/* The sweeps of a step of `pipes`, each over a band of rows. None touches a face on the right or bottom edge.
 */
#pragma once

#include "base/simd.h"
#include "sim/pool/flow.h"

typedef struct {
    float *speed_x, *speed_y;
    float *discharge_x, *discharge_y; /* m²/s */
} Pipes;

typedef struct {
    const Flow *flow;
    Pipes old, new;
    float *share;  /* of each cell's outflows that it can supply */
    float ratio;   /* the step over the cell size */
    float lead;    /* the same for the speeds, whose steps straddle those of the heights */
    float damping; /* friction times the step */
} PipeStep;

/* What the sweeps have found in a band. */
typedef struct {
    float fastest, deepest;
    bool broken;    /* something is not finite */
    bool overdrawn; /* some share is below 1 */
} PipeSurvey;

typedef void (*PipeSweep)(const PipeStep *step, int first_row, int end_row, PipeSurvey *survey);

/* Stops the old speeds of closed faces. Finds `fastest`, `deepest` and `broken`. */
KERNEL_DECLARE(void, pipes_inspect, (const PipeStep *step, int first_row, int end_row, PipeSurvey *survey));
/* Makes the new pipes from the old. Finds `fastest`. */
KERNEL_DECLARE(void, pipes_accelerate,
               (const PipeStep *step, int first_row, int end_row, PipeSurvey *survey));
/* Sets the shares. Finds `overdrawn`. */
KERNEL_DECLARE(void, pipes_ration, (const PipeStep *step, int first_row, int end_row, PipeSurvey *survey));
/* Scales the new pipes by the shares. */
KERNEL_DECLARE(void, pipes_throttle, (const PipeStep *step, int first_row, int end_row, PipeSurvey *survey));
/* Moves the water through the new pipes. Finds `deepest` and `broken`. */
KERNEL_DECLARE(void, pipes_pour, (const PipeStep *step, int first_row, int end_row, PipeSurvey *survey));
