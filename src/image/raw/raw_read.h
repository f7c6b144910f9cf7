/* Height maps with no header, as terrain tools save them: a square of 16-bit little-endian samples. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

/* The side of the square that `count` bytes make, or 0. */
size_t raw_side(size_t count);

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */
bool raw_inspect(size_t count, ImageShape *shape, Text *problem);
/* As 16-bit grey. */
bool raw_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem);
