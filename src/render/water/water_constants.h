/* What stays the same about a height-field water throughout a scene: its bounds, its floor and its optics. */
#pragma once

#include "render/lighting/optics.h"
#include "render/texture/spline.h"
#include "render/texture/tiled_material.h"
#include "render/water/ripples.h"

#define UNBOUNDED 1e7f /* metres */

typedef struct {
    const Water *settings;
    Bounds rect;   /* in metres */
    Bounds extent; /* the same, but far past each open edge */
    bool has_open_edge;
    bool in_tank;         /* it is drawn cut off at its rect, whatever its edges are */
    bool is_river;        /* its surface may lie far from its level, past its edges too */
    CellField flood_line; /* of a river: for each cross-section, about the highest z that its water reaches */
    CellField rocks;      /* metres within a boulder of its bed; no values where it has none */
    CellField shore;      /* no values where it fills its rect */
    CellField islands;    /* in a tank: 1 on land that the water surrounds. No values where there is none */
    TiledMaterial floor, foam_texture, froth;
    Optics optics;
    bool natural;      /* its banks are of its floor, where a pool has paving */
    bool leaves_level; /* it is a river, or fills or drains, so its surface may lie far from its level */
    float mean_depth;
    RippleSpectrum ripples;
    bool is_sea;       /* the wind's waves are all that it has at rest; a pool's layer only roughens it */
    bool bottomless;   /* a sea with no wall or island, whose bed the perspective camera can never see */
    Vector downwind;   /* a unit vector */
    float wave_height; /* the significant height of the wind's waves, in metres */
} WaterConstants;

/* All of a scene's waters, and the ground between them. */
typedef struct {
    WaterConstants *items;
    int count;
    TiledMaterial deck;   /* around the waters: the scene's deck, or a natural water's floor */
    TiledMaterial ground; /* beyond that; no texels where the deck goes on for ever */
    MipTexture grain;     /* of the coping */
    Bounds patio;         /* the deck's reach in a garden */
    bool paved;
    bool grassy;  /* the ground is the built-in lawn */
    bool all_sea; /* one bottomless water is all that there is */
} WaterSet;

/* Without `for_color` it leaves out the built-in textures and the ripples, which only that pass shows. */
WaterSet water_set_create(const Scene *scene, bool for_color, ThreadPool *pool, Arena *arena);

/* The bounds, moved far past each wrapped edge. */
Bounds extend_past_wraps(const WaterConstants *constants, Bounds bounds);
/* `values` has one for each of the water's cells. */
static inline CellField cell_field_of(const WaterConstants *constants, const float *values)
{
    const Water *water = constants->settings;
    return (CellField){values,      water->columns,       water->rows,
                       water->rect, water_wraps_x(water), water_wraps_y(water)};
}

Spline bed_spline(const WaterConstants *constants, double pixel_size, Arena *arena);

/* A river's or a sea's foam heaps up, unlike a pool's. */
static inline bool has_dense_foam(const WaterConstants *constants)
{
    return constants->natural || constants->is_sea;
}
