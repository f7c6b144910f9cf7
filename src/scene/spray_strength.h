/* How much spray an impact throws, for both the scene's limits and the simulation. */
#pragma once

#include "base/maths.h"
#include "scene/scene.h"

/* Speed in pixels a second x mass / 60. */
static inline double spray_strength(const Scene *scene, double speed, double mass)
{
    return snap_count(speed * scene->pixels_per_unit * mass / 60);
}

static inline int64_t spray_droplet_count(double strength)
{
    enum { LEAST_STRENGTH = 60, STRENGTH_PER_DROPLET = 8 };
    return strength > LEAST_STRENGTH ? ceil_count(strength / STRENGTH_PER_DROPLET) : 0;
}
