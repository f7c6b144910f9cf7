/* Decodes Radiance .hdr files with stb_image. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */

/* Checks what can be checked without decoding a pixel. */
bool radiance_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem);
/* As RGB floats. */
bool radiance_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem);
