#include "image/png_plain.h"

#include "base/lanes.h"
#include "image/png_filter.h"

/* Most filters need the pixel to the left, so a vector holds one pixel's samples, and spare lanes. */
typedef uint8_t Pixel __attribute__((vector_size(8)));
typedef int16_t WidePixel __attribute__((vector_size(16)));

LANES_INLINE Pixel load(const uint8_t *bytes)
{
    Pixel pixel;
    memcpy(&pixel, bytes, sizeof pixel);
    return pixel;
}

LANES_INLINE WidePixel load_wide(const uint8_t *bytes)
{
    return __builtin_convertvector(load(bytes), WidePixel);
}
LANES_INLINE void store(uint8_t *bytes, Pixel pixel) { memcpy(bytes, &pixel, 4); }
LANES_INLINE WidePixel magnitude(WidePixel values) { return (values ^ (values >> 15)) - (values >> 15); }
LANES_INLINE WidePixel pick(WidePixel mask, WidePixel yes, WidePixel no)
{
    return (yes & mask) | (no & ~mask);
}

LANES_INLINE WidePixel predict_paeth(WidePixel left, WidePixel above, WidePixel corner)
{
    WidePixel off_left = magnitude(above - corner), off_above = magnitude(left - corner);
    WidePixel off_corner = magnitude(left + above - corner - corner);
    return pick((off_left > off_above) | (off_left > off_corner), pick(off_above > off_corner, corner, above),
                left);
}

static void undo_sub(const uint8_t *differences, size_t count, size_t step, uint8_t *row)
{
    Pixel left = {0};
    for (size_t i = 0; i < count; i += step) {
        left += load(differences + i);
        store(row + i, left);
    }
}

static void undo_up(const uint8_t *differences, const uint8_t *above, size_t count, uint8_t *row)
{
    size_t i = 0;
    for (; i + sizeof(Bytes) <= count; i += sizeof(Bytes)) {
        Bytes sum, predicted;
        memcpy(&sum, differences + i, sizeof sum);
        memcpy(&predicted, above + i, sizeof predicted);
        sum += predicted;
        memcpy(row + i, &sum, sizeof sum);
    }
    for (; i < count; i++)
        row[i] = (uint8_t)(differences[i] + above[i]);
}

bool KERNEL(png_unfilter_row)(const uint8_t *filtered, const uint8_t *above, Image *target)
{
    size_t count = image_row_bytes(target->shape), step = (size_t)target->shape.channels;
    uint8_t filter = *filtered++, *row = target->samples;
    if (filter == FILTER_NONE) memcpy(row, filtered, count);
    if (filter == FILTER_SUB) undo_sub(filtered, count, step, row);
    if (filter == FILTER_UP) undo_up(filtered, above, count, row);
    if (filter != FILTER_AVERAGE && filter != FILTER_PAETH) return filter < FILTER_AVERAGE;

    WidePixel left = {0}, corner = {0};
    for (size_t i = 0; i < count; i += step) {
        WidePixel up = load_wide(above + i);
        WidePixel predicted = filter == FILTER_PAETH ? predict_paeth(left, up, corner) : (left + up) >> 1;
        left = (load_wide(filtered + i) + predicted) & 0xFF;
        corner = up;
        store(row + i, __builtin_convertvector(left, Pixel));
    }
    return true;
}
