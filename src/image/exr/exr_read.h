/* Decodes the data window of an OpenEXR file's first part, at its finest level, as floats. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

#define EXR_SIGNATURE "v/1\x01"

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */

/* Checks what can be checked without decoding a sample. The shape has 4 channels for RGBA, 3 for RGB, and 1
 * for Y or a lone channel of any name. */
bool exr_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem);
/* The first `max_channels` of those. Samples need not be finite. */
bool exr_decode(const uint8_t *bytes, size_t count, int max_channels, Image *image, Text *problem);
