/* What the files that compare pictures share. Samples here run to FULL_SAMPLE, whatever a picture's depth. */
#pragma once

#include "base/simd.h"
#include "image/compare.h"

enum { FULL_SAMPLE = 65535, SAMPLES_PER_LEVEL = 257 /* of an 8-bit sample */ };

/* A pixel's mark is its largest error, plus MARK_DIFFERS; or MARK_IGNORED. */
enum { MARK_DIFFERS = 1 << 16, MARK_IGNORED = -1 };

#define LUMA_RED 0.29889531
#define LUMA_GREEN 0.58662247
#define LUMA_BLUE 0.11448223

typedef struct {
    int rgba[4];
} WideColor;

static inline WideColor image_color_at(const Image *image, int x, int y)
{
    size_t channels = (size_t)image->shape.channels, bytes = (size_t)image->shape.depth / 8;
    const uint8_t *sample = image_row(image, y) + (size_t)x * channels * bytes;
    WideColor color = {{0, 0, 0, FULL_SAMPLE}};
    for (size_t i = 0; i < channels; i++, sample += bytes)
        color.rgba[i] = sample[0] << 8 | sample[bytes - 1];
    return color;
}

/* Whole numbers, so that the order of a sum does not matter. */
typedef struct {
    uint64_t pixels, squared_error;
    int max_error;
    bool alpha_differs;
} Tally;

/* Marks each pixel of row y that is not MARK_IGNORED already. `marks` is padded to the lanes with those. */
KERNEL_DECLARE(void, compare_row,
               (const Image *a, const Image *b, int y, const CompareRules *rules, int32_t *marks,
                Tally *tally));

/* Whether the pixel lies on a smoothed edge in either picture. */
bool pixel_is_antialiased(const Image *a, const Image *b, int x, int y);
