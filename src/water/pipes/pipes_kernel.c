#include "water/pipes/pipes_kernel.h"

#include "water/common/lanes_row.h"
#include "water/pool/swe/lanes_continuity.h"
#include "water/pool/swe/lanes_momentum.h"

/* The faces of one axis. */
typedef struct {
    GLOBAL const float *velocity, *discharge;
    GLOBAL const float *cross; /* the discharge along the other axis */
    GLOBAL const float *cross_velocity;
    GLOBAL float *new_velocity, *new_discharge;
    ptrdiff_t along, across;
} Axis;

/* Copies of what the inner loop reads, which its stores cannot alias. */
typedef struct {
    GLOBAL const float *height, *bed;
    float dt_over_dx, momentum_dt_over_dx, gravity, friction_dt, manning_dt;
} SweepConstants;

/* Returns the velocities that are left. */
LANES_INLINE Floats zero_closed_faces(const SweState *state, GLOBAL float *velocities, ptrdiff_t at,
                                      ptrdiff_t along, Ints inside)
{
    Ints open = faces_open(faces_load(state->height + at, state->bed + at, along));
    Floats velocity = lanes_keep(open | ~inside, lanes_load(velocities + at));
    lanes_store(velocities + at, velocity);
    return velocity;
}

float KERNEL(pipes_close_faces_row)(const void *context, int row)
{
    const PipeStep *step = context;
    const SweState state = step->state;
    const Pipes pipes = step->old;
    Floats max_speed = splat(0);
    FOR_VECTORS (column, 0, state.columns) {
        ptrdiff_t at = row * state.stride + column;
        Ints inside = lanes_in_row(column, state.columns);
        max_speed =
            peaks_raise(max_speed, inside, zero_closed_faces(&state, pipes.velocity_x, at, 1, inside));
        max_speed = peaks_raise(max_speed, inside,
                                zero_closed_faces(&state, pipes.velocity_y, at, state.stride, inside));
    }
    return peaks_highest(max_speed);
}

float KERNEL(pipes_max_depth_row)(const void *context, int row)
{
    const SweState *state = &((const PipeStep *)context)->state;
    GLOBAL const float *height = state->height + row * state->stride, *bed = state->bed + row * state->stride;
    Floats max_depth = splat(0);
    FOR_VECTORS (column, 0, state->columns)
        max_depth = peaks_raise(max_depth, lanes_in_row(column, state->columns),
                                lanes_load(height + column) - lanes_load(bed + column));
    return peaks_highest(max_depth);
}

/* A trickle over a ledge feels the whole drop for as long as it runs, and would keep accelerating. So it may
 * exceed the face upstream only by the speed of a dam break's front, 2·√(g·|Δη|) (Ritter, 1892). */
LANES_INLINE Floats clamp_to_front_speed(Floats velocity, Faces faces, GLOBAL const float *old,
                                         ptrdiff_t along, float gravity)
{
    Floats front = 2 * lanes_sqrt(gravity * lanes_abs(faces.height_after - faces.height_before));
    Floats high = lanes_max(lanes_load(old - along), splat(0)) + front;
    Floats low = lanes_min(lanes_load(old + along), splat(0)) - front;
    return lanes_keep(faces_open(faces), lanes_min(lanes_max(velocity, low), high));
}

/* Whether nothing could set any of these faces moving. */
LANES_INLINE bool faces_at_rest(Faces faces, Axis axis, ptrdiff_t at)
{
    if (lanes_any((faces.height_after != faces.height_before) | (lanes_load(axis.velocity + at) != 0)))
        return false;
    FourSides flux = faces_mass_flux(axis.discharge + at, axis.cross + at, axis.along, axis.across);
    return !lanes_any((flux.before > 0) | (flux.after < 0) | (flux.near > 0) | (flux.far < 0));
}

/* g·r·Δη: the velocity that the pressure gradient takes away in this step. */
LANES_INLINE Floats pipe_pressure_gradient(SweepConstants constants, Faces faces)
{
    return constants.gravity * constants.momentum_dt_over_dx * (faces.height_after - faces.height_before);
}

/* u - g·r·Δη. Advecting u alone would make ripples on a current grow. Beside a dry cell Δη is left out, since
 * it may be the height of a wall. */
LANES_INLINE Floats velocity_to_advect(SweepConstants constants, Axis axis, ptrdiff_t at)
{
    Faces faces = faces_load(constants.height + at, constants.bed + at, axis.along);
    return lanes_load(axis.velocity + at) -
           lanes_keep(~faces_have_dry_side(faces), pipe_pressure_gradient(constants, faces));
}

/* u' = u - g·r·Δη·(1 + growth) + upwind advection, where `growth` is the control volume's net inflow in the
 * step over its mass. The pressure acts on that water too; without it, bores would run slow. */
LANES_INLINE Floats momentum_update(SweepConstants constants, Axis axis, Faces faces, ptrdiff_t at)
{
    FourSides neighbours = {velocity_to_advect(constants, axis, at - axis.along),
                            velocity_to_advect(constants, axis, at + axis.along),
                            velocity_to_advect(constants, axis, at - axis.across),
                            velocity_to_advect(constants, axis, at + axis.across)};
    FourSides flux = faces_mass_flux(axis.discharge + at, axis.cross + at, axis.along, axis.across);
    Floats mass_over_dt = faces_mass_over_dt(faces_mean_depth(faces), constants.momentum_dt_over_dx);
    Floats growth = ((flux.before - flux.after) + (flux.near - flux.far)) / mass_over_dt;
    Floats pressure = pipe_pressure_gradient(constants, faces) *
                      (1 + lanes_keep(~faces_have_dry_side(faces), lanes_clamp(growth, -1, 1)));
    return lanes_load(axis.velocity + at) - pressure +
           faces_upwind_advection(velocity_to_advect(constants, axis, at), neighbours, flux, mass_over_dt);
}

/* Before friction. Water at rest and dry land take short cuts to the same result. */
LANES_INLINE Floats new_velocities(SweepConstants constants, Axis axis, ptrdiff_t at)
{
    Faces faces = faces_load(constants.height + at, constants.bed + at, axis.along);
    if (faces_at_rest(faces, axis, at)) return splat(0);
    Ints dry_side = faces_have_dry_side(faces);
    if (lanes_any(dry_side) && !lanes_any(faces_open(faces))) return splat(0);
    Floats velocity = momentum_update(constants, axis, faces, at);
    if (lanes_any(dry_side))
        velocity = lanes_select(
            dry_side,
            clamp_to_front_speed(velocity, faces, axis.velocity + at, axis.along, constants.gravity),
            velocity);
    return lanes_snap_tiny(velocity, TINY_VALUE);
}

/* Applies friction to the new velocities, and sets q = h·u. Returns the velocities. */
LANES_INLINE Floats store_discharges(SweepConstants constants, Axis axis, ptrdiff_t at)
{
    Floats velocity = lanes_load(axis.new_velocity + at), depth = splat(0);
    if (lanes_any(velocity != 0)) {
        Faces faces = faces_load(constants.height + at, constants.bed + at, axis.along);
        depth = faces_muscl_depth(faces, constants.height + at, axis.along, velocity, constants.dt_over_dx);
        if (constants.manning_dt > 0)
            velocity *= faces_manning_factor(velocity, depth, axis.velocity + at, axis.cross_velocity + at,
                                             axis.along, axis.across, constants.manning_dt);
        if (constants.friction_dt > 0)
            velocity = faces_apply_friction(velocity, depth, constants.friction_dt);
    }
    lanes_store(axis.new_velocity + at, velocity);
    lanes_store(axis.new_discharge + at, velocity * depth);
    return velocity;
}

/* In two loops, because one long dependency chain would stall the processor. */
LANES_INLINE Floats momentum_axis(SweepConstants constants, Axis axis, ptrdiff_t start, int columns,
                                  Floats max_speed)
{
    FOR_VECTORS (column, 0, columns)
        lanes_store(axis.new_velocity + start + column, new_velocities(constants, axis, start + column));
    FOR_VECTORS (column, 0, columns)
        max_speed = peaks_raise(max_speed, lanes_in_row(column, columns),
                                store_discharges(constants, axis, start + column));
    return max_speed;
}

float KERNEL(pipes_momentum_row)(const void *context, int row)
{
    const PipeStep *step = context;
    const SweState state = step->state;
    const Pipes old = step->old, new = step->new;
    SweepConstants constants = {
        state.height,         state.bed,         step->dt_over_dx, step->momentum_dt_over_dx,
        (float)state.gravity, step->friction_dt, step->manning_dt};
    Axis x = {
        old.velocity_x, old.discharge_x, old.discharge_y, old.velocity_y, new.velocity_x, new.discharge_x, 1,
        state.stride};
    Axis y = {old.velocity_y, old.discharge_y, old.discharge_x, old.velocity_x,
              new.velocity_y, new.discharge_y, state.stride,    1};
    Floats max_speed = momentum_axis(constants, x, row * state.stride, state.columns, splat(0));
    return peaks_highest(momentum_axis(constants, y, row * state.stride, state.columns, max_speed));
}

float KERNEL(pipes_compute_limiter_row)(const void *context, int row)
{
    const PipeStep step = *(const PipeStep *)context;
    const SweState state = step.state;
    Floats shortfall = splat(0);
    FOR_VECTORS (column, 0, state.columns) {
        ptrdiff_t at = row * state.stride + column;
        Floats depth = lanes_load(state.height + at) - lanes_load(state.bed + at);
        Floats limiter = cells_outflow_limiter(depth, step.new.discharge_x + at, step.new.discharge_y + at,
                                               state.stride, step.dt_over_dx);
        lanes_store(step.outflow_limiter + at, limiter);
        shortfall = peaks_raise(shortfall, lanes_in_row(column, state.columns), 1 - limiter);
    }
    return peaks_highest(shortfall);
}

LANES_INLINE void limit_faces(GLOBAL float *velocity, GLOBAL float *discharge, GLOBAL const float *limiters,
                              ptrdiff_t along, Ints inside)
{
    Floats limiter = lanes_select(inside, faces_upwind(limiters, along, lanes_load(discharge)), splat(1));
    lanes_store(velocity, limiter * lanes_load(velocity));
    lanes_store(discharge, limiter * lanes_load(discharge));
}

void KERNEL(pipes_apply_limiter_row)(const void *context, int row)
{
    const PipeStep step = *(const PipeStep *)context;
    const SweState state = step.state;
    FOR_VECTORS (column, 0, state.columns) {
        ptrdiff_t at = row * state.stride + column;
        Ints inside = lanes_in_row(column, state.columns);
        limit_faces(step.new.velocity_x + at, step.new.discharge_x + at, step.outflow_limiter + at, 1,
                    inside);
        limit_faces(step.new.velocity_y + at, step.new.discharge_y + at, step.outflow_limiter + at,
                    state.stride, inside);
    }
}

float KERNEL(pipes_update_depth_row)(const void *context, int row)
{
    const PipeStep step = *(const PipeStep *)context;
    const SweState state = step.state;
    Floats max_depth = splat(0);
    FOR_VECTORS (column, 0, state.columns) {
        ptrdiff_t at = row * state.stride + column;
        Ints inside = lanes_in_row(column, state.columns);
        Floats bed = lanes_load(state.bed + at);
        Floats fall = step.dt_over_dx *
                      cells_divergence(step.new.discharge_x + at, step.new.discharge_y + at, state.stride);
        Floats height = lanes_max(bed, lanes_snap_tiny(lanes_load(state.height + at) - fall, TINY_VALUE));
        if (column + LANES > state.columns) height = lanes_select(inside, height, bed);
        lanes_store(state.height + at, height);
        max_depth = peaks_raise(max_depth, inside, height - bed);
    }
    return peaks_highest(max_depth);
}
