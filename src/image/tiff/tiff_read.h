/* Decodes the first picture of a TIFF or BigTIFF file with libtiff, as the samples of a map. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

/* Whole numbers become 16-bit grey or RGB, with the lowest that their type holds as black. Floats become one
 * channel of this machine's floats, from the first band, which is marked by this depth. */

typedef struct {
    ImageShape shape;    /* as stored */
    int lowest, highest; /* of the type of its whole numbers */
} TiffInfo;

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */

/* Checks what can be checked without decoding a sample. */
bool tiff_inspect(const uint8_t *bytes, size_t count, TiffInfo *info, Text *problem);
/* Turned as its Orientation tag says. Floats need not be finite. */
bool tiff_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem);
