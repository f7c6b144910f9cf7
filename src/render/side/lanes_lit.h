/* The steps of lit shading.
 *
 * Their long formulas are cut into several loops over the tile. Each operation waits for the last, and a
 * processor fills the wait only with the next turns of a short loop. */
#pragma once

#include "render/core/lanes_tile.h"
#include "render/lighting/lanes_blinn_phong.h"
#include "render/side/lanes_albedo.h"

static const LinearColor AMBIENT = {0.6f, 0.6f, 0.62f, 1};
static const float DIFFUSE_GAIN = 0.85f;
/* Replaces the light as `glow` reaches 1. */
static const LinearColor FULL_GLOW = {1.15f, 1.15f, 1.15f, 1};

/* What the lights multiply an sRGB colour by. The square root stands in for the sRGB curve. */
LANES_INLINE Rgb exposure(const Material *material, Rgb diffuse)
{
    Rgb irradiance = rgb_add_scaled(rgb_splat(AMBIENT), diffuse, splat(DIFFUSE_GAIN));
    float glow = min_float((float)material->glow, 1);
    return rgb_sqrt(glow == 0 ? irradiance : rgb_mix(irradiance, rgb_splat(FULL_GLOW), splat(glow)));
}

/* The same for liquid that faces the viewer. */
LANES_INLINE Rgb level_exposure(const SideFrame *frame, const Material *material, Floats x, Floats y)
{
    return exposure(material, blinn_phong_terms(frame->lights, x, y, vectors_of(0, 0, 1), 0).diffuse);
}

/* `everywhere` is what level_exposure gives without point lights. */
LANES_INLINE Rgb level_exposure_at(const SideFrame *frame, const Layer *layer, Rgb everywhere,
                                   const Tile *tile, int at)
{
    if (!frame->lights.has_points) return everywhere;
    return level_exposure(frame, layer->material, tile_x(tile, at), tile_y(tile, at));
}

/* Whether shafts of light reach a tile that lies deep in `water`, which may be NULL. */
bool KERNEL(shafts_touch)(const SideFrame *frame, const Layer *layer, const Profile *water, const Tile *tile);
void KERNEL(shafts_add)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                        const Tile *tile, AlbedoTile *albedos);
/* For a tile deep in a spring row. Returns the colour that they add, and sets each pixel's weight of it. */
Rgb KERNEL(shafts_weigh_level)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                               const Tile *tile, float *weights);
/* level_exposure at each listed vector, by its place in the tile. */
void KERNEL(expose_level)(const SideFrame *frame, const Material *material, const Tile *tile,
                          const VectorList *list, Rgb *lights);
/* Turns albedos into lit colours, and adds the rim's refraction. */
void KERNEL(lighting_add)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                          const Tile *tile, AlbedoTile *albedos, Refraction *refraction);
