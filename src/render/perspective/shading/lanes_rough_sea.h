/* Shading a sea, whose waves and ripples reach far below a pixel. */
#pragma once

#include "render/perspective/shading/lanes_dielectric.h"

/* The mean normal of the facets that a ray can see, from the air or from `below`. */
Vectors KERNEL(sea_visible_normal)(const PerspectiveWater *water, const SeaHit *sea, const Vectors *direction,
                                   Ints below);

enum { SEA_LOBE_SAMPLES = 4 };

/* The way that the job's vector `v` looks for objects in the air: one sample of the sea's reflection lobe. */
Vectors KERNEL(sea_lobe_direction)(const ShadingJob *job, int v, Ints sample);
/* The radiance that leaves the sea into the air at the job's vector `v`, without foam. */
Rgb KERNEL(sea_radiance)(const ShadingJob *job, int v);
/* Lays whitecaps and the foam of wakes over `color`. `light` is the foam's irradiance. */
Rgb KERNEL(sea_add_foam)(const ShadingJob *job, const DielectricHit *hit, Rgb color, Rgb light);
