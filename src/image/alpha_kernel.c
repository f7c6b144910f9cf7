/* A two-pass distance transform that carries the colour along. Vectors reach past a row's end, and put back
 * what they found there. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/simd/lanes.h"
#include "image/alpha.h"

enum { PIXEL_BYTES = 4, ALPHA = 3, COLOR_BITS = 0xFFFFFF, UNREACHED = 2 * IMAGE_SIDE_LIMIT };

/* The Manhattan distance to the pixel whose colour this one has. */
typedef uint16_t Distance;
typedef Distance Distances __attribute__((vector_size(sizeof(Distance) * LANES)));

typedef struct {
    uint8_t *pixels;
    Distance *distances;
    int width;
} Row;

LANES_INLINE uint8_t *pixel_at(Row row, int x) { return row.pixels + (size_t)x * PIXEL_BYTES; }

LANES_INLINE Ints load_distances(Row row, int x)
{
    Distances distances;
    memcpy(&distances, row.distances + x, sizeof distances);
    return __builtin_convertvector(distances, Ints);
}

LANES_INLINE void store_distances(Row row, int x, Ints values)
{
    Distances distances = __builtin_convertvector(values, Distances);
    memcpy(row.distances + x, &distances, sizeof distances);
}

/* One past the last of the pixels from `x` on that are all clear, or all not. */
LANES_INLINE int span_end(Row row, int x, bool clear)
{
    for (; x + LANES <= row.width; x += LANES)
        if (lanes_any(((lanes_load_ints(pixel_at(row, x)) >> 24) == 0) ^ -(int)clear)) break;
    while (x < row.width && (pixel_at(row, x)[ALPHA] == 0) == clear)
        x++;
    return x;
}

/* This and the next spoil the distances after `end`, so spans must come from left to right. */
static void set_distances(Row row, int start, int end, int distance)
{
    for (int x = start; x < end; x += LANES)
        store_distances(row, x, splat_int(distance));
}

static void fill_span(Row row, int start, int end, int source)
{
    Ints color = splat_int(lanes_load_ints(pixel_at(row, source))[0] & COLOR_BITS);
    int direction = source < start ? 1 : -1;
    for (int x = start; x < end; x += LANES) {
        Ints columns = lanes_count_from(x);
        lanes_store_ints(pixel_at(row, x),
                         lanes_select_ints(columns < end, color, lanes_load_ints(pixel_at(row, x))));
        store_distances(row, x, (columns - source) * direction);
    }
}

static void bleed_within_row(Row row)
{
    for (int start = 0; start < row.width;) {
        int end = span_end(row, start, true);
        if (end - start == row.width) {
            set_distances(row, start, end, UNREACHED);
            return;
        }
        int middle = start == 0 ? 0 : end == row.width ? end : (start + end) / 2;
        if (start < middle) fill_span(row, start, middle, start - 1);
        if (middle < end) fill_span(row, middle, end, end);
        start = span_end(row, end, false);
        set_distances(row, end, start, 0);
    }
}

static void bleed_between_rows(Row from, Row to)
{
    for (int x = 0; x < to.width; x += LANES) {
        Ints offered = load_distances(from, x) + 1, own = load_distances(to, x);
        Ints nearer = (offered < own) & (lanes_count_from(x) < to.width);
        if (!lanes_any(nearer)) continue;
        store_distances(to, x, lanes_select_ints(nearer, offered, own));
        lanes_store_ints(pixel_at(to, x),
                         lanes_select_ints(nearer, lanes_load_ints(pixel_at(from, x)) & COLOR_BITS,
                                           lanes_load_ints(pixel_at(to, x))));
    }
}

LANES_INLINE Row row_at(const Image *image, Distance *distances, int y)
{
    return (Row){image_row(image, y), distances + (size_t)y * (size_t)image->shape.width, image->shape.width};
}

LANES_INLINE bool row_is_all(const Image *image, int y, bool clear)
{
    return span_end((Row){image_row(image, y), NULL, image->shape.width}, 0, clear) == image->shape.width;
}

/* Past the last row that shows anything, each pixel's nearest is that of the one in that row. */
static void extend_row(Image *image, int source, int top, int bottom)
{
    if (top == bottom) return;
    size_t bytes = image_row_bytes(image->shape);
    uint8_t *first = memcpy(image_row(image, top), image_row(image, source), bytes);
    for (size_t i = ALPHA; i < bytes; i += PIXEL_BYTES)
        first[i] = 0;
    for (int y = top + 1; y < bottom; y++)
        memcpy(image_row(image, y), first, bytes);
}

static void bleed(Image *image)
{
    int height = image->shape.height;
    Distance *distances = memory_allocate((size_t)image->shape.width * (size_t)height, sizeof *distances);
    for (int y = 0; y < height; y++) {
        bleed_within_row(row_at(image, distances, y));
        if (y && !row_is_all(image, y, false))
            bleed_between_rows(row_at(image, distances, y - 1), row_at(image, distances, y));
    }
    for (int y = height - 1; y > 0; y--)
        if (!row_is_all(image, y - 1, false))
            bleed_between_rows(row_at(image, distances, y), row_at(image, distances, y - 1));
    free(distances);
}

void KERNEL(alpha_bleed_rows)(Image *image)
{
    int top = 0, bottom = image->shape.height;
    while (top < bottom && row_is_all(image, top, true))
        top++;
    if (top == bottom) return;
    while (row_is_all(image, bottom - 1, true))
        bottom--;
    Image shown = {image->shape, image_row(image, top)};
    shown.shape.height = bottom - top;
    bleed(&shown);
    extend_row(image, top, 0, top);
    extend_row(image, bottom - 1, bottom, image->shape.height);
}
