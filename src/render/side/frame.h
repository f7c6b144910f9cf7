/* One frame of the side view, laid out in pixels for its kernels. */
#pragma once

#include "render/liquid/liquid_field.h"
#include "render/side/profile.h"
#include "render/side/sprites.h"
#include "render/solids/stencil.h"
#include "render/style/cel.h"

/* One liquid: its waters and its droplets. */
typedef struct {
    const Material *material;
    SrgbColor top, bottom; /* sRGB with straight alpha */
    SrgbColor vivid;       /* between them, at full brightness */
    Profile *waters;
    int water_count;
    LiquidField *fields; /* of its waters that are made of particles */
    int field_count;
    Bins field_bins;
    Bounds patterns; /* in which their patterns are laid out */
    SrgbColor foam;
    MetaballSet specks; /* of their foam and bubbles */
    MetaballSet droplets;
    Bounds *spills; /* where droplets that lie on a water's floor would show beneath it */
    int spill_count;
    float halo_strength; /* 0 for no halo */
    MetaballSet halo;    /* the droplets again, wider */
    Cel *cel;            /* NULL unless the pass shows toon shading or an outline */
    Image *mask;         /* unless NULL, it gets the layer's coverage */
} Layer;

/* The indices of the layer's fields that reach the tile's band, in order. */
typedef struct {
    const uint32_t *next, *end;
} NearFields;

static inline NearFields fields_near(const Layer *layer, const Tile *tile)
{
    const size_t *start = layer->field_bins.starts + tile->y / BAND_HEIGHT;
    return (NearFields){layer->field_bins.items + start[0], layer->field_bins.items + start[1]};
}

/* The phases, from 0 up to 1, of all that moves in a liquid's look apart from its drift. */
typedef struct {
    float slow, quick, rise;
} Cycles;

typedef struct {
    Pass pass;
    const Export *export;
    const Backdrop *backdrop;
    LightList lights;
    Layer *layers;
    int layer_count;
    Sprites behind, in_front;
    ShapeList polygons;
    BodyFrame bodies; /* draws `polygons` and `behind` */
    SolidFrame solids;
    Stencil stencil;
    float pixel; /* the size of one pixel of the scene */
    float threshold, fuse;
    int waterline; /* the first row that is cut away */
    Cycles cycles;
    uint32_t seed;
    bool antialias;
    Image *image;
} SideFrame;

/* Pixels of the scene under the surface over which the field grows by twice the default threshold. It equals
 * the default `fuse`, so that the field crosses the surface smoothly. */
#define RIM_DEPTH 20.0f
/* The field past the threshold at which the rounded rim has become flat. */
#define RIM_FIELD 2.6f

/* Pixels by which the bevel's copies are offset: one pixel of the scene. A hard edge cannot show part of a
 * pixel, and would break a thinner rim into dots. */
static inline float bevel_offset(const SideFrame *frame, const Layer *layer)
{
    bool hard = layer->material->shading == SHADING_BEVEL && !frame->antialias;
    return hard && frame->pixel < 1 ? 1 : frame->pixel;
}

/* Whitewater thinner than these does not show. */
#define MIN_CLOUD 0.004f
#define MIN_FOAM 0.02f

/* What waters made of particles have within a tile; see LiquidField. */
typedef struct {
    alignas(64) float depth[TILE_PIXELS];
    alignas(64) float foam[TILE_PIXELS], cloud[TILE_PIXELS];  /* set only if `has_froth` */
    alignas(64) float flow[2][TILE_PIXELS];                   /* set only in the flow pass */
    alignas(64) float specks[TILE_PIXELS];                    /* the same */
    alignas(64) float pocket[TILE_PIXELS], mist[TILE_PIXELS]; /* set only if `has_haze` */
    bool has_froth, has_haze;
} Interior;

/* Some of a tile's vectors of lanes, each by its first pixel. */
typedef struct {
    int count;
    uint16_t at[TILE_PIXELS];
} VectorList;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_LISTED(name, list)                                                                               \
    for (int listed = 0, name; listed < (list).count && ((name) = (list).at[listed], true); listed++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A layer within one tile. */
typedef struct {
    MetaballTile field; /* of droplets and surface together */
    alignas(64) float coverage[TILE_PIXELS];
    alignas(64) float inside[TILE_PIXELS];         /* pixels from the outline; right only near it */
    alignas(64) float clip[TILE_PIXELS];           /* how much of the pixel the water's rect allows */
    alignas(64) float depth_fraction[TILE_PIXELS]; /* 0 at the surface, and 1 at the bottom */
    VectorList shown;                      /* elsewhere neither the liquid nor its bevel covers anything */
    bool has_rim;                          /* false deep inside, where `field` and `inside` are not set */
    const Profile *water;                  /* the last that touches the tile, or NULL */
    bool has_tints;                        /* its droplets have colours or opacities of their own */
    alignas(64) float in_air[TILE_PIXELS]; /* 1 far from any water, and 0 in it; set only with droplets and a
                                              rim */
    TintTile tints;
    bool on_blank; /* nothing has been drawn in the tile before it */
    bool has_interior;
    Interior interior;
} LiquidTile;

typedef enum {
    OCCUPANCY_NONE,
    OCCUPANCY_EDGE,  /* anything else */
    OCCUPANCY_DEEP,  /* inside one water, where its colours lie level */
    OCCUPANCY_DENSE, /* inside a mass of droplets, away from any water */
} OccupancyKind;

typedef struct {
    OccupancyKind kind;
    bool has_droplets;
    const Profile *water;
    const LiquidField *field; /* the last that touches the tile, or NULL */
} Occupancy;

KERNEL_DECLARE(Occupancy, liquid_occupancy,
               (const SideFrame *frame, const Layer *layer, const MetaballBand *band, const Tile *tile));
KERNEL_DECLARE(void, liquid_shape,
               (const SideFrame *frame, const Layer *layer, const MetaballBand *band, Occupancy occupancy,
                const Tile *tile, LiquidTile *liquid));
/* `band` is of the layer's specks. */
KERNEL_DECLARE(void, liquid_add_specks, (const MetaballBand *band, const Tile *tile, LiquidTile *liquid));
/* For flat and bevel shading. */
KERNEL_DECLARE(void, liquid_shade_unlit,
               (const SideFrame *frame, const Layer *layer, const LiquidTile *liquid, Tile *tile));
/* For lit shading. It adds to `refraction`, which may be NULL if the liquid has no rim. */
KERNEL_DECLARE(void, liquid_shade_lit,
               (const SideFrame *frame, const Layer *layer, const LiquidTile *liquid, Tile *tile,
                Refraction *refraction));
/* `band` is of the layer's halo. */
KERNEL_DECLARE(bool, halo_touches,
               (const SideFrame *frame, const Layer *layer, const MetaballBand *band, const Tile *tile));
KERNEL_DECLARE(void, halo_draw,
               (const SideFrame *frame, const Layer *layer, const MetaballBand *band, Tile *tile));
/* For the data passes: gathers a layer in the tile, and then turns what is gathered into the pass. */
KERNEL_DECLARE(void, liquid_add_data, (const SideFrame *frame, const LiquidTile *liquid, Tile *tile));
KERNEL_DECLARE(void, side_encode_data, (const SideFrame *frame, Tile *tile));
/* Stores a tile of a mask. Without a `coverage`, that is all `level`. */
KERNEL_DECLARE(void, mask_store_tile, (const float *coverage, uint8_t level, const Tile *tile, Image *mask));
/* Whether each of the tile's rows gets one colour. */
KERNEL_DECLARE(bool, liquid_has_uniform_rows,
               (const SideFrame *frame, const Layer *layer, Occupancy occupancy, const Tile *tile));
/* Fills a band of each layer's cel; fits thread_pool_run. */
KERNEL_DECLARE(void, side_store_cels, (void *side_frame, size_t index));
/* Draws a band of a SideFrame; fits thread_pool_run. */
KERNEL_DECLARE(void, side_draw_band, (void *side_frame, size_t index));
