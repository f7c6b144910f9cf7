/* The shape of a side-view body of stone. */
#pragma once

#include <stdint.h>

#include "base/memory.h"

enum { STONE_SIDES = 11, STONE_FACETS = 26 };

/* A plane: its unit normal, and its distance from the centre in radii. */
typedef struct {
    float x, y, z, distance;
} StoneFacet;

/* Random planes: the first few chip the outline, and the rest are faces. */
typedef struct {
    StoneFacet facets[STONE_FACETS];
} Stone;

const Stone *stone_cut(uint32_t seed, Arena *arena);
