/* Where a pool's water ends: its outline and islands as a signed distance. */
#pragma once

#include "scene/scene.h"

/* False for one that leaves the water its whole rect. */
bool outline_is_drawn(const Outline *outline);
/* Whether any pool has an outline, an island or a bed with gaps. */
bool scene_has_shore(const Scene *scene);

/* Sets the pool's `shore`, if any cell is land. False if every cell is. */
bool shore_measure(Water *water, Arena *arena);

/* Whether the point is inside the outline and on no island. It says nothing of the rect. */
bool shore_admits(const Water *water, double x, double y);
/* Whether some of the rect is over water. */
bool water_meets_rect(const Water *water, Rect rect);
