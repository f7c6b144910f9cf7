/* Traces a tile's worth of ray cones. */
#pragma once

#include "render/objects/primitives.h"

typedef struct {
    Vector origin, direction;
    double width, spread, limit;
} ProbeRay;

typedef struct {
    float coverage, distance, red, normal[3];
    float occluded;
} ProbeHit;

/* Both arrays have TILE_PIXELS items. They go through objects_intersect_tile, or else a vector at a time. */
KERNEL_DECLARE(void, ray_probe,
               (const Primitives *primitives, const ProbeRay *rays, bool as_tile, ProbeHit *hits));
