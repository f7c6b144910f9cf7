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
SeaPoint KERNEL(sea_at)(const SeaSurface *sea, Floats x, Floats y, const SeaFootprint *footprint,
                        bool with_slope);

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

/* The mean of the footprint's two samples. What they differ by is roughness. */
LANES_INLINE SlopeMoments slope_over(const SlopeMipmap *mipmap, Floats x, Floats y,
                                     const SeaFootprint *footprint)
{
    SlopeMoments a = slope_mipmap_at(mipmap, x - footprint->x, y - footprint->y, footprint->size),
                 b = slope_mipmap_at(mipmap, x + footprint->x, y + footprint->y, footprint->size);
    return (SlopeMoments){(a.x + b.x) * 0.5f, (a.y + b.y) * 0.5f,
                          a.variance + (lanes_square(a.x - b.x) + lanes_square(a.y - b.y)) * 0.25f};
}
