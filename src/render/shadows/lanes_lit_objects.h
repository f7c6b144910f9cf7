/* Objects in shadow and in lamplight, for both 3D views. */
#pragma once

#include "render/shadows/lanes_lamps.h"

/* What lies round the points of an object that rays hit. */
typedef struct {
    Vectors position;
    Floats footprint;
    Floats depth;     /* of the water over them; 0 in the air */
    Floats above;     /* metres over the water that they stand in; far from 0 if there is none */
    Floats clearance; /* metres over the ground */
    Floats sunlit;    /* by caustics and walls */
} Surroundings;

#define FAR_FROM_IT 1e6f /* metres */

/* The premultiplied radiance. */
Rgb KERNEL(objects_radiance)(const Shadows *shadows, const Lamps *lamps, const PrimitiveHits *hits,
                             const Vectors *direction, const Surroundings *around);
