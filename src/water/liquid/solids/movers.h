/* The colliders that move: keyframed solids and rigid bodies. */
#pragma once

#include "water/liquid/state.h"

/* Takes the last substep's movers off the grid, and cuts these into its active blocks. */
void movers_place(Liquid *liquid, const NearColliders *colliders);
/* The speed, in cells a second, of the fastest point of any that may reach the grid within `seconds`. */
double movers_top_speed(const Liquid *liquid, const NearColliders *colliders, double seconds);
