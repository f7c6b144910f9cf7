/* Applies a moving pressure and drag source to the velocities of a grid. */
#pragma once

#include "water/pool/swe/tile_cache.h"
#include "water/solver.h"

/* With w = (1 - r^2 / radius^2)^2, each face gains -g * head * dt * dw/dx, and is drawn toward the source's
 * velocity by backward Euler: w * k dt / (1 + k dt) of the difference, for a drag rate k. */
void pressure_apply(const SweState *flow, TileCache *cache, const Water *settings,
                    const PressureSource *source);
