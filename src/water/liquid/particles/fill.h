#pragma once

#include "water/liquid/state.h"

/* Puts particles at rest in the water's `fill`, round the colliders. The still solids must be built. */
void liquid_fill_regions(Liquid *liquid, const NearColliders *colliders);
