/* Decodes a stored frame, PNG or OpenEXR, with no loss. */
#pragma once

#include <string.h>

#include "image/exr/exr_read.h"
#include "image/png/picture_decode.h"

static inline bool frame_is_exr(const Text *file)
{
    return file->length >= strlen(EXR_SIGNATURE) &&
           memcmp(file->bytes, EXR_SIGNATURE, strlen(EXR_SIGNATURE)) == 0;
}

/* Of an OpenEXR file, `info` gets only the size. */
static inline bool frame_inspect(const Text *file, PngInfo *info, Text *problem)
{
    if (!frame_is_exr(file)) return png_inspect(text_string(file), file->length, info, problem);
    ImageShape shape = {0};
    bool valid = exr_inspect((const uint8_t *)file->bytes, file->length, &shape, problem);
    *info = (PngInfo){.width = shape.width, .height = shape.height};
    return valid;
}

static inline bool frame_decode(const Text *file, const PngInfo *info, Image *image, Text *problem)
{
    return frame_is_exr(file) ? exr_decode((const uint8_t *)file->bytes, file->length, 4, image, problem)
                              : picture_decode(file, info, image, problem);
}
