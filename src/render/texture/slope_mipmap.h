/* A mipmap of a field's slopes, with the variance that each level filters out:
 *     variance[level] = mean(|slope|^2 at the finest level) - mean(|slope|^2 at that level)
 * Shading turns that into roughness, so distant ripples blur rather than flicker (Bruneton, Neyret and
 * Holzschuch, "Real-time Realistic Ocean BlinnPhongTerms using Seamless Transitions from Geometry to BRDF",
 * 2010). Here it is one number a level for the whole field, the same in every direction. */
#pragma once

#include "render/texture/mip_texture.h"
#include "render/texture/spline.h"

/* A texel has the slopes along x and y in 16 bits each, with SLOPE_ZERO for level. */
enum { SLOPE_ZERO = 32768, SLOPE_UNIT = 4096, MAX_SLOPE_LEVELS = 12 };

typedef struct {
    MipTexture texture; /* no texels: level everywhere */
    Rect rect;
    bool wraps_x, wraps_y;
    /* The variance of the slopes that each level has averaged away. */
    float variance[MAX_SLOPE_LEVELS + WIDE_LANES];
} SlopeMipmap;

SlopeMipmap slope_mipmap_of_heights(CellField heights, SplineFit fit, ThreadPool *pool, Arena *arena);
SlopeMipmap slope_mipmap_of_slopes(CellField slope_x, CellField slope_y, ThreadPool *pool, Arena *arena);

/* The finest level for a field. Nearly two texels to a cell, or more, keep the spline's curves. */
int slope_mipmap_level_for(CellField field);
/* The field laid on the unit square, for sampling at that level's texels. */
Spline spline_on_square(CellField field, SplineFit fit, int level, Arena *arena);
/* Takes a texture whose finest level is filled, and the field's rect and edges. */
SlopeMipmap slope_mipmap_from_finest(MipTexture texture, CellField field);

typedef struct {
    MipTexture texture;
    Spline first, second;   /* heights alone, or the two slopes; laid on the unit square */
    float scale_x, scale_y; /* from slopes on that square to slopes in the world */
} SlopeMipmapJob;

/* Fills a band of a SlopeMipmapJob's finest level; fits thread_pool_run. */
KERNEL_DECLARE(void, slope_mipmap_fill_band, (void *slope_mipmap_job, size_t band));
