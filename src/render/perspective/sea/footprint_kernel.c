/* Anisotropic filtering of slopes, with two trilinear samples along a pixel's length. */
#include "render/perspective/sea/lanes_sea.h"

typedef struct {
    Floats u, v, offset_u, offset_v;
    bool apart;
} SamplePoints;

LANES_INLINE SlopeMoments level_mean(const SlopeMipmap *mipmap, const SamplePoints *at, Ints level)
{
    SlopeMoments a = pair_at(mipmap, at->u - at->offset_u, at->v - at->offset_v, level),
                 b = at->apart ? pair_at(mipmap, at->u + at->offset_u, at->v + at->offset_v, level) : a;
    return (SlopeMoments){(a.x + b.x) * 0.5f, (a.y + b.y) * 0.5f,
                          lanes_gather_near(mipmap->variance, level) +
                              (lanes_square(a.x - b.x) + lanes_square(a.y - b.y)) * 0.25f};
}

/* Of the way from one level to the next. Only between these are both read. */
static const float BLEND_START = 0.25f, BLEND_END = 0.75f;

SlopeMoments KERNEL(slope_over)(const SlopeMipmap *mipmap, Floats x, Floats y, const SeaFootprint *footprint)
{
    /* The samples close up where the finest texels are larger than they. */
    float per_texel =
        (float)((1 << mipmap->texture.finest) / max_double(mipmap->rect.width, mipmap->rect.height));
    Floats spread = lanes_saturate(footprint->size * (2 * per_texel) - 1.0f);
    SamplePoints at = {mipmap_u(mipmap, x), mipmap_v(mipmap, y),
                       footprint->x * spread * (float)(1 / mipmap->rect.width),
                       footprint->y * spread * (float)(1 / mipmap->rect.height), lanes_any(spread > 0.0f)};
    Floats level = mipmap_level(mipmap, footprint->size);
    Ints coarse = lanes_to_ints(level + (1 - BLEND_END));
    Floats t =
        lanes_positive((level - lanes_to_floats(coarse) - BLEND_START) * (1 / (BLEND_END - BLEND_START)));
    SlopeMoments slope = level_mean(mipmap, &at, coarse);
    if (!lanes_any(t > 0.0f)) return slope;
    SlopeMoments fine = level_mean(mipmap, &at, coarse - (t > 0.0f));
    return (SlopeMoments){lanes_mix(slope.x, fine.x, t), lanes_mix(slope.y, fine.y, t),
                          lanes_mix(slope.variance, fine.variance, t)};
}
