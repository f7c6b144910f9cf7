/* A short list of exact colours, from a palette file or from pictures. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/color.h"
#include "image/image.h"

enum { SWATCH_LIMIT = 256 };

/* Opaque, and each once, in the order in which they were met. */
typedef struct {
    Color colors[SWATCH_LIMIT];
    int count;
    bool overflowed; /* there were more */
} Swatches;

typedef enum { SWATCHES_GIMP, SWATCHES_HEX } SwatchFormat;

/* Adds the pixels of an 8-bit RGB or RGBA picture that are at least half opaque. */
void swatches_add_image(Swatches *swatches, const Image *image);

/* These two fail if there is no colour, or too many. */
bool swatches_parse(const Text *file, SwatchFormat format, Swatches *swatches, Text *problem);
bool swatches_of_image(const Image *image, Swatches *swatches, Text *problem);
