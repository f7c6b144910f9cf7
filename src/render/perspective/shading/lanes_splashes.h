/* Splashes in the perspective view. */
#pragma once

#include "render/perspective/shading/lanes_dielectric.h"

/* Adds splashes to what the job's surface reflects and lets through. */
void KERNEL(splashes_add_to_rays)(ShadingJob *job);
/* Adds the cavities and bubbles that an immersed camera sees directly, nearer than `distances`. */
void KERNEL(splashes_add_under_water)(ShadingJob *job, const Floats *distances, Tile *tile);
/* Draws the crowns and jets that the camera sees directly, over a finished tile that `sheet_bounds` touches.
 */
void KERNEL(splashes_draw)(const PerspectiveFrame *frame, PrimaryRays *scratch, Tile *tile);
/* Adds them to a mask, which the tile holds in both red and alpha. */
void KERNEL(splashes_add_to_mask)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile);
/* To the first crown or jet along each ray, or else the ray's limit. */
Floats KERNEL(splashes_first_distance)(const PerspectiveFrame *frame, const Rays *rays);
