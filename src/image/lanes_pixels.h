/* Reads 8-bit RGB or RGBA pixels into lanes, for *_kernel.c files. */
#pragma once

#include "image/lanes_rgb.h"

/* Red is in the low byte of each word. */
LANES_INLINE Ints lanes_pixel_words(const uint8_t *row, int channels, Ints columns)
{
    Ints words = lanes_gather_bytes(row, columns * channels);
    return channels == 4 ? words : words | ~0xffffff;
}

/* Each from 0 to 255. */
LANES_INLINE Rgb rgb_unpack_levels(Ints words)
{
    return (Rgb){lanes_to_floats(words & 255), lanes_to_floats(words >> 8 & 255),
                 lanes_to_floats(words >> 16 & 255)};
}

LANES_INLINE Ints lanes_alpha(Ints words) { return words >> 24 & 255; }
