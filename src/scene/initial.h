/* What a water's initial state holds. */
#pragma once

#include "scene/scene.h"

static inline bool map_is_zero(const Map *map) { return map->lowest == 0 && map->highest == 0; }

static inline bool water_starts_flowing(const Water *water)
{
    return !map_is_zero(&water->initial.flow_x) || !map_is_zero(&water->initial.flow_y);
}

/* Whether its edges or its current keep it flowing, whatever it starts with. */
static inline bool water_is_driven(const Water *water)
{
    return water_is_river(water) || water_has_current(water);
}
