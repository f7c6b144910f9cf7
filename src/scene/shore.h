/* Where a pool's water ends: its outline and islands as a signed distance. */
#pragma once

#include "scene/scene.h"

/* Sets the pool's `shore`, if any cell is land. False if every cell is. */
bool shore_measure(Water *water, Arena *arena);

/* Whether the place is inside the outline and on no island. It says nothing of the rect. */
bool shore_admits(const Water *water, double x, double y);
