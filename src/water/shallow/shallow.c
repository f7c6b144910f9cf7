/* The `shallow` solver: semi-Lagrangian advection, and gravity by the semi-implicit theta method (Casulli,
 * 1990; Casulli and Cattani, 1994; in graphics, Layton and van de Panne, 2002). In the symbols of
 * swe/state.h, and leaving out friction,
 *
 *     u' = [u - (1 - θ)·g·r·Δη] at the departure point - θ·g·r·Δη'
 *     η' = η - r·div q,   q = h·(θ·u' + (1 - θ)·u)
 *
 * Let δ = η' - η, and let u* and q* be what u' and q would be if δ were zero. Then
 *
 *     u' = u* - G·Δδ,       G = θ·g·r
 *     q  = q* - a·Δδ / r,   a = θ·r·h·G
 *
 * and putting q into the equation for η' leaves a Helmholtz equation for δ:
 *
 *     δ + Σ over the cell's faces of a·(δ - δ_neighbour) = -r·div q*
 *
 * A step predicts u* and q*, solves for δ, and corrects them. It takes η' from the corrected q rather than
 * from δ, so the volume is conserved whatever the residual. Waves do not limit its stability; only advection
 * does. */
#include "water/shallow/shallow.h"

#include "base/math/maths.h"
#include "scene/limits.h"
#include "water/pool/swe/ghost_cells.h"
#include "water/shallow/continuity_kernel.h"
#include "water/shallow/edges_kernel.h"
#include "water/shallow/explicit_kernel.h"
#include "water/shallow/helmholtz/pcg.h"
#include "water/shallow/pressure_kernel.h"
#include "water/shallow/shock_kernel.h"

/* The CFL number of advection, (|u| + |v|)·r: the target, from the old velocities, and the limit that the new
 * ones may reach before the step is redone. */
#define TARGET_CFL 0.9
#define MAX_CFL 1.1
/* The CFL number of waves, √(g·h)·r. Beyond this, the rounding of floats would show in the heights. */
#define MAX_WAVE_CFL 64.0

/* θ rises from ½ with the wave CFL number: long steps need the damping to stay stable, and short ones are
 * more accurate without it. */
#define THETA_PER_WAVE_CFL 0.01
#define MIN_THETA 0.515
#define MAX_THETA 0.55

/* A step that is redone is planned for a speed this much above the estimate. Each good step after it
 * multiplies that speed by the decay. */
#define RETRY_MARGIN 1.25
#define RETRY_DECAY 0.8

typedef struct {
    double wave, flow;
} MaxSpeeds;

typedef struct {
    Shallow shallow;
    HelmholtzSystem system;
} Workspace;

static void *shallow_create(const SweState *state, Backend *backend)
{
    Workspace *work = ARENA_ARRAY(backend->arena, Workspace, 1);
    Shallow *shallow = &work->shallow;
    helmholtz_allocate(&work->system, state, backend);
    const MultigridLevel *finest = &work->system.levels[0];
    shallow->rhs = finest->residual;
    for (int index = 0; index < 2; index++)
        shallow->axes[index] = (ShallowAxis){
            .along = index == 0 ? 1 : state->stride,
            .across = index == 0 ? state->stride : 1,
            .face_coefficient = index == 0 ? finest->coefficient_x : finest->coefficient_y,
            .discharge = swe_array(state, backend),
            .advected_velocity = swe_array(state, backend),
            .pressure_gain = swe_array(state, backend),
            .next_velocity = swe_array(state, backend),
            .mean_discharge = swe_array(state, backend),
        };
    /* Arrays that are never live together share memory, so that more stays in the cache. */
    shallow->shock_sensor = shallow->axes[0].advected_velocity;
    shallow->axes[0].fall_rate = shallow->axes[0].next_velocity;
    shallow->axes[1].fall_rate = shallow->axes[1].next_velocity;
    shallow->shock_mask = swe_array(state, backend);
    shallow->outflow_limiter = swe_array(state, backend);
    return work;
}

static void sweep_cells(Shallow *shallow, Sweep sweep, Backend *backend)
{
    backend_sweep(backend, sweep, shallow, shallow->state.columns, shallow->state.rows);
}

static void sweep_faces(Shallow *shallow, Sweep sweep, Backend *backend)
{
    backend_sweep(backend, sweep, shallow, shallow->state.columns, shallow->state.rows + 1);
}

static double sweep_for_peak(Shallow *shallow, Sweep sweep, Backend *backend)
{
    return backend_sweep_for_peak(backend, sweep, shallow, shallow->state.columns, shallow->state.rows);
}

/* Fills the ghost cells and finds the shocks. */
static MaxSpeeds prepare_step(Shallow *shallow, Backend *backend)
{
    SweState *state = &shallow->state;
    ghost_cells_fill_ground(backend, state, state->height);
    sweep_faces(shallow, SWEEP(shallow_close_faces_row), backend);
    ghost_cells_fill_faces(backend, state, state->velocity_x, state->velocity_y);
    double depth = sweep_for_peak(shallow, SWEEP(shallow_shock_sensor_row), backend);
    ghost_cells_fill_cells(backend, state, shallow->shock_sensor);
    double speed = sweep_for_peak(shallow, SWEEP(shallow_shock_mask_row), backend);
    ghost_cells_fill_cells(backend, state, shallow->shock_mask);
    return (MaxSpeeds){sqrt(state->gravity * depth), speed};
}

/* Finds u' and q. It leaves the state as it is, so that the step can be redone. */
static SolveOutcome solve_step(Workspace *work, MaxSpeeds speeds, double dt, Backend *backend)
{
    Shallow *shallow = &work->shallow;
    const SweState *state = &shallow->state;
    const ShallowAxis *x = &shallow->axes[0], *y = &shallow->axes[1];
    double dt_over_dx = dt / state->cell_size, wave_cfl = speeds.wave * dt_over_dx;
    double theta = clamp_double(0.5 + THETA_PER_WAVE_CFL * wave_cfl, MIN_THETA, MAX_THETA);
    shallow->dt_over_dx = (float)dt_over_dx;
    shallow->theta = (float)theta;
    shallow->friction_dt = (float)(state->friction * dt);
    shallow->manning_dt = swe_manning_dt(state, dt);

    sweep_cells(shallow, SWEEP(shallow_fall_rate_row), backend);
    ghost_cells_fill_cells(backend, state, x->fall_rate);
    ghost_cells_fill_cells(backend, state, y->fall_rate);
    sweep_faces(shallow, SWEEP(shallow_explicit_terms_row), backend);
    ghost_cells_fill_faces(backend, state, x->discharge, y->discharge);
    ghost_cells_fill_faces(backend, state, x->advected_velocity, y->advected_velocity);
    sweep_faces(shallow, SWEEP(shallow_predict_row), backend);
    if (swe_has_open_edge(state))
        backend_sweep(backend, SWEEP(shallow_predict_edge_row), shallow, 1, SIDE_COUNT);
    sweep_cells(shallow, SWEEP(shallow_build_rhs_row), backend);
    SolveOutcome outcome = pcg_solve(&work->system, theta * theta * wave_cfl * wave_cfl, backend);
    shallow->height_change = work->system.vectors.solution;
    if (outcome == SOLVE_DONE) sweep_faces(shallow, SWEEP(shallow_correct_row), backend);
    return outcome;
}

static SolveOutcome shallow_step(void *space, SweState *state, double seconds, Backend *backend)
{
    Workspace *work = space;
    Shallow *shallow = &work->shallow;
    shallow->state = *state;
    shallow->axes[0].velocity = state->velocity_x;
    shallow->axes[1].velocity = state->velocity_y;
    ghost_cells_fill_ground(backend, state, state->bed);

    double retry_speed = 0;
    for (int tries = 0; seconds > 0; tries++) {
        MaxSpeeds speeds = prepare_step(shallow, backend);
        if (!isfinite(speeds.wave + speeds.flow)) return SOLVE_NOT_FINITE;
        double rate =
            max_double(max_double(speeds.flow, retry_speed) / TARGET_CFL, speeds.wave / MAX_WAVE_CFL);
        double steps = max_double(ceil(rate * seconds / state->cell_size), 1), dt = seconds / steps;
        if (tries >= STEP_LIMIT || steps > (double)STEP_LIMIT) return SOLVE_TOO_MANY_STEPS;
        SolveOutcome outcome = solve_step(work, speeds, dt, backend);
        if (outcome != SOLVE_DONE) return outcome;

        double speed = sweep_for_peak(shallow, SWEEP(shallow_compute_limiter_row), backend);
        if (!isfinite(speed)) return SOLVE_NOT_FINITE;
        double cfl = speed * dt / state->cell_size;
        if (cfl > MAX_CFL) {
            /* The water sped up within the step. At a steady acceleration, the CFL number goes as dt². */
            retry_speed = RETRY_MARGIN * speed / sqrt(cfl);
            continue;
        }
        ghost_cells_fill_limiters(backend, state, shallow->outflow_limiter);
        sweep_faces(shallow, SWEEP(shallow_update_state_row), backend);
        retry_speed *= RETRY_DECAY;
        seconds -= dt;
    }
    return SOLVE_DONE;
}

const SweScheme SHALLOW_SCHEME = {shallow_create, shallow_step};
