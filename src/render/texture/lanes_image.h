/* Sampling 8-bit RGB and RGBA images on lanes. Coordinates are in pixels; centres lie at halves. */
#pragma once

#include "image/image.h"
#include "render/core/lanes_color.h"
#include "render/texture/lanes_noise.h"

typedef struct {
    bool smooth;             /* false: the nearest pixel */
    bool repeat_x, repeat_y; /* false: the border goes on for ever */
} Sampling;

LANES_INLINE LatticeSpan texel_span(Floats x, int size, bool repeat)
{
    if (repeat) return lattice_span(x, size);
    LatticeSpan span = lattice_span(lanes_clamp(x, 0, (float)(size - 1)), 0);
    span.after += span.after >= size;
    return span;
}

LANES_INLINE Rgba image_texels(const Image *image, Ints x, Ints y)
{
    Ints pixels = lanes_gather_bytes(image->samples, (y * image->shape.width + x) * image->shape.channels);
    return pixels_unpack(pixels, image->shape.channels);
}

/* From one packed pixel to the other. Opaque ones need no premultiplying. */
LANES_INLINE Rgba pixels_mix(IntPairs pixels, int channels, Floats t)
{
    if (channels == 4 && lanes_any((~(pixels.first & pixels.second) >> 24) != 0))
        return rgba_mix(rgba_unpack(pixels.first), rgba_unpack(pixels.second), t);
    return (Rgba){rgb_mix(rgb_unpack(pixels.first), rgb_unpack(pixels.second), t), splat(1)};
}

LANES_INLINE Rgba image_row_sample(const Image *image, LatticeSpan u, Ints y)
{
    int channels = image->shape.channels;
    Ints row = y * image->shape.width;
    IntPairs pixels = channels == 4 && !lanes_any(u.before >= u.after)
                          ? lanes_gather_pairs(image->samples, row + u.before)
                          : (IntPairs){lanes_gather_bytes(image->samples, (row + u.before) * channels),
                                       lanes_gather_bytes(image->samples, (row + u.after) * channels)};
    return pixels_mix(pixels, channels, u.fraction);
}

LANES_INLINE Rgba image_sample(const Image *image, Floats x, Floats y, Sampling sampling)
{
    float to_lattice = sampling.smooth ? 0.5f : 0;
    LatticeSpan u = texel_span(x - to_lattice, image->shape.width, sampling.repeat_x);
    LatticeSpan v = texel_span(y - to_lattice, image->shape.height, sampling.repeat_y);
    if (!sampling.smooth) return image_texels(image, u.before, v.before);
    Rgba upper = image_row_sample(image, u, v.before);
    if (!lanes_any(v.fraction != 0.0f)) return upper;
    return rgba_mix(upper, image_row_sample(image, u, v.after), v.fraction);
}
