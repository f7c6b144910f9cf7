/* Finds which bodies are near enough to touch. */
#pragma once

#include "sim/rigid_3d/contact/touch.h"

/* Lists all that may touch within `seconds`. After the `count` bodies and props comes one for the ground. */
void touches_find(Touches *touches, RigidBody *bodies, int count, const Ground *ground, double seconds);
