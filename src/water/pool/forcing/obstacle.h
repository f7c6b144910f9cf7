/* Holds the flow within a solid thing to its velocity (Brinkman penalisation). */
#pragma once

#include "water/pool/swe/tile_cache.h"
#include "water/solver.h"

/* Where it fills a share s of the depth, the water loses the head of a sudden expansion, (s / (1 − s))²·u² /
 * 2g, over a few cells. It changes velocities alone, so the volume holds. */
void obstacle_apply(const SweState *flow, TileCache *cache, const Water *settings, const Obstacle *obstacle);
