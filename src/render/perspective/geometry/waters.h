/* Each water at one instant: its meshes, slopes and caustics. */
#pragma once

#include "render/perspective/geometry/frame.h"

/* Fills in the frame's `waters`, and tells its request how many triangles their surfaces have. */
void perspective_waters_build(PerspectiveFrame *frame, Arena *arena);
/* Builds the beds' meshes once, for a camera that never moves. */
void perspective_beds_keep(PerspectiveView *view, const PerspectiveCamera *camera, Arena *arena);
/* Finds the `steepest` of a view's open terrain. */
void perspective_terrain_survey(PerspectiveView *view);
