/* The particles of a 3D view, drawn over the picture: lit metaballs, and sprites. */
#pragma once

#include "render/common3d/behind.h"
#include "render/common3d/scene_resources.h"
#include "render/core/request.h"
#include "render/lighting/lighting.h"
#include "render/particles/metaballs.h"
#include "render/particles/sprites.h"
#include "render/splash/drops.h"
#include "render/style/cel.h"

/* A particle on the picture. */
typedef struct {
    float x, y;
    float scale;                  /* pixels a metre there; 0 when it cannot be seen */
    float velocity_x, velocity_y; /* metres a second, along the picture's axes */
    float depth; /* metres along the view axis, for depth of field; 0 if the view has none for particles */
} ProjectedParticle;

typedef struct {
    ProjectedParticle (*project)(const void *camera, Vector position, Vector velocity);
    const void *camera;
    int width, height;
    float usual_scale;    /* the smallest at which droplets should be smooth */
    Vector key_direction; /* x and y along the picture's axes, z toward the viewer */
    float splash_size;    /* scales splashes' droplets, which are made large enough to be seen from above */
    Drops drops;          /* drawn with the particles */
} SprayView;

typedef struct {
    MetaballSet droplets;
    LinearColor body;  /* linear and lit, with straight alpha */
    LinearColor light; /* multiplies a droplet's own colour */
    LinearColor tint;  /* of what shows through */
    float gloss;
    float clear;       /* 0 for a liquid whose drops show its colour, and 1 for one whose drops are lenses */
    float mean_radius; /* in pixels */
    const Behind *behind; /* NULL unless its drops bend the picture behind them */
    Cel *cel;             /* NULL unless the view gives it one */
} SprayLayer;

typedef struct {
    SprayLayer *layers;
    int layer_count;
    Sprites sprites;
    Vector key_direction;
    LinearColor key_color;
    float threshold;
    bool antialias;
    int width;
} Spray;

Spray spray_create(const SceneResources *resources, const RenderRequest *request, const Lighting *lighting,
                   const SprayView *view, Arena *arena);

/* Lets the layers whose drops are clear and large refract the film as it is now. */
void spray_keep_behind(Spray *spray, Behind *behind);
/* In pixels. Through smaller drops, nothing can be made out. */
#define MIN_LENS_RADIUS 3.0f

/* A field for each layer, for spray_end_band to release. */
KERNEL_DECLARE(MetaballBand *, spray_begin_band, (const Spray *spray, int band));
void spray_end_band(const Spray *spray, MetaballBand *bands);
KERNEL_DECLARE(bool, spray_touches, (const Spray *spray, const MetaballBand *bands, const Tile *tile));
/* The lit droplets, over a tile of linear radiance. */
KERNEL_DECLARE(void, spray_draw, (const Spray *spray, const MetaballBand *bands, Tile *tile));
/* The cels and sprites, whose colours are given, over a tile that has been tone mapped. */
KERNEL_DECLARE(void, spray_paint, (const Spray *spray, Tile *tile));
KERNEL_DECLARE(void, spray_store_cels, (const Spray *spray, size_t band, ImageShape picture));
/* Adds the droplets and sprites to a mask, which the tile holds in both red and alpha. */
KERNEL_DECLARE(void, spray_add_to_mask, (const Spray *spray, const MetaballBand *bands, Tile *tile));

/* False where spray_paint would leave the tile alone. */
static inline bool spray_paints(const Spray *spray, const Tile *tile)
{
    for (int i = 0; i < spray->layer_count; i++)
        if (spray->layers[i].cel) return true;
    return bins_touch(&spray->sprites.bins, tile);
}
