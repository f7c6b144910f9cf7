/* What a PoolGrid holds. */
#pragma once

#include "water/common/rebounds.h"
#include "water/pool/forcing/wave_machine.h"
#include "water/pool/pool_grid.h"
#include "water/pool/tracers/foam.h"
#include "water/pool/tracers/wetness.h"

struct PoolGrid {
    const Water *settings;
    Backend *backend;
    TileCache *cache;
    SweState flow;
    const SweScheme *scheme;
    void *workspace; /* the scheme's */
    Foam foam;
    Wetness wetness; /* a layer has none */
    RowSums rises, energies;
    Crater crater;
    Rebounds rebounds;
    WavePump *pumps;
    size_t pump_count, pump_capacity;
    double unpoured;       /* see pour_apply */
    double resting_depths; /* summed over the cells */
    Arena arena;
};

/* Up from `level`, or WALL_HEIGHT. Cells are counted row by row. */
float pool_bed_at(const Water *settings, size_t cell);

/* It takes over `owned`, which may hold the settings. */
PoolGrid *pool_grid_allocate(const Water *settings, const SweScheme *scheme, double gravity, Backend *backend,
                             Arena owned);

/* Volume, energy and peak, with no channels. docs/physics.md defines them. */
Surface pool_grid_measure(const PoolGrid *grid);
/* Brings the host's arrays up to date: the heights, and with all detail the velocities and foam. */
void pool_grid_fetch(const PoolGrid *grid, SurfaceDetail detail);
/* Gives a surface that has its size the channels of that detail, but for wetness. */
void pool_surface_allocate(Surface *surface, SurfaceDetail detail, Arena *arena);
