/* The two projections: of the velocity, so that the liquid is incompressible, and of the density, so that its
 * particles stay evenly spread. */
#pragma once

#include "water/liquid/state.h"

/* Builds the equations of the wet cells, and sets `slope` and `sealed`. */
void liquid_build_system(Liquid *liquid, ThreadPool *threads);
/* Solves for the pressure and applies it to `velocity`, and to the colliders that it can push. Cells in which
 * a solid would pull are wet no more. It may be called again after a further force. It uses `scratch`. */
void liquid_project_velocity(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads);
/* J·pressure: its impulse on the mover along x and y, and in turning. */
void liquid_impulse_on(const Liquid *liquid, const Mover *mover, const float *pressure, double impulse[3]);
/* Solves for `push`, which moves particles and leaves their velocities (Kugelstadt and others 2019). */
void liquid_project_density(Liquid *liquid, ThreadPool *threads);
