#include "water/sea/windy.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "scene/timing.h"
#include "water/common/cells.h"
#include "water/common/rows.h"
#include "water/sea/windy_kernel.h"

typedef struct {
    WaterState water;
    WaterState *calm;
    const Scene *scene;
    SeaSettings settings;
    WhitecapSettings foam;
    const Sea *sea;
    Shelter shelter;
    Whitecaps *whitecaps; /* made for the first picture */
    bool whitecaps_created;
    int64_t tick;
    /* The sea at that tick is worked out only once something samples it. */
    SeaCells cells;
    atomic_bool is_current, was_sampled;
    pthread_mutex_t lock;
    Arena arena;
} Windy;

static float *cells_allocate(const Water *water, Arena *arena)
{
    return arena_adopt(arena, memory_allocate(cells_count(water), sizeof(float)));
}

static SeaCells sea_cells_create(const Water *water, Arena *arena)
{
    SeaCells cells = {.height = cells_allocate(water, arena), .potential = cells_allocate(water, arena)};
    if (water->choppiness == 0) return cells;
    cells.shift_x = cells_allocate(water, arena);
    cells.shift_y = cells_allocate(water, arena);
    return cells;
}

static void sea_cells_fill(const Windy *windy, SeaCells cells, double time, ThreadPool *threads)
{
    const Water *settings = windy->water.settings;
    sea_evaluate(windy->sea, (SeaField){SEA_HEIGHT, time, cells.height},
                 (SeaField){SEA_POTENTIAL, time, cells.potential}, threads);
    if (cells.shift_x)
        sea_evaluate(windy->sea, (SeaField){SEA_SHIFT_X, time, cells.shift_x},
                     (SeaField){SEA_SHIFT_Y, time, cells.shift_y}, threads);
    if (windy->shelter.shift)
        rows_for_each(settings->columns, settings->rows, KERNEL_PICK(sea_shelter_row),
                      &(SeaRows){.water = settings, .cells = cells, .shelter = windy->shelter}, threads);
}

static void make_current(Windy *windy, ThreadPool *threads)
{
    if (!windy->cells.height) windy->cells = sea_cells_create(windy->water.settings, &windy->arena);
    sea_cells_fill(windy, windy->cells, (double)windy->tick / windy->scene->tick_rate, threads);
    atomic_store(&windy->is_current, true);
}

/* Moves a position to where the water that is there now would rest. */
static const SeaCells *cells_under(const WaterState *water, double *x, double *y)
{
    Windy *windy = (Windy *)water;
    if (!atomic_load(&windy->was_sampled)) atomic_store(&windy->was_sampled, true);
    if (!atomic_load(&windy->is_current)) {
        pthread_mutex_lock(&windy->lock);
        if (!atomic_load(&windy->is_current)) make_current(windy, NULL);
        pthread_mutex_unlock(&windy->lock);
    }
    cells_undo_shift(water->settings, windy->cells.shift_x, windy->cells.shift_y, x, y);
    return &windy->cells;
}

static WaterSample windy_sample(const WaterState *water, double x, double y)
{
    const Windy *windy = (const Windy *)water;
    const Water *settings = water->settings;
    const SeaCells *cells = cells_under(water, &x, &y);
    WaterSample sample = water_sample(windy->calm, x, y);
    if (sample.depth <= 0) return sample;
    CellCorners corners = cells_corners(cells_along_x(settings), cells_along_y(settings), x, y);
    float rise = 0;
    for (int i = 0; i < CELL_CORNERS; i++) {
        SeaFlow flow =
            sea_flow_at(settings, cells->potential, windy->shelter.shift, corners.column[i], corners.row[i]);
        rise += corners.weight[i] *
                cells->height[(ptrdiff_t)corners.row[i] * settings->columns + corners.column[i]];
        sample.flow_x += corners.weight[i] * flow.x;
        sample.flow_y += corners.weight[i] * flow.y;
    }
    rise = max_float(rise, -sample.depth);
    sample.height += rise;
    sample.depth += rise;
    return sample;
}

/* The calm water, told what is wanted of it. The sea is added to its heights, so it must have them. */
static WaterState *calm_of(const WaterState *water)
{
    WaterState *calm = ((const Windy *)water)->calm;
    calm->detail = water->detail == DETAIL_FIGURES ? DETAIL_HEIGHT_AND_DEPTH : water->detail;
    return calm;
}

static void report_calm(Windy *windy)
{
    windy->water.peak = windy->calm->peak + (float)(SEA_HIGHEST_CREST * sea_deviations(windy->sea).height);
    windy->water.error = windy->calm->error;
    windy->water.through_floor = windy->calm->through_floor;
}

static void windy_add_splash(WaterState *water, const SplashImpulse *impulse)
{
    SplashImpulse moved = *impulse;
    cells_under(water, &moved.x, &moved.y);
    WaterState *calm = calm_of(water);
    calm->solver->add_splash(calm, &moved);
}

static void windy_add_pressure(WaterState *water, const PressureSource *source)
{
    PressureSource moved = *source;
    cells_under(water, &moved.x, &moved.y);
    WaterState *calm = calm_of(water);
    calm->solver->add_pressure(calm, &moved);
}

static void windy_add_foam(WaterState *water, const FoamSource *source)
{
    FoamSource moved = *source;
    cells_under(water, &moved.x, &moved.y);
    WaterState *calm = calm_of(water);
    calm->solver->add_foam(calm, &moved);
}

/* A sea that was sampled in one tick is likely to be in the next, and here all the threads can work on it. */
static void windy_step(WaterState *water, ThreadPool *threads)
{
    Windy *windy = (Windy *)water;
    WaterState *calm = calm_of(water);
    calm->solver->step(calm, threads);
    report_calm(windy);
    windy->tick++;
    atomic_store(&windy->is_current, false);
    if (atomic_exchange(&windy->was_sampled, false)) make_current(windy, threads);
}

static Surface windy_read_back(const WaterState *water, Arena *arena)
{
    const WaterState *calm = calm_of(water);
    return calm->solver->read_back(calm, arena);
}

static void windy_finish_surface(WaterState *water, double time, Surface *surface, ThreadPool *threads,
                                 Arena *arena)
{
    Windy *windy = (Windy *)water;
    const Water *settings = water->settings;
    SeaCells cells = sea_cells_create(settings, arena);
    sea_cells_fill(windy, cells, time, threads);
    rows_for_each(settings->columns, settings->rows, KERNEL_PICK(sea_add_row),
                  &(SeaRows){settings, cells, windy->shelter, surface}, threads);
    surface->sea_height = cells.height;
    surface->shift_x = cells.shift_x;
    surface->shift_y = cells.shift_y;
    double deviation = sea_deviations(windy->sea).height;
    surface->energy += windy->settings.gravity * deviation * deviation * windy->shelter.area;
    if (!surface->foam) return;
    if (!windy->whitecaps_created)
        windy->whitecaps = whitecaps_create(&windy->settings, windy->foam, threads, &windy->arena);
    windy->whitecaps_created = true;
    if (!windy->whitecaps) return;
    surface->whitecaps = cells_allocate(settings, arena);
    whitecaps_add(windy->whitecaps, time, windy->shelter.shift, surface, threads);
}

static void windy_free(WaterState *water)
{
    Windy *windy = (Windy *)water;
    windy->calm->solver->free(windy->calm);
    pthread_mutex_destroy(&windy->lock);
    arena_free(&windy->arena);
    free(windy);
}

static const WaterSolver WINDY_SOLVER = {
    .add_splash = windy_add_splash,
    .add_pressure = windy_add_pressure,
    .add_foam = windy_add_foam,
    .step = windy_step,
    .sample = windy_sample,
    .read_back = windy_read_back,
    .finish_surface = windy_finish_surface,
    .free = windy_free,
};

WaterState *windy_create(const Scene *scene, WaterState *calm, double surface_tension, WhitecapSettings foam)
{
    const Water *settings = calm->settings;
    if (!(settings->wind.speed > 0 && scene->gravity > 0)) return calm;
    Windy *windy = NEW(Windy);
    windy->water = (WaterState){.solver = &WINDY_SOLVER, .settings = settings};
    windy->calm = calm;
    windy->scene = scene;
    windy->foam = foam;
    windy->tick = scene_first_tick(scene);
    windy->settings = sea_settings(scene, settings);
    windy->settings.surface_tension = surface_tension;
    windy->sea = sea_create(&windy->settings, NULL, &windy->arena);
    windy->shelter = shelter_create(settings, 4 * sea_deviations(windy->sea).height, &windy->arena);
    pthread_mutex_init(&windy->lock, NULL);
    report_calm(windy);
    return &windy->water;
}
