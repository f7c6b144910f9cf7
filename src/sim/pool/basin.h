/* One grid of a pool with all that goes with it. A pool is one basin, or two if it has a layer. */
#pragma once

#include "sim/flat/rebounds.h"
#include "sim/pool/basin_kernel.h"
#include "sim/pool/foam.h"

typedef struct {
    const Water *settings;
    Flow flow;
    const Solver *solver;
    void *work;
    Foam foam;
    Crater crater;
    Rebounds rebounds;
    double resting_depths; /* summed over the cells */
} Basin;

/* In the state that `settings` begins with. */
Basin *basin_create(const Water *settings, double gravity, Arena *arena);
void basin_free(Basin *basin);

void basin_splash(Basin *basin, const Impact *impact, double seconds_per_tick);
SolveOutcome basin_step(Basin *basin, double seconds, ThreadPool *threads);

/* Whether the cell that holds a place has water in it. */
bool basin_is_wet(const Basin *basin, double x, double y);
/* Volume, energy and peak, with no arrays. */
Surface basin_measure(const Basin *basin);
