#include "water/pool/pool.h"

#include <stdlib.h>

#include "scene/timing.h"
#include "water/common/cells.h"
#include "water/common/crater.h"
#include "water/pool/layer/layer.h"

typedef struct {
    WaterState water;
    Backend backend;
    Arena arena; /* the backend's */
    PoolGrid *grid;
    Layer *layer; /* or NULL */
    int64_t tick;
    double tick_rate;
} Pool;

static const WaterSolver POOL_SOLVER;

static void pool_find_peak(Pool *pool)
{
    pool->water.peak = pool_grid_peak(pool->grid);
    if (pool->layer) pool->water.peak += pool->layer->kind->peak(pool->layer);
}

/* A loop has no beginning to wait in. A machine that began before the world did is already at work. */
static void pool_start_machines(Pool *pool, const Scene *scene)
{
    double now = (double)pool->tick / pool->tick_rate;
    for (int i = 0; i < scene->wave_machines.count; i++) {
        const WaveMachine *machine = &scene->wave_machines.items[i];
        if (&scene->water.items[machine->water.index] != pool->water.settings) continue;
        bool earlier = scene_tick_at(scene, machine->start) < pool->tick;
        pool_grid_add_machine(pool->grid, machine,
                              scene->loop ? now
                              : earlier   ? machine->start
                                          : max_double(machine->start, now));
    }
    pool_grid_run_machines(pool->grid, now);
}

static size_t array_bytes(const Water *settings, const SweScheme *scheme, const SweScheme *layer_scheme)
{
    return pool_grid_array_bytes(settings, 1, scheme) +
           (settings->layer_factor > 0 && settings->layer_model == LAYER_SHALLOW
                ? pool_grid_array_bytes(settings, settings->layer_factor, layer_scheme)
                : 0);
}

size_t pool_device_bytes(const Water *settings, const SweScheme *scheme, const SweScheme *layer_scheme)
{
    return backend_device_bytes(array_bytes(settings, scheme, layer_scheme));
}

/* Whatever else seemed to go wrong follows from this. */
static void pool_check_device(Pool *pool)
{
    const char *failure = backend_failure(&pool->backend);
    if (failure)
        pool->water.error =
            (SolverError){failure, "run it again with --device cpu, and with --resume to keep what is done"};
}

WaterState *pool_create(const Scene *scene, const Water *settings, const SweScheme *scheme,
                        const SweScheme *layer_scheme)
{
    Pool *pool = NEW(Pool);
    pool->water = (WaterState){.solver = &POOL_SOLVER, .settings = settings};
    pool->tick = scene_first_tick(scene);
    pool->tick_rate = scene->tick_rate;
    pool->backend.arena = &pool->arena;
    if (device_in_use())
        backend_open_device(&pool->backend, device_in_use(), array_bytes(settings, scheme, layer_scheme));
    pool->grid = pool_grid_create(settings, scheme, scene->gravity, &pool->backend);
    if (settings->layer_factor > 0)
        pool->layer = settings->layer_model == LAYER_DEEP
                          ? deep_layer_create(pool->grid, scene)
                          : shallow_layer_create(pool->grid, scene, layer_scheme);
    pool_start_machines(pool, scene);
    pool_find_peak(pool);
    return &pool->water;
}

static void pool_free(WaterState *water)
{
    Pool *pool = (Pool *)water;
    if (pool->layer) pool->layer->kind->free(pool->layer);
    pool_grid_free(pool->grid);
    backend_close(&pool->backend);
    arena_free(&pool->arena);
    free(pool);
}

static void pool_add_foam(WaterState *water, const FoamSource *source)
{
    Pool *pool = (Pool *)water;
    if (water->detail != DETAIL_ALL) return;
    if (pool->layer)
        pool->layer->kind->add_foam(pool->layer, source);
    else
        pool_grid_add_foam(pool->grid, source);
}

static void pool_add_pressure(WaterState *water, const PressureSource *source)
{
    Pool *pool = (Pool *)water;
    if (pool->layer)
        pool->layer->kind->add_pressure(pool->layer, source);
    else
        pool_grid_add_pressure(pool->grid, source);
}

/* The layer holds only ripples, so volume goes to the grid beneath it. */
static void pool_add_volume(WaterState *water, const VolumeSource *source)
{
    pool_grid_add_volume(((Pool *)water)->grid, source);
}

static void pool_add_obstacle(WaterState *water, const Obstacle *obstacle)
{
    pool_grid_add_obstacle(((Pool *)water)->grid, obstacle);
}

static void pool_add_splash(WaterState *water, const SplashImpulse *impulse)
{
    Pool *pool = (Pool *)water;
    if (pool->layer)
        pool->layer->kind->add_splash(pool->layer, impulse, 1 / pool->tick_rate);
    else
        pool_grid_add_splash(pool->grid, impulse, 1, 1 / pool->tick_rate);
    FoamSource foam = crater_foam(impulse);
    pool_add_foam(water, &foam);
}

static void pool_step(WaterState *water, ThreadPool *threads)
{
    static const SolverError ERRORS[] = {
        [SOLVE_TOO_MANY_STEPS] = {"a tick would take more than 10,000 steps",
                                  "raise tick_rate, or lower cells or the speed of what moves the water"},
        [SOLVE_NOT_CONVERGED] = {"the solve did not converge", "raise tick_rate or lower cells"},
    };
    Pool *pool = (Pool *)water;
    double seconds = 1 / pool->tick_rate;
    pool->backend.threads = threads;
    pool->tick++;
    pool_grid_run_machines(pool->grid, (double)pool->tick / pool->tick_rate);
    SolveOutcome outcome = pool_grid_step(pool->grid, seconds, water->detail);
    if (outcome == SOLVE_DONE && pool->layer)
        outcome = pool->layer->kind->step(pool->layer, seconds, water->detail);
    if (outcome == SOLVE_DONE)
        pool_find_peak(pool);
    else if (outcome == SOLVE_NOT_FINITE)
        water->peak = INFINITY;
    else
        water->error = ERRORS[outcome];
    pool_check_device(pool);
}

static WaterSample pool_sample(const WaterState *water, double x, double y)
{
    const Pool *pool = (const Pool *)water;
    WaterSample waves = pool_grid_sample(pool->grid, x, y);
    if (!pool->layer || waves.depth == 0) return waves;
    WaterSample ripples = pool->layer->kind->sample(pool->layer, x, y);
    float ripple = max_float((float)ripples.height, -waves.depth);
    return (WaterSample){(float)waves.height + ripple, waves.depth + ripple, waves.flow_x + ripples.flow_x,
                         waves.flow_y + ripples.flow_y};
}

static Surface pool_read_back(const WaterState *water, Arena *arena)
{
    Pool *pool = (Pool *)water;
    Surface surface = pool->layer ? pool->layer->kind->read_back(pool->layer, water->detail, arena)
                                  : pool_grid_read_back(pool->grid, water->detail, arena);
    pool_check_device(pool);
    return surface;
}

/* Between the wet cells around the position. */
double pool_probe(const Water *settings, const Surface *surface, double x, double y)
{
    CellAxis across = cells_along_x(settings), down = cells_along_y(settings);
    across.cell_size = down.cell_size = cells_finest_size(settings);
    across.count = surface->columns;
    down.count = surface->rows;
    CellCorners corners = cells_corners(across, down, x, y);
    double all = 0, wet = 0, wet_weight = 0;
    for (int corner = 0; corner < CELL_CORNERS; corner++) {
        ptrdiff_t cell = (ptrdiff_t)corners.row[corner] * surface->columns + corners.column[corner];
        double weight = corners.weight[corner];
        all += weight * surface->height[cell];
        if (!(surface->depth[cell] > 0)) continue;
        wet += weight * surface->height[cell];
        wet_weight += weight;
    }
    return wet_weight > 0 ? wet / wet_weight : all;
}

static const WaterSolver POOL_SOLVER = {
    .add_splash = pool_add_splash,
    .add_pressure = pool_add_pressure,
    .add_foam = pool_add_foam,
    .add_obstacle = pool_add_obstacle,
    .add_volume = pool_add_volume,
    .step = pool_step,
    .sample = pool_sample,
    .read_back = pool_read_back,
    .free = pool_free,
};
