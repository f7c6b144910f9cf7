/* What the solver of a water made of particles has besides a WaterSolver's own. The world cuts a tick into
 * equal substeps. In each it calls `project`, then solves the contacts and moves the colliders, and then
 * calls `advect`. The WaterSolver's `step` ends the tick. */
#pragma once

#include "scene/shapes/collider.h"
#include "water/solver.h"

/* A droplet that joins the liquid. */
typedef struct {
    Vector position, velocity;
    double volume; /* 0 if it adds none */
    double mass;   /* as an area of liquid: with this it pushes what it lands in */
} DropSource;

typedef struct {
    float fraction; /* of the space round the point that is liquid: above a half under the surface */
    float velocity_x, velocity_y;
} LiquidSample;

/* The colliders that may meet one liquid. */
typedef struct {
    Collider *all;
    int *indices; /* rising */
    int count;
} NearColliders;

static inline const Collider *near_collider(const NearColliders *colliders, int i)
{
    return &colliders->all[colliders->indices[i]];
}

struct LiquidSolver {
    /* No collider outside this has any effect on it. */
    Rect (*bounds)(const WaterState *water);
    void (*add_drop)(WaterState *water, const DropSource *drop);
    /* Fills the liquid's regions round the colliders. It is called once, before all else, and alone is
     * given the still ones. */
    void (*fill)(WaterState *water, const NearColliders *colliders);
    /* How many substeps the next tick needs. */
    int (*substeps)(const WaterState *water, const NearColliders *colliders);
    /* Applies the forces and the pressure, which also changes the velocities of the colliders that it can
     * push. Their own gravity must already be in those. */
    void (*project)(WaterState *water, const NearColliders *colliders, double seconds, ThreadPool *threads);
    /* Moves the particles, and keeps them out of the colliders, which now stand where the substep ends. */
    void (*advect)(WaterState *water, const NearColliders *colliders, double seconds, ThreadPool *threads);
    /* These two go round a tick. The second reads back, with the particles in the order that they had at the
     * first, and then the new ones. Those that have gone have an x of NaN. */
    void (*begin_tracking)(WaterState *water);
    Surface (*end_tracking)(WaterState *water, Arena *arena);
    /* Any number of threads may sample at once. */
    LiquidSample (*sample)(const WaterState *water, double x, double y);
};
