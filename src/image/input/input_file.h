/* A picture or map that a scene names, in whichever format it has. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"
#include "image/input/input_format.h"
#include "image/value_grid.h"

#define PICTURE_FORMATS "PNG, JPEG or WebP"
#define BACKGROUND_FORMATS "PNG, JPEG, WebP, Radiance HDR or OpenEXR"
#define MAP_FORMATS "NumPy, TIFF, OpenEXR, PNG, JPEG, WebP or raw 16-bit"

typedef enum { INPUT_AS_PICTURE, INPUT_AS_BACKGROUND, INPUT_AS_MAP } InputUse;

typedef struct {
    const uint8_t *bytes; /* the caller's */
    size_t count;
    InputKind kind;
    size_t pixels;       /* 0 for a NumPy file, which is no larger when decoded */
    bool holds_values;   /* numbers to be used as they are, and not levels from black to white */
    int lowest, highest; /* a TIFF file's numbers for black and white */
} InputFile;

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */

/* Checks the format, the size and whatever else can be checked without decoding. */
bool input_inspect(const char *name, const void *bytes, size_t count, InputUse use, InputFile *file,
                   Text *problem);

/* Of a picture, as 8-bit RGBA; but of a background that holds values, as grey or RGB floats. */
bool input_decode_picture(const InputFile *file, Image *image, Text *problem);
/* Of a map that does not hold values: grey, RGB or RGBA, at 8 or 16 bits, with no loss. */
bool input_decode_levels(const InputFile *file, Image *image, Text *problem);
/* Of a map that does. */
bool input_decode_values(const InputFile *file, ValueGrid *grid, Text *problem);
