/* Reads a picture of floats as RGBA, and makes one fit for a web page. */
#pragma once

#include "image/image.h"

/* Red, green, blue or alpha, whichever channels the picture has. */
static inline float image_float_at(const Image *image, int x, int y, int channel)
{
    int channels = image->shape.channels;
    if (channel == 3 && channels < 4) return 1;
    return image_float_row(image, y)[x * channels + (channels == 1 ? 0 : channel)];
}

/* 8-bit RGBA. Colour is encoded as sRGB and clipped at 1, as an EXR viewer shows it. Data is stretched from
 * its lowest finite sample to its highest. */
Image float_preview_create(const Image *floats, bool holds_color);
