/* A rigid body acting on the water that it moves through. */
#pragma once

#include "sim/rigid_3d/body.h"

/* Each station of its hull makes the wake of its own wet part, after the body has gone `travel` in a tick. */
void rigid_make_wake(const Bodies *bodies, RigidBody *body, Vector travel);
