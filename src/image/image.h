/* Pixels in memory, laid out as a PNG holds them before filtering. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { IMAGE_SIDE_LIMIT = 16384, IMAGE_FLOAT_DEPTH = 32 };

typedef struct {
    int width, height;
    int channels; /* 1 grey, 3 RGB, 4 RGBA: straight alpha in whole numbers, premultiplied in floats */
    int depth;    /* bits a sample: 8, 16 with the high byte first, or 32 for the machine's floats */
} ImageShape;

typedef struct {
    int x, y, width, height;
} PixelBox;

typedef struct {
    ImageShape shape;
    uint8_t *samples; /* rows from the top, with no padding between them */
} Image;

static inline size_t image_row_bytes(ImageShape shape)
{
    return (size_t)shape.width * (size_t)(shape.channels * shape.depth / 8);
}

static inline uint8_t *image_row(const Image *image, int y)
{
    return image->samples + (size_t)y * image_row_bytes(image->shape);
}

static inline bool image_holds_floats(ImageShape shape) { return shape.depth == IMAGE_FLOAT_DEPTH; }

static inline float *image_float_row(const Image *image, int y)
{
    return (float *)(void *)image_row(image, y);
}

/* The samples start undefined. */
Image image_create(ImageShape shape);
void image_free(Image *image);

/* The manifest's `pixel_hash`. Floats count by their bits, low byte first, so a picture must hold no NaN. */
uint64_t image_hash(const Image *image);
