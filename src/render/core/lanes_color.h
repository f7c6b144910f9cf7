/* Colours on lanes, which may be linear or sRGB. A packed pixel is one word: red in the low byte, then
 * green, blue and straight alpha. */
#pragma once

#include "base/simd/lanes_maths.h"
#include "image/lanes_rgb.h"
#include "render/core/color.h"

/* `color` is premultiplied by `alpha`. */
typedef struct {
    Rgb color;
    Floats alpha;
} Rgba;

LANES_INLINE Rgb rgb_splat(LinearColor color)
{
    return (Rgb){splat(color.red), splat(color.green), splat(color.blue)};
}
LANES_INLINE Rgb srgb_splat(SrgbColor color)
{
    return (Rgb){splat(color.red), splat(color.green), splat(color.blue)};
}

/* Of sRGB, by ITU-R BT.709. */
LANES_INLINE Floats rgb_luma(Rgb a) { return 0.2126f * a.red + 0.7152f * a.green + 0.0722f * a.blue; }

LANES_INLINE Rgb rgb_whiten(Rgb color, Floats t) { return rgb_mix(color, rgb_of(1, 1, 1), t); }
LANES_INLINE Rgb rgb_sqrt(Rgb a) { return (Rgb){lanes_sqrt(a.red), lanes_sqrt(a.green), lanes_sqrt(a.blue)}; }

/* This and its inverse are polynomial fits, within 0.2 of a level in 255 of the sRGB curve. Values past 1
 * clip. */
LANES_INLINE Floats lanes_to_srgb(Floats linear)
{
    Floats x = lanes_saturate(linear), root = lanes_sqrt(x), fourth = lanes_sqrt(root);
    Floats curve =
        -0.0652269f +
        fourth * (0.2004953f + fourth * (1.1120723f + fourth * (-0.3248497f + fourth * 0.0775635f)));
    return lanes_select(x < 0.0031308f, x * 12.92f, curve);
}

LANES_INLINE Floats lanes_to_linear(Floats x)
{
    Floats curve = 0.0011441f + x * (0.0264549f + x * (0.5698380f + x * (0.5116013f - x * 0.1096536f)));
    return lanes_select(x < 0.04045f, x * (1 / 12.92f), curve);
}

LANES_INLINE Rgb rgb_to_srgb(Rgb a)
{
    return (Rgb){lanes_to_srgb(a.red), lanes_to_srgb(a.green), lanes_to_srgb(a.blue)};
}

LANES_INLINE Rgb rgb_to_linear(Rgb a)
{
    return (Rgb){lanes_to_linear(a.red), lanes_to_linear(a.green), lanes_to_linear(a.blue)};
}

/* `color` is premultiplied already. */
LANES_INLINE Rgba rgba_splat(SrgbColor color) { return (Rgba){srgb_splat(color), splat(color.alpha)}; }
LANES_INLINE Rgba rgba_clear(void) { return rgba_splat((SrgbColor){0}); }
LANES_INLINE Rgba rgba_premultiply(Rgb color, Floats alpha) { return (Rgba){rgb_scale(color, alpha), alpha}; }
LANES_INLINE Rgba rgba_scale(Rgba a, Floats factor)
{
    return (Rgba){rgb_scale(a.color, factor), a.alpha * factor};
}
LANES_INLINE Rgba rgba_add(Rgba a, Rgba b) { return (Rgba){rgb_add(a.color, b.color), a.alpha + b.alpha}; }
/* The over operator (Porter and Duff, 1984): front + (1 - front.alpha) * back. */
LANES_INLINE Rgba rgba_over(Rgba front, Rgba back)
{
    return rgba_add(front, rgba_scale(back, 1.0f - front.alpha));
}

LANES_INLINE Rgba rgba_mix(Rgba a, Rgba b, Floats t)
{
    return (Rgba){rgb_mix(a.color, b.color, t), lanes_mix(a.alpha, b.alpha, t)};
}

/* Divides the colour by its alpha again. */
LANES_INLINE Rgb rgba_unpremultiply(Rgba a)
{
    return rgb_scale(a.color, 1.0f / lanes_max(a.alpha, splat(1e-6f)));
}

LANES_INLINE Floats lanes_from_byte(Ints pixels, int shift)
{
    return lanes_to_floats((pixels >> shift) & 255) * (1.0f / 255);
}

LANES_INLINE Words lanes_to_byte(Floats value)
{
    return (Words)lanes_to_ints(lanes_saturate(value) * 255.0f + 0.5f);
}

LANES_INLINE Rgb rgb_unpack(Ints pixels)
{
    return (Rgb){lanes_from_byte(pixels, 0), lanes_from_byte(pixels, 8), lanes_from_byte(pixels, 16)};
}

LANES_INLINE Rgba rgba_unpack(Ints pixels)
{
    return rgba_premultiply(rgb_unpack(pixels), lanes_from_byte(pixels, 24));
}

/* Of an image with 3 or 4 channels. */
LANES_INLINE Rgba pixels_unpack(Ints pixels, int channels)
{
    return channels == 4 ? rgba_unpack(pixels) : (Rgba){rgb_unpack(pixels), splat(1)};
}

LANES_INLINE Ints rgb_pack(Rgb color)
{
    return (Ints)(lanes_to_byte(color.red) | lanes_to_byte(color.green) << 8 |
                  lanes_to_byte(color.blue) << 16 | 0xFF000000U);
}

/* A pixel that rounds to clear is all zero. */
LANES_INLINE Ints rgb_pack_with_alpha(Rgb straight, Floats alpha)
{
    Words byte = lanes_to_byte(alpha);
    return ((rgb_pack(straight) & 0xFFFFFF) | (Ints)(byte << 24)) & (byte != 0);
}

LANES_INLINE Ints rgba_pack(Rgba pixel)
{
    return rgb_pack_with_alpha(rgba_unpremultiply(pixel), pixel.alpha);
}

LANES_INLINE Rgba rgba_select(Ints mask, Rgba yes, Rgba no)
{
    return (Rgba){rgb_select(mask, yes.color, no.color), lanes_select(mask, yes.alpha, no.alpha)};
}
