/* A splash in the making: what hits which water, and what it throws up. */
#pragma once

#include "base/math/random.h"
#include "scene/over_life.h"
#include "water/solver.h"

typedef struct {
    int water;
    SplashImpulse impulse; /* before scaling */
    double scale, flare;
    Droplets droplets;
    int over_life_id; /* its own, or 0 */
    bool solid;       /* a body fills the middle, so the spray leaves from its sides */
    bool plugged;     /* that body is too light or too tall to go under, so no jet can rise */
    RandomKey key;
} SplashEvent;

/* Without ramps of its own, it has those of the emitter whose look it copies. */
static inline int splash_over_life_id(const Scene *scene, const SplashEvent *event)
{
    return event->over_life_id ? event->over_life_id
                               : over_life_id_of_emitter(scene, event->droplets.emitter.index);
}

/* Until a droplet that rises at this speed is back at the same height; 0 if it never is. */
static inline double ticks_in_air(const Scene *scene, double rising)
{
    return scene->gravity > 0 ? 2 * rising / scene->gravity * scene->tick_rate : 0;
}

/* The `material_id` of its droplets. */
static inline int splash_material_id(const SplashEvent *event)
{
    return event->droplets.emitter.index != NO_INDEX ? event->droplets.emitter.index
                                                     : MATERIAL_SPRAY - event->water;
}
