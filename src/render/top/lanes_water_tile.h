/* One tile of one water from above, as its kernels shade it step by step. */
#pragma once

#include "render/lighting/lanes_specular.h"
#include "render/shadows/lanes_shadows.h"
#include "render/top/lanes_top.h"

/* Members that are used together share cache lines. */
typedef struct {
    alignas(64) Vectors position; /* on the surface */
    Floats depth;
    Floats run_x, run_y; /* of the refracted ray, for each metre down */
    Vectors normal;
    Floats wet;
} Sample;

typedef struct {
    const TopFrame *frame;
    const TopWater *water;
    const WaterConstants *constants;
    const Tile *tile;
    PixelMapping mapping;
    bool has_objects;
    Floats from_wall; /* of the tile's middle, in every lane */
    float least_depth;
    SurfaceTile sampled;
    Sample samples[TILE_VECTORS];
    Rgb radiance[TILE_VECTORS];
    /* The fractions of the light that reach the bed, and of the direct light that reaches the surface. */
    Floats bed_direct[TILE_VECTORS], bed_sky[TILE_VECTORS], sunlit[TILE_VECTORS];
    /* Only under point lights. */
    Vectors toward_key[TILE_VECTORS];
    Rgb level_light[TILE_VECTORS];
    Sheen sheens[TILE_VECTORS];
} WaterTile;

LANES_INLINE Vectors on_refracted_ray(const Sample *sample, Floats depth)
{
    return vectors_add(sample->position, (Vectors){sample->run_x * depth, sample->run_y * depth, -depth});
}

/* Sets `bed_direct`, `bed_sky` and `sunlit`. */
void KERNEL(top_find_shade)(WaterTile *job);
/* Lays the water's foam over `radiance`. */
void KERNEL(top_spread_foam)(WaterTile *job);
