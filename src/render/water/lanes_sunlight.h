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

LANES_INLINE Floats path_per_rise(Vectors wi) { return 1.0f / lanes_max(wi.z, splat((float)MIN_LIGHT_SINE)); }

LANES_INLINE Floats depth_in(const Basin *basin, Floats below)
{
    return basin->is_empty ? splat(0) : lanes_positive(below);
}

/* The light that reaches a point `below` the surface entered it wi.xy times this to the side. */
LANES_INLINE Floats run_to_entry(const Basin *basin, Vectors wi, Floats below)
{
    Floats depth = depth_in(basin, below);
    return refracted_run(wi, depth) + (below - depth) * path_per_rise(wi);
}

/* The same from there on to the height of the rim. */
LANES_INLINE Floats run_to_rim(const Basin *basin, Vectors wi, Floats level)
{
    return lanes_positive(basin->rim_z - level) * path_per_rise(wi);
}

LANES_INLINE Floats wall_penumbra(const Basin *basin, Floats below, Floats footprint)
{
    return MIN_WALL_PENUMBRA + depth_in(basin, below) * WALL_PENUMBRA_PER_DEPTH + footprint;
}

/* The fraction of the light that passes the walls, where it is at `x`, `y` at the height of their rim. */
LANES_INLINE Floats light_past_rim(const Basin *basin, Floats x, Floats y, Floats penumbra)
{
    Floats inside = outline_distance(basin->constants, basin->extent, x, y);
    if (basin->constants->in_tank && lanes_any(inside < penumbra))
        inside = lanes_select(wall_stands(basin->constants, basin->viewpoint, x, y), inside,
                              lanes_max(inside, penumbra));
    return lanes_smoothstep(-1, 1, inside / penumbra);
}

/* Scales the key light, which lies toward `wi`, at a point that is `below` a surface at `level`: 1 under
 * level water. It follows the light back to where it entered, reads the caustics there, and goes on to the
 * rim. `footprint` is the pixel's width in metres. */
LANES_INLINE Floats basin_sunlight(const Basin *basin, Vectors wi, Floats x, Floats y, Floats level,
                                   Floats below, Floats footprint)
{
    Floats run = run_to_entry(basin, wi, below);
    x += wi.x * run;
    y += wi.y * run;
    Floats light = splat(1);
    if (basin->caustics->light)
        light += (caustics_filtered(basin->caustics, x, y, footprint) - 1.0f) *
                 caustics_contrast(basin, x, y, below);
    if (!basin->has_walls) return light;
    run = run_to_rim(basin, wi, level);
    return light *
           light_past_rim(basin, x + wi.x * run, y + wi.y * run, wall_penumbra(basin, below, footprint));
}
