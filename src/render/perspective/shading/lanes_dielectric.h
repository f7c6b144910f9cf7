/* Each pixel has a ray through the air and a ray through the liquid. Where it hits the surface, one is
 * reflected and the other refracted; elsewhere one of them is the primary ray. */
#pragma once

#include "render/lighting/lanes_lights.h"
#include "render/lighting/lanes_medium.h"
#include "render/lighting/optics.h"
#include "render/perspective/geometry/lanes_sea_hit.h"
#include "render/shadows/lanes_lamps.h"

typedef struct {
    Ints mine, on_surface, in_air, in_liquid; /* which lanes have each */
    Vectors position, normal;                 /* on the surface */
    SlopeMoments slope;
    Floats slope_footprint, slope_scale; /* what `slope` was filtered over, and then multiplied by */
    SeaHit sea;                          /* of a sea alone */
    Floats stretch;                      /* how many times longer than wide a pixel lies on the surface */
    Floats wet;                          /* 0 where the water has run dry */
    Floats sunlit;                       /* the fraction of the direct light that reaches the surface */
    Floats fresnel_weight;               /* of the air's ray: F from above, 1 - F from below */
    Rgb from_air, from_liquid, color;
    Ints sees_sky, id;
    Ints is_faint; /* the reflection is, so it takes the objects that the traced rows show */
} DielectricHit;

/* One water's part of a tile. */
typedef struct {
    const PerspectiveFrame *frame;
    const PerspectiveWater *water;
    const Optics *optics;
    const PrimaryRays *primary;
    int count, vectors[TILE_VECTORS]; /* those with a lane of this water's, in shade_rows_order */
    bool any_surface;
    DielectricHit dielectrics[TILE_VECTORS];
    Rays air[TILE_VECTORS], liquid[TILE_VECTORS];
} ShadingJob;

/* Metres by which the light's path down may exceed the view path. */
static const float MAX_EXTRA_DEPTH = 20.0f;

/* The radiance of endless liquid. */
LANES_INLINE Rgb inscatter_along(const ShadingJob *job, const Rays *rays, Floats sunlit)
{
    const Lighting *lighting = &job->frame->lighting;
    Rgb light =
        rgb_add_scaled(rgb_splat(lighting->ambient),
                       direct_light(lighting, rays->origin, vectors_of(0, 0, 1)), inscatter_shade(sunlit));
    return inscatter_toward(job->optics, light, rays->direction.z);
}

/* The radiance that arrives through the liquid from `color`, which lies `distance` along the rays. */
LANES_INLINE Rgb through_medium(const ShadingJob *job, Rgb color, const Rays *rays, Floats distance,
                                Floats sunlit)
{
    Floats depth =
        lanes_positive(lanes_max(level_over(job->water, rays->origin.x, rays->origin.y), rays->origin.z) -
                       (rays->origin.z + rays->direction.z * distance));
    color = through_liquid(job->optics, color, lanes_min(depth, distance + MAX_EXTRA_DEPTH), distance,
                           inscatter_along(job, rays, sunlit));
    const Lamps *lamps = &job->frame->lamps;
    return lamps->count
               ? rgb_add(color, KERNEL(lamps_glow)(lamps, job->water->placement->constants, rays, distance))
               : color;
}

/* Readies a job that has its frame and primary rays for the water of that index. */
void KERNEL(dielectric_split_rays)(ShadingJob *job, int water);
/* The lights' reflections in one vector of hits on a water that is not a sea, seen from the air. */
Rgb KERNEL(surface_highlights)(const ShadingJob *job, int v);
/* Sets each hit's `color`, once its radiance from the air and from the liquid is known. */
void KERNEL(dielectric_shade)(ShadingJob *job);
/* Then adds the shafts of light along the primary rays that start in the liquid. */
void KERNEL(add_primary_shafts)(ShadingJob *job);
