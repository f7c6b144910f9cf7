/* The `pipes` solver: the hydrostatic pipe model of O'Brien and Hodgins (1995), with one signed pipe a face.
 * A pipe as deep as the water on its face makes that model the explicit leapfrog scheme for the shallow water
 * equations. In the symbols of swe/state.h,
 *
 *     u(n + ½) = u(n - ½) - g·r·Δη(n) + advection, and then friction
 *     η(n + 1) = η(n) - r·div(h·u(n + ½))
 *
 * so the stored velocities are half a step older than the heights. A step is a few cheap sweeps, but is
 * stable only while a wave crosses less than a cell in it. */
#include "water/pipes/pipes.h"

#include "base/math/maths.h"
#include "scene/limits.h"
#include "water/pipes/edges_kernel.h"
#include "water/pool/swe/ghost_cells.h"

/* The largest CFL number, (|u| + √(g·h))·r. Leapfrog in two dimensions is stable up to 1/√2. */
static const double MAX_CFL = 0.6;
/* Up to this |u|·r no cell can be overdrawn, so the limiter is skipped: each of four faces is at most twice
 * as deep as the cell, which makes the bound 1/8. */
static const float NO_LIMITER_CFL = 0.12f;

typedef struct {
    PipeStep step;
    Pipes pipes[2]; /* the first has the state's own velocities */
    double last_dt; /* 0 at the start, which makes the first momentum step a half step */
} Workspace;

/* Infinite where the state is not finite. */
typedef struct {
    float speed, depth;
} Maxima;

static void *pipes_create(const SweState *state, Backend *backend)
{
    Workspace *work = ARENA_ARRAY(backend->arena, Workspace, 1);
    for (size_t i = 0; i < COUNT_OF(work->pipes); i++) {
        work->pipes[i].discharge_x = swe_array(state, backend);
        work->pipes[i].discharge_y = swe_array(state, backend);
    }
    work->pipes[1].velocity_x = swe_array(state, backend);
    work->pipes[1].velocity_y = swe_array(state, backend);
    work->step.outflow_limiter = swe_array(state, backend);
    return work;
}

static float sweep_for_peak(const PipeStep *step, Sweep sweep, Backend *backend)
{
    return backend_sweep_for_peak(backend, sweep, step, step->state.columns, step->state.rows);
}

static void fill_ghost_pipes(const SweState *state, Pipes pipes, Backend *backend)
{
    ghost_cells_fill_faces(backend, state, pipes.velocity_x, pipes.velocity_y);
    ghost_cells_fill_faces(backend, state, pipes.discharge_x, pipes.discharge_y);
}

static void limit_outflows(const PipeStep *step, Backend *backend)
{
    if (sweep_for_peak(step, SWEEP(pipes_compute_limiter_row), backend) == 0) return;
    const SweState *state = &step->state;
    ghost_cells_fill_limiters(backend, state, step->outflow_limiter);
    backend_sweep(backend, SWEEP(pipes_apply_limiter_row), step, state->columns, state->rows);
    backend_sweep(backend, SWEEP(pipes_limit_edge_row), step, 1, SIDE_COUNT);
    fill_ghost_pipes(state, step->new, backend);
}

/* One step. The momentum step is the mean of this one and the last, which counts for at most `max_dt`, the
 * stable limit now. */
static Maxima advance(Workspace *work, double dt, double max_dt, Backend *backend)
{
    PipeStep *step = &work->step;
    const SweState *state = &step->state;
    step->dt_over_dx = (float)(dt / state->cell_size);
    step->momentum_dt_over_dx = (float)((min_double(work->last_dt, max_dt) + dt) / 2 / state->cell_size);
    step->friction_dt = (float)(state->friction * dt);
    step->manning_dt = swe_manning_dt(state, dt);
    work->last_dt = dt;

    float max_speed = sweep_for_peak(step, SWEEP(pipes_momentum_row), backend);
    if (swe_has_open_edge(state))
        max_speed = max_float(
            max_speed, backend_sweep_for_peak(backend, SWEEP(pipes_open_edge_row), step, 1, SIDE_COUNT));
    fill_ghost_pipes(state, step->new, backend);
    if (max_speed * step->dt_over_dx > NO_LIMITER_CFL) limit_outflows(step, backend);
    float max_depth = sweep_for_peak(step, SWEEP(pipes_update_depth_row), backend);
    ghost_cells_fill_ground(backend, state, state->height);

    Pipes swap = step->old;
    step->old = step->new;
    step->new = swap;
    return (Maxima){max_speed, max_depth};
}

/* Splits what is left of the tick afresh after every step, since a step can speed the water up. */
static SolveOutcome advance_tick(Workspace *work, double seconds, Backend *backend)
{
    const SweState *state = &work->step.state;
    Maxima maxima = {.speed = sweep_for_peak(&work->step, SWEEP(pipes_close_faces_row), backend)};
    maxima.depth = sweep_for_peak(&work->step, SWEEP(pipes_max_depth_row), backend);
    ghost_cells_fill_faces(backend, state, state->velocity_x, state->velocity_y);
    for (int taken = 0; isfinite(maxima.speed + maxima.depth); taken++) {
        if (seconds <= 0) return SOLVE_DONE;
        double wave_speed = max_double(sqrt(state->gravity * maxima.depth), state->inflow_wave_speed);
        /* Supercritical flow may have that speed along both axes at once. */
        double signal_speed = maxima.speed + max_double(wave_speed, maxima.speed);
        double max_dt = MAX_CFL * state->cell_size / max_double(signal_speed, TINY_VALUE);
        double steps = max_double(ceil(seconds / max_dt), 1);
        if (taken + steps > (double)STEP_LIMIT) return SOLVE_TOO_MANY_STEPS;
        maxima = advance(work, seconds / steps, max_dt, backend);
        seconds -= seconds / steps;
    }
    return SOLVE_NOT_FINITE;
}

static SolveOutcome pipes_step(void *space, SweState *state, double seconds, Backend *backend)
{
    Workspace *work = space;
    PipeStep *step = &work->step;
    work->pipes[0].velocity_x = state->velocity_x;
    work->pipes[0].velocity_y = state->velocity_y;
    step->state = *state;
    step->old = work->pipes[0];
    step->new = work->pipes[1];
    ghost_cells_fill_ground(backend, state, state->bed);
    ghost_cells_fill_ground(backend, state, state->height);
    SolveOutcome outcome = advance_tick(work, seconds, backend);
    /* An odd number of steps leaves the result in the second buffer. */
    if (step->old.velocity_x != state->velocity_x) {
        backend_copy(backend, state->velocity_x, step->old.velocity_x, swe_array_bytes(state));
        backend_copy(backend, state->velocity_y, step->old.velocity_y, swe_array_bytes(state));
        work->pipes[0] = step->old;
        work->pipes[1] = step->new;
        work->pipes[1].velocity_x = step->old.velocity_x;
        work->pipes[1].velocity_y = step->old.velocity_y;
    }
    return outcome;
}

const SweScheme PIPES_SCHEME = {pipes_create, pipes_step};
