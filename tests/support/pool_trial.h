/* A scene of one pool whose bed and starting state are functions of place, run without friction. */
#pragma once

#include "support/simulation.h"

#define TRIAL_GRAVITY 9.81

typedef double (*Formula)(double x, double y);

/* Members left zero mean walls, 60 ticks a second, a bed at z = 0 and water at rest. */
typedef enum { MODEL_SHALLOW, MODEL_PIPES } Model;

typedef struct {
    Model model;
    int columns, rows;
    double cell_size, level, tick_rate;
    Edge edges[SIDE_COUNT];
    Formula bed, height, flow_x, flow_y;
    const char *machines;     /* the scene's wave_machines, as JSON */
    const char *overrides[4]; /* of the scene, whose pool is water.0 */
} PoolSetup;

typedef struct {
    PoolSetup setup;
    int cells;
    Surface surface; /* as of the last pool_trial_run */
    Simulation simulation;
    int tick;
} PoolTrial;

PoolTrial *pool_trial_begin(PoolSetup setup);
/* Runs `ticks` further. */
void pool_trial_run(PoolTrial *trial, int ticks);
void pool_trial_end(PoolTrial *trial);

/* The centre of a cell, counted row by row. */
static inline double pool_trial_x(const PoolTrial *trial, int cell)
{
    return (cell % trial->setup.columns + 0.5) * trial->setup.cell_size;
}

static inline double pool_trial_y(const PoolTrial *trial, int cell)
{
    int row = cell / trial->setup.columns;
    return (row + 0.5) * trial->setup.cell_size;
}
