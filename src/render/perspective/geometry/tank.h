/* The fixed parts of a cut-away tank. */
#pragma once

#include "render/perspective/geometry/setup.h"

/* Sets the view's `wall_thickness` and `ground_z`, and each water's `islands`. */
void tank_build(PerspectiveView *view, Arena *arena);
