/* Starts and moves a rigid body, and keeps its BodyMotion in step. */
#pragma once

#include "sim/rigid_3d/body.h"

void rigid_find_bounds(RigidBody *body);
/* As it starts, or starts afresh. */
void rigid_begin(const Bodies *bodies, RigidBody *body);
/* By its velocity, and by what it is pushed with. */
void rigid_advance(RigidBody *body, double seconds);
/* It may have left its water, or crossed a wrapped edge. */
void rigid_end_tick(const Bodies *bodies, RigidBody *body);
