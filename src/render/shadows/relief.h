/* The shadows and ambient occlusion of an uneven bed. Neither it nor a sun moves, so a scene needs them once.
 */
#pragma once

#include "render/lighting/lighting.h"
#include "render/water/water_constants.h"

/* The tangent of half the angle that a light spans. For the look, it is five times the sun's. */
#define PENUMBRA_SLOPE 0.025f

/* Each array has a value for each cell of the bed, or is NULL if it would darken nothing. */
typedef struct {
    CellField cells;       /* the layout; no values if the bed darkens nothing */
    const float *sunlit;   /* how far the bed is outside the shadow, in half penumbras */
    const float *openness; /* the fraction of the sky that the bed sees */
    /* In the air: the z of the shadow's edge, and half the height of its penumbra. */
    const float *edge, *penumbra;
    float highest_edge;
} Relief;

/* One for each water. Only a sun casts these shadows. No bed is taken to rise above `ceiling`. */
const Relief *reliefs_create(const WaterSet *waters, const LightState *key, float ceiling, Arena *arena);
