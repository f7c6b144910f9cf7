/* The lights over a tile of water. Point lights differ from pixel to pixel, so the tile holds their sums. */
#pragma once

#include "render/lighting/lanes_lights.h"
#include "render/top/lanes_water_tile.h"

LANES_INLINE Vectors toward_key(const WaterTile *job, const LightState *key, int v)
{
    return key->is_point ? job->toward_key[v] : vectors_splat(key->direction);
}

/* The direct light from all sources, on level ground. */
LANES_INLINE Rgb level_light(const WaterTile *job, const Lighting *lighting, int v)
{
    return lighting->lights.has_points ? job->level_light[v]
                                       : direct_light(lighting, vectors_of(0, 0, 0), vectors_of(0, 0, 1));
}
