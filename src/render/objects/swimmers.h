/* A swimmer as a jointed figure of capsules, which near by are the bones of a smooth skin. */
#pragma once

#include "render/objects/primitives.h"

/* `pixels` is how long the swimmer is on the picture, which decides how many limbs are worth drawing. */
void swimmer_add(Primitives *primitives, const SwimmerPose *swimmer, double pixels);
