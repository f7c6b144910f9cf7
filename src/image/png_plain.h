/* The quick way to read the commonest PNG files: ISA-L's inflate, and filters undone in vectors. */
#pragma once

#include "base/simd.h"
#include "image/png_chunks.h"

/* Gives RGB or RGBA, as stored. False leaves the file to libpng: it is of another kind, or it is irregular,
 * or ISA-L is absent. */
bool png_plain_decode(const PngFacts *facts, Image *image);

/* Makes row y of an 8-bit RGB or RGBA image from a filter's number and its differences, and may write over
 * the byte after it. False for an unknown filter. */
KERNEL_DECLARE(bool, png_unfilter_row, (const uint8_t *filtered, Image *image, int y));
