/* What sources, drains and emitters that fill will do to a pool, as far as the scene alone tells. */
#pragma once

#include "base/math/maths.h"
#include "scene/scene.h"

static inline double ball_volume(double radius) { return 4 * PI / 3 * radius * radius * radius; }

/* Sets `level_varies` on each pool that they reach, unless it is a river, whose edges set its level. */
void pools_mark_filled(Scene *scene);
/* How far above its level the pool would come to rest with the most that it holds during the scene. It is 0
 * if water can leave by an edge. The maps must be complete. */
double pool_filled_rise(const Scene *scene, const Water *water);
