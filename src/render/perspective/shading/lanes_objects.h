/* The objects that a tile's rays find: directly, in the water's reflection, and through its surface. */
#pragma once

#include "render/perspective/shading/lanes_dielectric.h"
#include "render/shadows/lanes_shade_rows.h"

/* For the job's vector `v`, and not premultiplied. `entering` rays have just come in through the surface.
 * Without `shades`, no shadow falls on the objects. */
Rgb KERNEL(primitive_color)(const ShadingJob *job, const Rays *rays, const PrimitiveHits *hits,
                            Ints in_liquid, bool entering, ShadeRows *shades, int v);
/* The rays start on the surface, so nothing in front of it is refracted. False if they miss. */
bool KERNEL(trace_primitives)(const ShadingJob *job, const Rays *rays, PrimitiveHits *hits);
/* Lays what the liquid's rays hit over each `from_liquid`. */
void KERNEL(refract_primitives)(ShadingJob *job, const PrimitiveHits *hits);
/* Traces the air's rays, and lays what they hit over each `from_air`. */
void KERNEL(reflect_primitives)(ShadingJob *job);
