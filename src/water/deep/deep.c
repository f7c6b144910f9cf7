#include "water/deep/deep.h"

#include <stdlib.h>

#include "water/common/resting.h"
#include "water/deep/foam_kernel.h"
#include "water/deep/settings.h"
#include "water/deep/state.h"
#include "water/deep/surface.h"
#include "water/dispersion/patch.h"
#include "water/pool/pool.h"

static const double SMALLEST_FOAM = 1.5;  /* cells of radius */
static const double FOAM_THINNING = 0.01; /* lost outright in each lifetime, so that it ends at zero */

static const WaterSolver DEEP_SOLVER;

Dispersion deep_dispersion(const Scene *scene, const Water *settings)
{
    return (Dispersion){scene->gravity, resting_mean_depth(settings),
                        deep_settings(settings)->surface_tension};
}

WaterState *deep_create(const Scene *scene, const Water *settings)
{
    Deep *deep = NEW(Deep);
    deep->water = (WaterState){.solver = &DEEP_SOLVER, .settings = settings};
    deep->seconds = 1 / scene->tick_rate;
    deep->resting_volume = resting_volume(settings);
    deep->has_land = settings->shore || !(settings->level - settings->bed.highest > DRY_DEPTH);
    deep->walls = walls_of_props(scene, settings, &deep->arena);
    const bool *walls = deep->walls.cells;
    bool *land = deep->has_land || walls ? NEW_ARRAY(bool, cells_count(settings)) : NULL;
    for (size_t cell = 0; land && cell < cells_count(settings); cell++)
        land[cell] = resting_depth(settings, cell) == 0 || (walls && walls[cell]);
    deep->waves =
        wave_field_create(&(WaveFieldSetup){settings, deep_dispersion(scene, settings),
                                            deep_settings(settings)->pool.friction, deep->seconds, land});
    free(land);
    wave_field_start(deep->waves, &settings->initial.height);
    deep->water.peak = deep->waves->peak;
    return &deep->water;
}

static void deep_free(WaterState *water)
{
    wave_field_free(((Deep *)water)->waves);
    arena_free(&((Deep *)water)->arena);
    free(water);
}

static void deep_add_foam(WaterState *water, const FoamSource *source)
{
    Deep *deep = (Deep *)water;
    double amount = source->amount * deep_settings(water->settings)->pool.foam_amount;
    if (water->detail != DETAIL_ALL || !(amount > 0)) return;
    if (!deep->foam) deep->foam = ARENA_ARRAY(&deep->arena, float, cells_count(water->settings));
    patch_add(deep->waves, (Patch){source->x, source->y, source->radius, amount, SMALLEST_FOAM, 1},
              deep->foam, water->settings->columns);
    deep->foamy = true;
}

static void deep_add_pressure(WaterState *water, const PressureSource *source)
{
    wave_field_add_pressure(((Deep *)water)->waves, source);
}

static void deep_add_splash(WaterState *water, const SplashImpulse *impulse)
{
    wave_field_add_splash(((Deep *)water)->waves, impulse, 1);
    FoamSource foam = crater_foam(impulse);
    deep_add_foam(water, &foam);
}

static void deep_step(WaterState *water, ThreadPool *threads)
{
    Deep *deep = (Deep *)water;
    const Water *settings = water->settings;
    const WaveField *waves = deep->waves;
    wave_field_step(deep->waves, threads);
    water->peak = waves->peak;
    for (int row = 0; row < settings->rows; row++)
        water_check_floor(water, waves->height + row * waves->stride, (size_t)settings->columns,
                          max_double(settings->level - settings->bed.lowest, 0));
    if (!deep->foamy) return;
    double lives = min_double(deep->seconds / deep_settings(settings)->pool.foam_life, 100);
    deep->foamy = KERNEL_PICK(deep_foam_fade)(deep->foam, cells_count(settings), (float)portable_exp(-lives),
                                              (float)(FOAM_THINNING * lives));
}

double deep_probe(const Water *settings, const Surface *surface, double x, double y)
{
    return surface->depth ? pool_probe(settings, surface, x, y)
                          : cells_sample(settings, surface->height, x, y);
}

static const WaterSolver DEEP_SOLVER = {
    .add_splash = deep_add_splash,
    .add_pressure = deep_add_pressure,
    .add_foam = deep_add_foam,
    .step = deep_step,
    .sample = deep_sample,
    .read_back = deep_read_back,
    .free = deep_free,
};
