/* Running one function over a row's faces of both axes, and the stencils that several sweeps use. */
#pragma once

#include "water/common/lanes_row.h"
#include "water/pool/swe/lanes_swe.h"
#include "water/shallow/workspace.h"

/* Copies of what a sweep needs of one axis, which its stores cannot alias. */
typedef struct {
    ShallowAxis axis, other;
    GLOBAL const float *height, *bed, *shock_mask, *height_change, *outflow_limiter;
    ptrdiff_t stride;
    float dt_over_dx, theta, friction_dt, manning_dt, gravity, g_dt_over_dx;
} FaceSweep;

LANES_INLINE FaceSweep face_sweep(const Shallow *shallow, int index)
{
    const SweState *state = &shallow->state;
    FaceSweep sweep = {.axis = shallow->axes[index],
                       .other = shallow->axes[1 - index],
                       .height = state->height,
                       .bed = state->bed,
                       .shock_mask = shallow->shock_mask,
                       .height_change = shallow->height_change,
                       .outflow_limiter = shallow->outflow_limiter,
                       .stride = state->stride,
                       .dt_over_dx = shallow->dt_over_dx,
                       .theta = shallow->theta,
                       .friction_dt = shallow->friction_dt,
                       .manning_dt = shallow->manning_dt,
                       .gravity = (float)state->gravity,
                       .g_dt_over_dx = (float)state->gravity * shallow->dt_over_dx};
    sweep.axis.along = index == 0 ? 1 : sweep.stride;
    sweep.axis.across = index == 0 ? sweep.stride : 1;
    return sweep;
}

/* Each calls `function(const FaceSweep *, ptrdiff_t at)`. They are macros because OpenCL has no pointers to
 * functions. */
#define SWEEP_AXIS(shallow, index, row, function)                                                            \
    do {                                                                                                     \
        FaceSweep sweep = face_sweep(shallow, index);                                                        \
        FOR_VECTORS (column, 0, (shallow)->state.columns + ((index) == 0))                                   \
            function(&sweep, sweep.stride *(row) + column);                                                  \
    } while (0)

#define SWEEP_FACES(context, row, function)                                                                  \
    do {                                                                                                     \
        const Shallow *swept = (context);                                                                    \
        if ((row) < swept->state.rows) SWEEP_AXIS(swept, 0, row, function);                                  \
        SWEEP_AXIS(swept, 1, row, function);                                                                 \
    } while (0)

LANES_INLINE Faces faces_at(const FaceSweep *sweep, ptrdiff_t at)
{
    return faces_load(sweep->height + at, sweep->bed + at, sweep->axis.along);
}

/* g·r·Δη: the velocity that the old pressure gradient takes away in a whole step. */
LANES_INLINE Floats pressure_gradient(const FaceSweep *sweep, Faces faces)
{
    return lanes_keep(faces_open(faces), sweep->g_dt_over_dx * (faces.height_after - faces.height_before));
}

/* |u| + |v|, each from the cell's faster face: the speed in the CFL number. */
LANES_INLINE Floats cells_max_speed(GLOBAL const float *velocity_x, GLOBAL const float *velocity_y,
                                    ptrdiff_t stride)
{
    return lanes_max(lanes_abs(lanes_load(velocity_x + 1)), lanes_abs(lanes_load(velocity_x))) +
           lanes_max(lanes_abs(lanes_load(velocity_y + stride)), lanes_abs(lanes_load(velocity_y)));
}
