/* The state of the bodies, and what they move among. */
#pragma once

#include "sim/bodies/hull.h"
#include "sim/core/tick_clock.h"
#include "sim/ground/ground.h"

/* All in the simulation frame. */
typedef struct {
    const Body *settings;
    BodyState state;
    Vector size;   /* of its bounds, which change as a rigid body turns */
    Vector anchor; /* its position, from the centre of those */
    int64_t start_tick;
    int water;        /* the one that it last entered, or NO_INDEX */
    bool airborne;    /* it has been clear of the water since then, so entering makes a splash */
    double surface_y; /* of that water around it, a tick ago */
    Vector wrapped;   /* how far wrapping edges moved it in the last tick */
    HullPressure pressure;
    bool started;    /* it has just entered the scene, or started afresh */
    bool afloat;     /* in a loop: it began floating, and so never starts afresh */
    bool restarted;  /* in a loop: the last tick ended with it starting afresh, */
    BodyState ended; /* from this */
} BodyMotion;

typedef struct {
    const TickClock *clock;
    const Ground *ground;
    BodyMotion *items; /* one for each of the scene's bodies */
} Bodies;

static inline Vector body_center(const BodyMotion *motion, Vector position)
{
    return vector_subtract(position, motion->anchor);
}
static inline bool body_is_free(const BodyMotion *motion) { return motion->settings->path.count == 0; }
