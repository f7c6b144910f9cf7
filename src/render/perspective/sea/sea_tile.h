/* The wind's waves over a water's rect at one instant, as textures that repeat. */
#pragma once

#include "render/texture/slope_mipmap.h"

/* Each texture holds a pair of values in place of slopes. The first two are laid out by where the water is
 * before its sideways shift. */
typedef struct {
    SlopeMipmap slopes;  /* of the shifted surface */
    SlopeMipmap heights; /* and whitecaps */
    SlopeMipmap shifts;  /* laid out by where the water is after it; no texels without choppiness */
    float metres;        /* the unit of heights and shifts */
} SeaTile;

/* All but the height may have no values. */
typedef struct {
    CellField height, shift_x, shift_y, whitecaps;
} SeaFields;

/* No height or shift may be much over 4 × `metres`. */
SeaTile sea_tile_create(const SeaFields *fields, float metres, ThreadPool *pool, Arena *arena);

typedef struct {
    Spline height, shift_x, shift_y, whitecaps; /* laid on the unit square */
    MipTexture slopes, heights, forward_shifts, shifts;
    float per_x, per_y, metres;
} SeaTileJob;

/* Both fill a band of a SeaTileJob's finest levels, and fit thread_pool_run. The second needs all of the
 * first's `forward_shifts`. */
KERNEL_DECLARE(void, sea_tile_fill_band, (void *sea_tile_job, size_t band));
KERNEL_DECLARE(void, sea_tile_invert_band, (void *sea_tile_job, size_t band));
