/* How much of a ray cone one primitive covers, for soft shadows. */
#pragma once

#include "render/objects/lanes_primitives.h"

/* Of a disc of diameter 1, by a half plane whose edge is `inside` past its centre. */
LANES_INLINE Floats disc_cover(Floats inside) { return lanes_smoothstep(-0.5f, 0.5f, inside); }

/* A shape that is narrower than the cone covers only the strip between its two edges, and only as much of
 * that as it is long. */
LANES_INLINE Floats strip_cover(Floats inside, Floats diameter, float width, float length)
{
    Floats per_diameter = 1.0f / diameter;
    return (disc_cover(inside * per_diameter) - disc_cover((inside - width) * per_diameter)) *
           lanes_min(length * per_diameter, splat(1));
}

/* Whether a cone meets a capsule, if it passes `inside` its outline at `distance` from its own start. */
LANES_INLINE Ints meets_capsule(Floats inside, Floats distance, Floats diameter, Floats limit, float radius)
{
    Floats past = lanes_positive(distance - limit);
    return (distance > 0.0f) & (past * past <= lanes_positive(inside * (2 * radius - inside))) &
           (inside > -0.5f * diameter);
}

/* Each primitive lets through its share of the light that the others do. */
LANES_INLINE Floats let_through(Floats open, Floats cover)
{
    return lanes_snap_tiny(open * (1.0f - cover), 1e-4f);
}

/* Scales `open` by what primitive `i` lets through of each `live` cone. */
Floats KERNEL(primitive_let_through)(const Primitives *primitives, size_t i, const Rays *rays, Ints live,
                                     Floats open);
