/* The spray of a hull under way. */
#pragma once

#include "sim/particles/particles.h"
#include "sim/rigid_3d/body.h"

/* For the tick that has just moved it. Each part of its waterline that drives into the water throws droplets.
 */
void rigid_throw_spray(const Bodies *bodies, const RigidBody *body, ParticleSystem *system);
