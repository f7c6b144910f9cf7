/* Flat water whose waves disperse, with foam. */
#pragma once

#include "water/common/dispersion.h"
#include "water/solver.h"

WaterState *deep_create(const Scene *scene, const Water *settings);
double deep_probe(const Water *settings, const Surface *surface, double x, double y);
/* With the mean depth of the cells that hold water. */
Dispersion deep_dispersion(const Scene *scene, const Water *settings);
