/* How much of the wind's sea each cell has: it dies down toward land, and its shift toward walls too. */
#pragma once

#include "scene/scene.h"

typedef struct {
    /* Each is from 0 to 1, or NULL where it would be 1 all over. */
    const float *height, *shift;
    double area; /* m², with each cell weighed by its share of the energy */
} Shelter;

Shelter shelter_create(const Water *water, double significant_height, Arena *arena);
