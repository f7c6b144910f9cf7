/* One grid of a pool with all that goes with it. A pool is one basin, or two if it has a layer. */
#pragma once

#include "sim/flat/rebounds.h"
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
/* The largest |height| of a wet cell; infinite if any height is not finite. */
float basin_peak(const Basin *basin, ThreadPool *threads);
/* Volume, energy and peak, with no arrays. */
Surface basin_measure(const Basin *basin);
/* Fills the arrays that `surface` has. */
void basin_publish(const Basin *basin, const Surface *surface);
