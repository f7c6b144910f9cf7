/* The FLIP solver: the order of its stages in a substep and in a tick. */
#include "water/liquid/liquid.h"

#include "base/math/box_tree.h"
#include "water/liquid/grid/pressure.h"
#include "water/liquid/grid/velocity.h"
#include "water/liquid/inflow/impacts.h"
#include "water/liquid/inflow/sources.h"
#include "water/liquid/measure.h"
#include "water/liquid/particles/fill.h"
#include "water/liquid/particles/sort.h"
#include "water/liquid/particles/tracking.h"
#include "water/liquid/particles/transfer.h"
#include "water/liquid/solids/lift.h"
#include "water/liquid/solids/movers.h"
#include "water/liquid/solids/still.h"
#include "water/liquid/solids/voids.h"
#include "water/liquid/surface/tension.h"
#include "water/liquid/viscosity/system.h"
#include "water/liquid/viscosity/viscosity.h"
#include "water/liquid/whitewater/whitewater.h"

/* Once liquid fills this share of its room, a cell at the top of the grid spills what it holds beyond these.
 */
#define BRIMMING 0.85
enum { BRIM_PARTICLES = 2 * PARTICLES_PER_CELL };

/* The cells that the shortest waves may cross in a substep. Beyond this, sloshing is over 1% slow. */
#define LONGEST_SUBSTEP 0.3

/* With fewer active blocks than this, a stage takes less time than handing it to a thread does. */
enum { SHARED_BLOCKS = 256 };

/* In cells. No stage looks farther round a collider than this. */
enum { COLLIDER_REACH = 8 };

typedef void (*Stage)(Liquid *liquid, ThreadPool *threads);

typedef struct {
    Liquid *liquid;
    ThreadPool *threads;
    Stage stages[2];
} StagePair;

static void run_stage(void *context, size_t index)
{
    const StagePair *pair = context;
    pair->stages[index](pair->liquid, pair->threads);
}

/* For stages of which neither writes what the other uses. A small grid's are too short to split. */
static void run_side_by_side(Liquid *liquid, Stage first, Stage second, ThreadPool *threads)
{
    StagePair pair = {liquid, liquid->active.count < SHARED_BLOCKS ? NULL : threads, {first, second}};
    thread_pool_run(pair.threads, 2, run_stage, &pair);
}

static void take_to_grid(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    liquid_particles_to_grid(liquid, colliders, threads);
    movers_place(liquid, colliders);
    liquid_find_surface(liquid, threads);
    movers_fill_crevices(liquid);
    movers_fill_voids(liquid);
    run_side_by_side(liquid, liquid_build_system, liquid_begin_velocity, threads);
}

static Rect liquid_bounds(const WaterState *water)
{
    const Liquid *liquid = (const Liquid *)water;
    double size = liquid->cell_size;
    return rect_expand((Rect){liquid->origin_x, liquid->origin_y, liquid->stride * size, liquid->rows * size},
                       COLLIDER_REACH * size);
}

static void liquid_fill(WaterState *water, const NearColliders *colliders)
{
    Liquid *liquid = (Liquid *)water;
    still_solids_build(liquid, colliders);
    liquid_fill_regions(liquid, colliders);
    take_to_grid(liquid, colliders, NULL);
    liquid->first_top = liquid_top(liquid);
}

static int liquid_substeps(const WaterState *water, const NearColliders *colliders)
{
    const Liquid *liquid = (const Liquid *)water;
    double tick = 1 / liquid->scene->tick_rate;
    double speed = max_double(liquid->fastest, movers_top_speed(liquid, colliders, tick));
    speed = max_double(speed, max_double(sources_speed(liquid), liquid_ripple_speed(liquid)));
    double gained =
        min_double(fabs(liquid->gravity) * tick / 2, liquid->wave_speed * sqrt(2.0 * liquid->rows));
    speed += max_double(WAVE_ALLOWANCE * liquid->wave_speed, gained);
    speed = max_double(speed, CELLS_PER_SUBSTEP / LONGEST_SUBSTEP * liquid->wave_speed);
    return floor_within(ceil(speed * tick / CELLS_PER_SUBSTEP), 1, LIQUID_SUBSTEP_LIMIT);
}

static void liquid_project(WaterState *water, const NearColliders *colliders, double seconds,
                           ThreadPool *threads)
{
    Liquid *liquid = (Liquid *)water;
    liquid->seconds = (float)seconds;
    take_to_grid(liquid, colliders, threads);
    movers_add_lift(liquid);
    liquid_apply_tension(liquid, threads);
    sources_expand(liquid);
    sources_hold(liquid, liquid->velocity, NULL);
    liquid_apply_viscosity(liquid, threads);
    liquid_project_velocity(liquid, colliders, threads);
    run_side_by_side(liquid, liquid_project_density, liquid_extend_velocity, threads);
}

static void liquid_advect(WaterState *water, const NearColliders *colliders, double seconds,
                          ThreadPool *threads)
{
    Liquid *liquid = (Liquid *)water;
    liquid->seconds = (float)seconds;
    liquid_prepare_motion(liquid, threads);
    liquid_move_particles(liquid, colliders, threads);
    tracking_note_time(liquid, seconds);
    sources_flow(liquid, seconds);
}

/* No pressure acts above the grid, so a tank that is filled past it must overflow. */
static void spill_over_brim(Liquid *liquid)
{
    if (liquid->count < BRIMMING * PARTICLES_PER_CELL * liquid->room) return;
    for (int cell = 0; cell < ((int)GRID_TOP + 2) * liquid->stride; cell++)
        for (int i = liquid->cell_start[cell] + BRIM_PARTICLES; i < liquid->cell_start[cell + 1]; i++)
            liquid_remove_particle(liquid, i);
}

static void liquid_step(WaterState *water, ThreadPool *threads)
{
    Liquid *liquid = (Liquid *)water;
    sources_end_tick(liquid);
    liquid_sort(liquid, threads);
    spill_over_brim(liquid);
    liquid_sort(liquid, threads);
    whitewater_step(liquid);
    water->peak = (float)(max_float(liquid->first_top - liquid_top(liquid), 0) * liquid->cell_size);
}

static void liquid_free(WaterState *water)
{
    Liquid *liquid = (Liquid *)water;
    tracking_free(liquid);
    viscous_system_free(liquid->viscous);
    liquid_state_free(liquid);
}

static const LiquidSolver LIQUID_SOLVER = {
    .bounds = liquid_bounds,
    .add_drop = liquid_add_drop,
    .fill = liquid_fill,
    .substeps = liquid_substeps,
    .project = liquid_project,
    .advect = liquid_advect,
    .begin_tracking = liquid_begin_tracking,
    .end_tracking = liquid_end_tracking,
    .sample = liquid_sample,
};

static const WaterSolver SOLVER = {
    .add_splash = liquid_add_splash,
    .add_volume = liquid_add_volume,
    .step = liquid_step,
    .sample = liquid_sample_top,
    .read_back = liquid_read_back,
    .free = liquid_free,
    .liquid = &LIQUID_SOLVER,
};

WaterState *liquid_create(const Scene *scene, const Water *water)
{
    Liquid *liquid = liquid_state_create(scene, water);
    liquid->water.solver = &SOLVER;
    return &liquid->water;
}
