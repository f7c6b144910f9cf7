/* From the particles to the grid, and back. */
#pragma once

#include "water/liquid/state.h"

/* Sorts the particles, finds the active blocks, and sums the particles there; see liquid_splat. */
void liquid_particles_to_grid(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads);
/* Takes up the grid's change of velocity, and moves with it round the colliders. */
void liquid_move_particles(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads);
