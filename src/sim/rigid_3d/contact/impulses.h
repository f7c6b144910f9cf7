/* The contact solver in 3D. Like the side view's it uses sequential impulses, with warm starting, speculative
 * contacts, and split impulses for overlap. */
#pragma once

#include "sim/rigid_3d/contact/contact.h"

/* Finds the velocities that take no point past its contact, and those in `pushed` that lessen overlap. */
void impulses_solve(Contacts3d *contacts, double seconds);
/* Once the bodies have moved: those that struck faster than `least_speed` rebound. */
void impulses_bounce(Contacts3d *contacts, double least_speed);
