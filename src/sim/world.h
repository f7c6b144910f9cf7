/* All that changes as a scene runs. The world owns the parts, steps them in order and passes events between
 * them. */
#pragma once

#include "base/diagnostics.h"
#include "sim/bodies/bodies.h"
#include "sim/core/schedule.h"
#include "sim/crowd/crowds.h"
#include "sim/liquid_set.h"
#include "sim/rigid/rigid_bodies.h"
#include "sim/rigid_3d/rigid_3d.h"
#include "sim/splashes/impacts.h"

typedef struct {
    const Scene *scene;
    ThreadPool *threads;
    TickClock clock;
    WaterState **waters;
    LiquidSet liquids;
    Ground ground;
    ParticleSystem particles;
    Bodies bodies;
    RigidBodies rigid;
    Rigid3d *rigid_3d;
    Crowds crowds;
    Schedule splashes, emitters;
    ImpactLog impacts;
    bool warned_of_floor;
} World;

World *world_create(const Scene *scene, ThreadPool *threads);
void world_free(World *world);

/* These fail with the reason in `diagnostics`, after which the world is fit only to be freed. */
bool world_step(World *world, Diagnostics *diagnostics);
/* NULL if a water could not be read back from its device. */
Snapshot *world_snapshot(const World *world, Diagnostics *diagnostics);

/* These two make a step, and give the state after it in the form that blends with the one before it: with the
 * same particles, and with no body moved across a wrapping edge. The second completes the snapshot that the
 * first begins, or frees it. Both return NULL on failure. */
Snapshot *world_step_for_blend(World *world, Diagnostics *diagnostics);
Snapshot *world_finish_for_blend(const World *world, Snapshot *snapshot, Diagnostics *diagnostics);
/* Adds the wind's sea, which no snapshot above has: it is exact at any time, so it is never blended. */
void world_finish_surfaces(const World *world, double time, Snapshot *snapshot);
