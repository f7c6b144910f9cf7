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

LANES_INLINE Receiver object_receiver(const PrimitiveHits *hits, const Surroundings *around)
{
    return (Receiver){ON_OBJECT,     hits->albedo.alpha > 0.0f, around->position, hits->normal,
                      around->depth, around->footprint};
}

/* The premultiplied radiance. */
Rgb KERNEL(objects_radiance)(const Shadows *shadows, const Lamps *lamps, const PrimitiveHits *hits,
                             const Vectors *direction, const Surroundings *around);
/* The same, where the shade of object_receiver is known. */
Rgb KERNEL(objects_radiance_in)(const Lighting *lighting, const Lamps *lamps, const PrimitiveHits *hits,
                                const Vectors *direction, const Surroundings *around, const Shade *shade);
