/* Each water at one instant: its meshes, slopes and caustics. */
#pragma once

#include "render/perspective/frame.h"

/* Fills in the frame's `ponds`, and tells its shot how many triangles their surfaces have. */
void ponds_fill(PerspectiveFrame *frame, const Solids *solids, Arena *arena);
