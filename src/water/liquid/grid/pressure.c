#include "water/liquid/grid/pressure.h"

#include "water/liquid/grid/enclosures.h"
#include "water/liquid/grid/pressure_kernel.h"
#include "water/liquid/poisson/solve.h"
#include "water/liquid/solids/squeeze.h"

enum { RELEASE_ROUNDS = 2, PRESSURE_ITERATIONS = 200, DENSITY_ITERATIONS = 6 };

/* The RMS error allowed in the velocity before the last iteration: these shares of what gravity adds in a
 * substep, and of the top speed. The next substep corrects what is left. */
#define GRAVITY_TOLERANCE 0.003
#define SPEED_TOLERANCE 5e-4
/* The same for the density's correction, in cells, and as a share of its energy. */
#define SHIFT_TOLERANCE 0.005
#define DENSITY_GOAL 0.05

static Blocks system_blocks(const Liquid *liquid) { return liquid->system.levels[0].blocks; }

static void link_cells(Liquid *liquid, ThreadPool *threads)
{
    blocks_run(liquid->active, KERNEL_PICK(liquid_find_slopes), liquid, threads);
    liquid->pressure_seconds = liquid->seconds;
    liquid->wet_cells = blocks_run(system_blocks(liquid), KERNEL_PICK(liquid_link_cells), liquid, threads);
}

void liquid_build_system(Liquid *liquid, ThreadPool *threads)
{
    poisson_begin(&liquid->system, liquid->active, liquid->wet);
    link_cells(liquid, threads);
    enclosures_find(liquid);
    enclosures_add_leaks(liquid);
    poisson_finish(&liquid->system, threads);
}

void liquid_impulse_on(const Liquid *liquid, const Mover *mover, const float *pressure, double impulse[3])
{
    impulse[0] = impulse[1] = impulse[2] = 0;
    for (size_t i = mover->first_coupling; i < mover->end_coupling; i++) {
        const Coupling *coupling = &liquid->couplings[i];
        double here = liquid->wet[coupling->cell] * pressure[coupling->cell];
        for (int k = 0; k < 3; k++)
            impulse[k] += coupling->push[k] * here;
    }
}

/* Adds scale · Jᵀ·velocity: the room that the mover makes in each wet cell. */
static void add_outflow(const Liquid *liquid, const Mover *mover, const double velocity[3], float scale,
                        float *sum)
{
    for (size_t i = mover->first_coupling; i < mover->end_coupling; i++) {
        const Coupling *coupling = &liquid->couplings[i];
        const float *push = coupling->push;
        double outflow = push[0] * velocity[0] + push[1] * velocity[1] + push[2] * velocity[2];
        sum[coupling->cell] +=
            liquid->wet[coupling->cell] * scale * (float)clamp_double(outflow, -1e12, 1e12);
    }
}

/* How the bodies give way to a pressure: Jᵀ·M⁻¹·J, of rank three for each. */
static double bodies_term(const void *context, const float *pressure, float scale, float *sum)
{
    const Liquid *liquid = context;
    double energy = 0;
    for (size_t i = 0; i < liquid->mover_count; i++) {
        const Mover *mover = &liquid->movers[i];
        if (!mover_is_free(mover)) continue;
        double impulse[3], velocity[3];
        liquid_impulse_on(liquid, mover, pressure, impulse);
        for (int k = 0; k < 3; k++) {
            velocity[k] = impulse[k] * mover->inverse_mass[k];
            energy += impulse[k] * velocity[k];
        }
        add_outflow(liquid, mover, velocity, scale, sum);
    }
    return energy;
}

static void solve_pressure(Liquid *liquid, ThreadPool *threads)
{
    blocks_run(system_blocks(liquid), KERNEL_PICK(liquid_find_inflow), liquid, threads);
    for (size_t i = 0; i < liquid->mover_count; i++)
        add_outflow(liquid, &liquid->movers[i], liquid->movers[i].velocity, -1, liquid->system.levels[0].rhs);
    enclosures_balance(liquid, true);
    double error = GRAVITY_TOLERANCE * liquid->wave_speed * liquid->wave_speed * liquid->seconds +
                   SPEED_TOLERANCE * liquid->fastest;
    PoissonOptions options = {error * error * liquid->wet_cells, 1e-8, PRESSURE_ITERATIONS, bodies_term,
                              liquid};
    poisson_solve(&liquid->system, liquid->pressure, &options, threads);
}

/* Sets `field` to 1 in the wet cells near bodies, and to 0 in the others. */
static void mark_bodies(const Liquid *liquid, float *field)
{
    blocks_clear(system_blocks(liquid), field);
    for (size_t k = 0; k < liquid->mover_count; k++) {
        const Mover *mover = &liquid->movers[k];
        if (mover->index < liquid->scene->solids.count) continue;
        for (size_t i = mover->first_near; i < mover->end_near; i++)
            if (liquid->wet[liquid->near_cells[i].cell] > 0) field[liquid->near_cells[i].cell] = 1;
    }
}

/* Where a solid would pull and air can get in, the liquid lets go (Batty, Bertails and Bridson 2007). In a
 * full, rigid enclosure nothing can, and the sign of the pressure means nothing. */
static bool release_from_solids(Liquid *liquid, ThreadPool *threads)
{
    enclosures_mark_rigid(liquid, liquid->scratch[0]);
    mark_bodies(liquid, liquid->scratch[1]);
    if (blocks_run(system_blocks(liquid), KERNEL_PICK(liquid_release_cells), liquid, threads) == 0)
        return false;
    link_cells(liquid, threads);
    enclosures_add_leaks(liquid);
    poisson_finish(&liquid->system, threads);
    return true;
}

static void push_bodies(Liquid *liquid, const NearColliders *colliders)
{
    for (size_t i = 0; i < liquid->mover_count; i++) {
        Mover *mover = &liquid->movers[i];
        if (!mover_is_free(mover)) continue;
        double impulse[3];
        liquid_impulse_on(liquid, mover, liquid->pressure, impulse);
        for (int k = 0; k < 3; k++)
            mover->velocity[k] += impulse[k] * mover->inverse_mass[k];
    }
    movers_limit_speeds(liquid);
    for (size_t i = 0; i < liquid->mover_count; i++) {
        const Mover *mover = &liquid->movers[i];
        if (!mover_is_free(mover)) continue;
        Collider *collider = &colliders->all[mover->index];
        collider->velocity =
            vector_scale((Vector){mover->velocity[0], mover->velocity[1], 0}, liquid->cell_size);
        collider->spin = mover->velocity[2];
    }
}

void liquid_project_velocity(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    solve_pressure(liquid, threads);
    for (int round = 0; round < RELEASE_ROUNDS && release_from_solids(liquid, threads); round++)
        solve_pressure(liquid, threads);
    blocks_run(liquid->active, KERNEL_PICK(liquid_apply_pressure), liquid, threads);
    push_bodies(liquid, colliders);
}

void liquid_project_density(Liquid *liquid, ThreadPool *threads)
{
    blocks_clear(liquid->active, liquid->push);
    blocks_run(system_blocks(liquid), KERNEL_PICK(liquid_find_excess), liquid, threads);
    enclosures_balance(liquid, false);
    PoissonOptions options = {.goal = SHIFT_TOLERANCE * SHIFT_TOLERANCE * liquid->wet_cells,
                              .relative_goal = DENSITY_GOAL,
                              .max_iterations = DENSITY_ITERATIONS};
    poisson_solve(&liquid->system, liquid->push, &options, threads);
}
