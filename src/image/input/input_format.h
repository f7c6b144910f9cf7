/* Tells a file's format from its first bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Any picture can be a map. Radiance and OpenEXR files can be skies, and those from INPUT_EXR on maps. */
typedef enum {
    INPUT_OTHER,
    INPUT_PNG,
    INPUT_JPEG,
    INPUT_WEBP,
    INPUT_RADIANCE,
    INPUT_EXR,
    INPUT_TIFF,
    INPUT_RAW,
    INPUT_NPY
} InputFormat;

typedef struct {
    InputFormat format;
    const char *noun; /* such as "a GIF file"; NULL if it is of no known format */
} InputKind;

/* `name` counts only for a raw file, which has no signature. */
InputKind input_kind(const char *name, const uint8_t *bytes, size_t count);
