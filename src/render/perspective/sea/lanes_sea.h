/* Sampling the wind's sea and its ripples, on lanes. */
#pragma once

#include "render/perspective/sea/sea_surface.h"
#include "render/texture/lanes_slope_mipmap.h"

/* A pixel on the water, as two round samples that lie (x, y) either side of its centre. In metres. */
typedef struct {
    Floats size, x, y;
} SeaFootprint;

LANES_INLINE SeaFootprint round_footprint(Floats size) { return (SeaFootprint){size, splat(0), splat(0)}; }

typedef struct {
    Floats x, y;   /* where the water was before its sideways shift */
    Floats height; /* without wakes, as are the next two */
    Floats foam;
    SlopeMoments slope;
} SeaPoint;

/* The water that is now at (x, y). Its slope is zero unless `with_slope`. */
void KERNEL(sea_at)(const SeaSurface *sea, Floats x, Floats y, const SeaFootprint *footprint, bool with_slope,
                    SeaPoint *point);

/* `x` and `y` are before the shift, so that ripples ride the waves. */
SlopeMoments KERNEL(ripples_at)(const RippleMaps *maps, Floats x, Floats y, const SeaFootprint *footprint);

static const float WAKE_FADE = 0.03f; /* of the rect's width plus its height */

/* The fraction of its wakes that the sea keeps: 1 within the rect, and 0 a little past it. */
LANES_INLINE Floats wake_fade(const SeaSurface *sea, Floats x, Floats y)
{
    Rect rect = sea->tile.heights.rect;
    Floats past = lanes_max(lanes_abs(x - (float)(rect.x + rect.width / 2)) - (float)(rect.width / 2),
                            lanes_abs(y - (float)(rect.y + rect.height / 2)) - (float)(rect.height / 2));
    return 1.0f - lanes_smoothstep(0, WAKE_FADE * (float)(rect.width + rect.height), past);
}

/* In repeats. */
LANES_INLINE Floats mipmap_u(const SlopeMipmap *mipmap, Floats x)
{
    return (x - (float)mipmap->rect.x) * (float)(1 / mipmap->rect.width);
}

LANES_INLINE Floats mipmap_v(const SlopeMipmap *mipmap, Floats y)
{
    return (y - (float)mipmap->rect.y) * (float)(1 / mipmap->rect.height);
}

LANES_INLINE Floats mipmap_level(const SlopeMipmap *mipmap, Floats footprint)
{
    return mip_texture_level(&mipmap->texture,
                             footprint * (float)(1 / max_double(mipmap->rect.width, mipmap->rect.height)));
}

/* A bilinear sample of one level of a mipmap that repeats, with no variance. */
LANES_INLINE SlopeMoments pair_at(const SlopeMipmap *mipmap, Floats u, Floats v, Ints level)
{
    TexelQuad quad = mip_texture_quad(&mipmap->texture, u, v, level);
    TexelQuad high = {quad.upper_left >> 16, quad.upper_right >> 16,
                      quad.lower_left >> 16, quad.lower_right >> 16,
                      quad.across,           quad.down};
    return (SlopeMoments){(quad_bilinear(quad, 0xFFFF) - (float)SLOPE_ZERO) * (1.0f / (float)SLOPE_UNIT),
                          (quad_bilinear(high, 0xFFFF) - (float)SLOPE_ZERO) * (1.0f / (float)SLOPE_UNIT),
                          splat(0)};
}

/* From the one level nearest to the footprint, for values too smooth to show a step between levels. */
LANES_INLINE SlopeMoments smooth_pair_at(const SlopeMipmap *mipmap, Floats x, Floats y, Floats footprint)
{
    return pair_at(mipmap, mipmap_u(mipmap, x), mipmap_v(mipmap, y),
                   lanes_to_ints(mipmap_level(mipmap, footprint) + 0.5f));
}

/* The mean of the footprint's two samples of a mipmap that repeats. What they differ by is roughness. */
SlopeMoments KERNEL(slope_over)(const SlopeMipmap *mipmap, Floats x, Floats y, const SeaFootprint *footprint);
