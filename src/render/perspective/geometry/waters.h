/* Each water at one instant: its meshes, slopes and caustics. */
#pragma once

#include "render/perspective/geometry/frame.h"

/* Fills in the frame's `waters`, and tells its request how many triangles their surfaces have. */
void perspective_waters_build(PerspectiveFrame *frame, Arena *arena);
