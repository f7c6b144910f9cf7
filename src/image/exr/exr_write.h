/* Encodes a picture of floats as an OpenEXR file: ZIP-compressed scanlines of Y, RGB or RGBA. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

/* The header's "software" attribute as it is stored, which tells these files from other programs'. */
#define EXR_WRITER_MARK "software\0string\0\7\0\0\0sploosh"

/* Whether this build and this machine can write one. If not, `problem` gets the reason and the cure. */
bool exr_can_encode(Text *problem);
/* Only after that. `small` takes longer over the same samples. False if the library runs out of memory. */
bool exr_encode(const Image *image, bool small, Text *file);
