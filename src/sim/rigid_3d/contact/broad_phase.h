/* Finds which bodies are near enough to touch. */
#pragma once

#include "sim/rigid_3d/contact/contact.h"

/* Lists all that may touch within `seconds`. After the `count` bodies and props comes one for the ground. */
void contacts_3d_find(Contacts3d *contacts, RigidBody *bodies, int count, const Ground *ground,
                      double seconds);
