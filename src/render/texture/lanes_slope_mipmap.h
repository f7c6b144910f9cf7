/* Sampling a SlopeMipmap on lanes. */
#pragma once

#include "render/texture/lanes_mip_texture.h"
#include "render/texture/slope_mipmap.h"

/* The mean of the slopes within a footprint, and their variance. */
typedef struct {
    Floats x, y;
    Floats variance;
} SlopeMoments;

LANES_INLINE SlopeMoments moments_scale(SlopeMoments slope, Floats factor)
{
    return (SlopeMoments){slope.x * factor, slope.y * factor, slope.variance * factor * factor};
}

/* The layers are independent, so their means and their variances both add. */
LANES_INLINE SlopeMoments moments_add(SlopeMoments sum, SlopeMoments more, Floats strength)
{
    more = moments_scale(more, strength);
    return (SlopeMoments){sum.x + more.x, sum.y + more.y, sum.variance + more.variance};
}

LANES_INLINE Words slope_encode(Floats slope)
{
    return (Words)lanes_to_ints(
        lanes_clamp(slope * (float)SLOPE_UNIT + ((float)SLOPE_ZERO + 0.5f), 0, 0xFFFF));
}

LANES_INLINE Ints slopes_encode(Floats x, Floats y)
{
    return (Ints)(slope_encode(x) | slope_encode(y) << 16);
}

LANES_INLINE SlopeMoments slope_mipmap_level(const SlopeMipmap *mipmap, Floats u, Floats v, Ints level)
{
    Floats border = (Floats)((126 - level) << 23); /* half a texel */
    if (!mipmap->wraps_x) u = lanes_min(lanes_max(u, border), 1.0f - border);
    if (!mipmap->wraps_y) v = lanes_min(lanes_max(v, border), 1.0f - border);
    TexelQuad quad = mip_texture_quad(&mipmap->texture, u, v, level);
    TexelQuad high = {quad.upper_left >> 16, quad.upper_right >> 16,
                      quad.lower_left >> 16, quad.lower_right >> 16,
                      quad.across,           quad.down};
    return (SlopeMoments){quad_bilinear(quad, 0xFFFF), quad_bilinear(high, 0xFFFF),
                          lanes_gather_near(mipmap->variance, level)};
}

/* Filtered within and between levels. `footprint` is in metres. */
static inline SlopeMoments slope_mipmap_at(const SlopeMipmap *mipmap, Floats x, Floats y, Floats footprint)
{
    float per_x = (float)(1 / mipmap->rect.width), per_y = (float)(1 / mipmap->rect.height);
    Floats u = (x - (float)mipmap->rect.x) * per_x, v = (y - (float)mipmap->rect.y) * per_y;
    LevelBlend levels =
        mip_level_blend(mip_texture_level(&mipmap->texture, footprint * min_float(per_x, per_y)));
    Ints coarse = levels.first;
    Floats t = levels.next;
    SlopeMoments slope = slope_mipmap_level(mipmap, u, v, coarse);
    if (lanes_any(t > 0.0f)) {
        SlopeMoments fine = slope_mipmap_level(mipmap, u, v, coarse - (t > 0.0f));
        slope = (SlopeMoments){lanes_mix(slope.x, fine.x, t), lanes_mix(slope.y, fine.y, t),
                               lanes_mix(slope.variance, fine.variance, t)};
    }
    return (SlopeMoments){(slope.x - (float)SLOPE_ZERO) * (1.0f / (float)SLOPE_UNIT),
                          (slope.y - (float)SLOPE_ZERO) * (1.0f / (float)SLOPE_UNIT), slope.variance};
}
