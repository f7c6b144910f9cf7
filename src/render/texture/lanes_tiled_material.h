/* The albedo of a tiled material, on lanes. */
#pragma once

#include "render/texture/lanes_mip_texture.h"
#include "render/texture/tiled_material.h"

LANES_INLINE Rgb material_albedo(const TiledMaterial *material, Floats x, Floats y, Floats footprint)
{
    Rgb gamma2 = mip_texture_sample(&material->texture, x * material->per_x, y * material->per_y,
                                    footprint * material->per_x);
    return rgb_multiply(rgb_multiply(gamma2, gamma2), rgb_splat(material->tint));
}

/* A bilinear sample in two steps, for many points with one footprint. With the first step taken for all of
 * them, the CPU waits for more texels at once, and the second is a short sum. */
typedef struct {
    Ints upper, lower;
    Floats weights[4]; /* of a byte of each texel, from left to right in the upper row and then the lower */
} WeighedPlace;

/* `footprint` is in repeats. */
LANES_INLINE Ints material_level(const TiledMaterial *material, float footprint)
{
    return lanes_to_ints(mip_texture_level(&material->texture, splat(footprint)) + MIP_LEVEL_BIAS);
}

LANES_INLINE WeighedPlace weighed_place(Floats u, Floats v, Ints level)
{
    TexelPlace place = mip_texture_place(u, v, level);
    Floats lower = place.down * (1.0f / 0xFF), upper = 1.0f / 0xFF - lower;
    Floats upper_right = upper * place.across, lower_right = lower * place.across;
    return (WeighedPlace){
        place.upper, place.lower, {upper - upper_right, upper_right, lower - lower_right, lower_right}};
}

LANES_INLINE Floats weigh_bits(IntPairs upper, IntPairs lower, const Floats weights[4], int32_t mask)
{
    return (lanes_to_floats(upper.first & mask) * weights[0] +
            lanes_to_floats(upper.second & mask) * weights[1]) +
           (lanes_to_floats(lower.first & mask) * weights[2] +
            lanes_to_floats(lower.second & mask) * weights[3]);
}

/* Still in gamma 2. */
LANES_INLINE Rgb weighed_color(const uint32_t *texels, const WeighedPlace *place)
{
    IntPairs upper = lanes_gather_pairs(texels, place->upper),
             lower = lanes_gather_pairs(texels, place->lower);
    return (Rgb){weigh_bits(upper, lower, place->weights, 0xFF),
                 weigh_bits(upper, lower, place->weights, 0xFF00) * 0x1p-8f,
                 weigh_bits(upper, lower, place->weights, 0xFF0000) * 0x1p-16f};
}

/* As material_albedo, for a tile's points. */
static inline void material_albedos(TiledMaterial material, const Floats *x, const Floats *y, float footprint,
                                    Rgb *albedos)
{
    enum { COUNT = TILE_PIXELS / LANES };
    Ints level = material_level(&material, footprint * material.per_x);
    WeighedPlace places[COUNT];
    for (int v = 0; v < COUNT; v++)
        places[v] = weighed_place(x[v] * material.per_x, y[v] * material.per_y, level);
    for (int v = 0; v < COUNT; v++) {
        Rgb gamma2 = weighed_color(material.texture.texels, &places[v]);
        albedos[v] = rgb_multiply(rgb_multiply(gamma2, gamma2), rgb_splat(material.tint));
    }
}
