/* Sampling a MipTexture on lanes. Coordinates count repeats. */
#pragma once

#include "render/core/lanes_color.h"
#include "render/texture/mip_texture.h"

/* The four texels around each point, and its bilinear weights. */
typedef struct {
    Ints upper_left, upper_right, lower_left, lower_right;
    Floats across, down;
} TexelQuad;

/* Where the two pairs of a quad lie among the texels. */
typedef struct {
    Ints upper, lower;
    Floats across, down;
} TexelPlace;

LANES_INLINE TexelPlace mip_texture_place(Floats u, Floats v, Ints level)
{
    Floats side = (Floats)((level + 127) << 23);
    Ints last = lanes_to_ints(side) - 1, start = ((lanes_to_ints(side * side) - 1) & 0x55555555) + last;
    Floats x = lanes_clamp(u * side - 0.5f, -1e9f, 1e9f), y = lanes_clamp(v * side - 0.5f, -1e9f, 1e9f);
    Ints column = lanes_floor(x), row = lanes_floor(y), left = start + (column & last), stride = last + 2;
    return (TexelPlace){left + (row & last) * stride, left + ((row + 1) & last) * stride,
                        x - lanes_to_floats(column), y - lanes_to_floats(row)};
}

LANES_INLINE TexelQuad quad_at(const uint32_t *texels, TexelPlace place)
{
    IntPairs upper = lanes_gather_pairs(texels, place.upper), lower = lanes_gather_pairs(texels, place.lower);
    return (TexelQuad){upper.first, upper.second, lower.first, lower.second, place.across, place.down};
}

LANES_INLINE TexelQuad mip_texture_quad(const MipTexture *texture, Floats u, Floats v, Ints level)
{
    return quad_at(texture->texels, mip_texture_place(u, v, level));
}

/* Blends the bits under `mask`, as they stand. */
LANES_INLINE Floats quad_bilinear(TexelQuad quad, int32_t mask)
{
    Floats upper = lanes_mix(lanes_to_floats(quad.upper_left & mask),
                             lanes_to_floats(quad.upper_right & mask), quad.across);
    Floats lower = lanes_mix(lanes_to_floats(quad.lower_left & mask),
                             lanes_to_floats(quad.lower_right & mask), quad.across);
    return lanes_mix(upper, lower, quad.down);
}

LANES_INLINE Rgb quad_color(TexelQuad quad)
{
    return (Rgb){quad_bilinear(quad, 0xFF) * (1.0f / 0xFF), quad_bilinear(quad, 0xFF00) * (1.0f / 0xFF00),
                 quad_bilinear(quad, 0xFF0000) * (1.0f / 0xFF0000)};
}

/* A bilinear sample of one level, still in gamma 2. */
LANES_INLINE Rgb mip_texture_bilinear(const MipTexture *texture, Floats u, Floats v, Ints level)
{
    return quad_color(mip_texture_quad(texture, u, v, level));
}

/* The level of detail, -log2(footprint): where a texel is as wide as `footprint` repeats. */
LANES_INLINE Floats mip_texture_level(const MipTexture *texture, Floats footprint)
{
    return lanes_clamp(-lanes_fast_log2(footprint), 0, (float)texture->finest);
}

/* A level, and the weight of the one after it. */
typedef struct {
    Ints first;
    Floats next;
} LevelBlend;

/* Only the middle of the way between two levels blends them, which spares most samples the second
 * ("brilinear" filtering). */
LANES_INLINE LevelBlend mip_level_blend(Floats level)
{
    Ints first = lanes_to_ints(level);
    Floats next = lanes_positive((level - lanes_to_floats(first)) * 2.5f - 0.75f);
    return (LevelBlend){first - (next >= 1.0f), lanes_keep(next < 1.0f, next)};
}

/* Added before a level is truncated. It favours the finer of two. */
#define MIP_LEVEL_BIAS 0.7f

/* A bilinear sample in gamma 2, from the one level that is about as fine as `footprint`. */
LANES_INLINE Rgb mip_texture_sample(const MipTexture *texture, Floats u, Floats v, Floats footprint)
{
    return mip_texture_bilinear(texture, u, v,
                                lanes_to_ints(mip_texture_level(texture, footprint) + MIP_LEVEL_BIAS));
}
