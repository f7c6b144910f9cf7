/* The contact solver in 3D. Like the side view's it uses sequential impulses, with warm starting, speculative
 * contacts, and split impulses for overlap. */
#pragma once

#include "sim/rigid_3d/contact/touch.h"

/* Finds the velocities that take no point past its contact, and those in `pushed` that lessen overlap. */
void impulses_solve(Touches *touches, double seconds);
/* Once the bodies have moved: those that struck faster than `least_speed` rebound. */
void impulses_bounce(Touches *touches, double least_speed);
