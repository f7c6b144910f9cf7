/* One grid of a pool, with all of its arrays. These functions are the only way to them, so the arrays may
 * live on any backend. */
#pragma once

#include "water/pool/swe/scheme.h"
#include "water/solver.h"

typedef struct PoolGrid PoolGrid;

/* In the state that `settings` begins with. */
PoolGrid *pool_grid_create(const Water *settings, const SweScheme *scheme, double gravity, Backend *backend);
/* The bytes of a device's memory that the arrays of such a grid take. `factor` is 1, or the layer's. */
size_t pool_grid_array_bytes(const Water *settings, int factor, const SweScheme *scheme);
/* NULL is allowed. */
void pool_grid_free(PoolGrid *grid);

/* It digs that share of the crater. */
void pool_grid_add_splash(PoolGrid *grid, const SplashImpulse *impulse, double share, double tick_seconds);
void pool_grid_add_pressure(PoolGrid *grid, const PressureSource *source);
void pool_grid_add_obstacle(PoolGrid *grid, const Obstacle *obstacle);
void pool_grid_add_foam(PoolGrid *grid, const FoamSource *source);
void pool_grid_add_volume(PoolGrid *grid, const VolumeSource *source);
/* The machine eases in from the time `start`. */
void pool_grid_add_machine(PoolGrid *grid, const WaveMachine *machine, double start);
/* Adds or takes the water that brings every machine up to `time`. */
void pool_grid_run_machines(PoolGrid *grid, double time);

/* With less than all detail, foam and wetness are not kept up. */
SolveOutcome pool_grid_step(PoolGrid *grid, double seconds, SurfaceDetail detail);

/* Bilinear between the wet cells around a position. */
WaterSample pool_grid_sample(const PoolGrid *grid, double x, double y);
/* Whether the cell that holds a position has water in it. */
bool pool_grid_is_wet(const PoolGrid *grid, double x, double y);
/* The largest |height| of a wet cell; infinite if any height is not finite. */
float pool_grid_peak(const PoolGrid *grid);

Surface pool_grid_read_back(const PoolGrid *pool, SurfaceDetail detail, Arena *arena);
