/* What a bather does to the water: a wake, rings and foam at the hands and feet, and spray. */
#pragma once

#include "sim/crowd/bather.h"
#include "sim/world.h"

/* For one tick. */
void strokes_act(World *world, const Venue *venue, const Bather *bather);
/* The kicks of the next `seconds`. */
void strokes_kick(const Venue *venue, const Bather *bather, double seconds);
