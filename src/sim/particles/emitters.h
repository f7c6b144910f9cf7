/* Sources of particles. */
#pragma once

#include "sim/world.h"

void emitters_schedule(World *world);
/* Launches this tick's particles. */
void emitters_act(World *world);
