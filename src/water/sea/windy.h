/* A water with the wind's sea on it. The sea is linear, so it is simply added to the waves of another solver,
 * which go with the water as the sea shifts it. */
#pragma once

#include "water/sea/whitecaps.h"
#include "water/solver.h"

/* Takes over `calm`, a water with flow. Without wind that is returned as it is. */
WaterState *windy_create(const Scene *scene, WaterState *calm, double surface_tension, WhitecapSettings foam);
