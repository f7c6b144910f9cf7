/* A rigid body on a path. Its +x turns to lead, about z. */
#pragma once

#include "sim/rigid_3d/body.h"

/* As it starts, or starts afresh. */
void course_begin(const TickClock *clock, RigidBody *body);
/* Sets the velocities that its path decides, for the part of the tick between two fractions of it. */
void course_aim(const TickClock *clock, RigidBody *body, double from, double to);
/* Puts it where its path has it at the end of that part. */
void course_arrive(const TickClock *clock, RigidBody *body, double from, double to);
