/* Keeps particles out of the movers. */
#pragma once

#include "water/liquid/state.h"

/* Cuts short each particle's move from where it is to where `spare` has it. The colliders stand where the
 * substep ends, and the particles are sorted as they were when the movers were placed. */
void movers_stop_particles(const Liquid *liquid, const NearColliders *colliders, ThreadPool *threads);
