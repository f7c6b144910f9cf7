/* What a valley adds to its slope: banks and boulders. */
#pragma once

#include "base/math/random.h"
#include "scene/water.h"

/* `u` and `v` run from 0 to 1 across the rect. `warp` is the roughness's noise there. */
double valley_bank_height(const MapShape *shape, Rect rect, double u, double v, double warp);
/* Raises a value for each of the water's cells. */
void valley_add_rocks(const MapShape *shape, const Water *water, RandomKey key, float *values);
/* For each of `factor`² parts of a cell, about the metres by which it lies within a boulder; below zero
 * outside. Release with free(). */
float *valley_rock_outlines(const MapShape *shape, const Water *water, RandomKey key, int factor);
