/* Sampling an ImageTexture on lanes. */
#pragma once

#include "render/texture/image_texture.h"
#include "render/texture/lanes_image.h"

/* A trilinear sample (Williams, 1983), in premultiplied sRGB. `u` and `v` are fractions of the image from its
 * top left, and `footprint` counts its pixels. Lanes that are not `wanted` come back clear. */
static inline Rgba image_texture_sample(const ImageTexture *texture, Floats u, Floats v, Floats footprint,
                                        bool repeat, Ints wanted)
{
    Floats detail =
        lanes_clamp(lanes_fast_log2(lanes_max(footprint, splat(1))), 0, (float)(texture->level_count - 1));
    Rgba sum = rgba_clear();
    for (int level = 0; lanes_any(wanted); level++) {
        Floats weight = 1.0f - lanes_abs(detail - (float)level);
        Ints uses = wanted & (weight > 0.0f);
        wanted &= detail > (float)level;
        if (!lanes_any(uses)) continue;
        const Image *image = &texture->levels[level];
        Rgba texels = image_sample(image, u * (float)image->shape.width, v * (float)image->shape.height,
                                   (Sampling){true, repeat, repeat});
        sum = rgba_select(uses, rgba_add(sum, rgba_scale(texels, weight)), sum);
    }
    return sum;
}

/* From premultiplied sRGB to premultiplied linear. */
LANES_INLINE Rgba texels_to_linear(Rgba texels)
{
    return rgba_premultiply(rgb_to_linear(rgba_unpremultiply(texels)), texels.alpha);
}
