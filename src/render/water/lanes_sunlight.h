/* The key light's way down to a point in a water, for both 3D views, on lanes. */
#pragma once

#include "render/lighting/lanes_fresnel.h"
#include "render/water/lanes_caustics.h"
#include "render/water/lanes_outline.h"

/* What lies between the key light and a water's floor. */
typedef struct {
    const WaterConstants *constants;
    const Caustics *caustics;
    Bounds extent; /* to its walls */
    bool has_walls, is_empty;
    const Vector *viewpoint; /* of a tank, whose walls cast no shadow where they are cut away */
    float rim_z, mean_depth;
} Basin;

static const float SURFACE_CONTRAST = 0.15f; /* of the caustics, at no depth */
/* Metres; contrast is full from about half the mean depth plus this. */
static const float CONTRAST_DEPTH_BIAS = 0.2f;
static const float CAUSTICS_ABOVE_WATER = 0.3f; /* metres up a wall */
static const float OPEN_SEA_CONTRAST = 0.4f;    /* past an open edge */
static const float WAVY_CONTRAST = 0.6f;        /* added within it */

/* The map holds the pattern on the floor. Light that entered at `x`, `y` has not yet gathered into it when
 * it is only a little `below` the surface. */
LANES_INLINE Floats caustics_contrast(const Basin *basin, Floats x, Floats y, Floats below)
{
    Floats contrast = lanes_saturate(SURFACE_CONTRAST + lanes_positive(below) *
                                                            (2 / (basin->mean_depth + CONTRAST_DEPTH_BIAS))) *
                      lanes_smoothstep(-CAUSTICS_ABOVE_WATER, 0, below);
    if (basin->constants->has_open_edge)
        contrast *= OPEN_SEA_CONTRAST + WAVY_CONTRAST * open_edge_fade(basin->constants, x, y);
    return contrast;
}

static const float MIN_WALL_PENUMBRA = 0.015f; /* metres */
static const float WALL_PENUMBRA_PER_DEPTH = 0.05f;

/* Scales the key light, which lies toward `wi`, at a point that is `below` a surface at `level`: 1 under
 * level water. It follows the light back to where it entered, reads the caustics there, and goes on to the
 * rim. `footprint` is the pixel's width in metres. */
LANES_INLINE Floats basin_sunlight(const Basin *basin, Vectors wi, Floats x, Floats y, Floats level,
                                   Floats below, Floats footprint)
{
    Floats depth = basin->is_empty ? splat(0) : lanes_positive(below),
           per_rise = 1.0f / lanes_max(wi.z, splat((float)MIN_LIGHT_SINE));
    Floats run = refracted_run(wi, depth) + (below - depth) * per_rise;
    x += wi.x * run;
    y += wi.y * run;
    Floats light = splat(1);
    if (basin->caustics->light)
        light += (caustics_filtered(basin->caustics, x, y, footprint) - 1.0f) *
                 caustics_contrast(basin, x, y, below);
    if (!basin->has_walls) return light;
    Floats to_rim = lanes_positive(basin->rim_z - level) * per_rise,
           softness = MIN_WALL_PENUMBRA + depth * WALL_PENUMBRA_PER_DEPTH + footprint;
    Floats inside = outline_distance(basin->constants, basin->extent, x + wi.x * to_rim, y + wi.y * to_rim);
    if (basin->constants->in_tank && lanes_any(inside < softness))
        inside = lanes_select(
            wall_stands(basin->constants, basin->viewpoint, x + wi.x * to_rim, y + wi.y * to_rim), inside,
            lanes_max(inside, softness));
    return light * lanes_smoothstep(-1, 1, inside / softness);
}
