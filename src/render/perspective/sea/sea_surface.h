/* The wind's sea at one instant, out to the horizon. */
#pragma once

#include "render/perspective/sea/sea_tile.h"
#include "render/water/water_fields.h"

typedef struct {
    SeaTile tile;
    Interval heights; /* above the level */
    /* What bodies and splashes have added to the tile's heights and foam. No values where that is nothing. */
    CellField wakes, wake_foam;
    float whiteness; /* the mean of its whitecaps */
    uint32_t seed;
    float scatter_x, scatter_y; /* metres by which a copy of the tile may be moved */
} SeaSurface;

/* `surface` has a `sea_height`. */
SeaSurface sea_surface_create(const Scene *scene, const WaterFields *fields, const Surface *surface,
                              ThreadPool *pool, Arena *arena);

/* The ripples' cascades, for a footprint of any size. */
typedef struct {
    const Ripples *ripples;
    SlopeMipmap cascades[MAX_CASCADES];
} RippleMaps;

RippleMaps ripple_maps_create(const Ripples *ripples, ThreadPool *pool, Arena *arena);
