/* Places a frame's splashes on its waters, and on the picture. */
#pragma once

#include "render/perspective/geometry/frame.h"

/* Sets the frame's `splashes` and `sheet_bounds`, once its waters are built. */
void perspective_splashes_build(PerspectiveFrame *frame, Arena *arena);
/* Their fingers and drops, but for those too small to see. */
Drops perspective_splash_drops(const PerspectiveFrame *frame);
/* The heights of a water that is not a sea, with the mouth of each open cavity dug out of them. */
CellField perspective_heights_with_cavities(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                            Arena *arena);
