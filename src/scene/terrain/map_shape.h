/* Maps made from simple shapes. */
#pragma once

#include "base/math/random.h"
#include "scene/scene.h"

static inline bool form_is_round(MapForm form) { return form == FORM_BOWL || form == FORM_HUMP; }

/* A value for each of the water's cells, none beyond `from` and `to` but on a valley's banks and rocks.
 * Release with free(). */
float *map_shape_fill(const MapShape *shape, const Water *water, RandomKey key);
/* The key that the water's map of that name is made with. */
RandomKey map_shape_key(const Scene *scene, const Water *water, const char *name);
