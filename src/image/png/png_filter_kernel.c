#include "image/png/png_filter.h"

#include <stdlib.h>

#include "base/simd/lanes.h"

enum { TRIAL_BYTES = 32, TRIAL_SPACING = 256 };

typedef struct {
    const uint8_t *bytes, *above;
    size_t count, pixel_bytes;
} Row;

static Row row_at(const Image *rows, int y)
{
    return (Row){image_row(rows, y), y ? image_row(rows, y - 1) : NULL, image_row_bytes(rows->shape),
                 (size_t)(rows->shape.channels * rows->shape.depth / 8)};
}

/* Enough for any pixel. Undoing most filters needs the pixel to the left, so it takes one at a time. */
typedef uint8_t Samples __attribute__((vector_size(8)));
typedef int16_t WideSamples __attribute__((vector_size(16)));

LANES_INLINE Samples load(const uint8_t *bytes)
{
    Samples samples;
    memcpy(&samples, bytes, sizeof samples);
    return samples;
}

LANES_INLINE WideSamples load_wide(const uint8_t *bytes)
{
    return __builtin_convertvector(load(bytes), WideSamples);
}
LANES_INLINE void store(uint8_t *bytes, Samples samples, size_t count) { memcpy(bytes, &samples, count); }
LANES_INLINE Samples narrow(WideSamples values) { return __builtin_convertvector(values, Samples); }
LANES_INLINE WideSamples abs_wide(WideSamples values) { return (values ^ (values >> 15)) - (values >> 15); }
LANES_INLINE WideSamples select_wide(WideSamples mask, WideSamples yes, WideSamples no)
{
    return (yes & mask) | (no & ~mask);
}

/* For FILTER_AVERAGE and FILTER_PAETH. pa, pb and pc are the PNG specification's names. */
LANES_INLINE WideSamples predict(Filter filter, WideSamples left, WideSamples above, WideSamples upper_left)
{
    if (filter == FILTER_AVERAGE) return (left + above) >> 1;
    WideSamples pa = abs_wide(above - upper_left), pb = abs_wide(left - upper_left);
    WideSamples pc = abs_wide(left + above - upper_left - upper_left);
    return select_wide((pa > pb) | (pa > pc), select_wide(pb > pc, upper_left, above), left);
}

/* `sign` is 1 or -1. */
LANES_INLINE void add_bytes(const uint8_t *bytes, int sign, const uint8_t *predictions, size_t count,
                            uint8_t *sums)
{
    size_t i = 0;
    for (; i + sizeof(Bytes) <= count; i += sizeof(Bytes)) {
        Bytes sum, predicted;
        memcpy(&sum, bytes + i, sizeof sum);
        memcpy(&predicted, predictions + i, sizeof predicted);
        sum = sign > 0 ? sum + predicted : sum - predicted;
        memcpy(sums + i, &sum, sizeof sum);
    }
    for (; i < count; i++)
        sums[i] = (uint8_t)(bytes[i] + sign * predictions[i]);
}

static void apply_filter(Row row, Filter filter, uint8_t *filtered)
{
    size_t step = row.pixel_bytes;
    *filtered++ = (uint8_t)filter;
    if (filter == FILTER_SUB) {
        memcpy(filtered, row.bytes, step);
        add_bytes(row.bytes + step, -1, row.bytes, row.count - step, filtered + step);
    } else if (filter == FILTER_UP) {
        add_bytes(row.bytes, -1, row.above, row.count, filtered);
    } else {
        WideSamples zero = {0};
        store(filtered, load(row.bytes) - narrow(predict(filter, zero, load_wide(row.above), zero)), step);
        for (size_t i = step; i < row.count; i += sizeof(Samples)) {
            WideSamples predicted = predict(filter, load_wide(row.bytes + i - step), load_wide(row.above + i),
                                            load_wide(row.above + i - step));
            store(filtered + i, load(row.bytes + i) - narrow(predicted), sizeof(Samples));
        }
    }
}

bool KERNEL(png_unfilter_row)(const uint8_t *filtered, const uint8_t *above, Image *target)
{
    enum { MAX_CHANNELS = 4 }; /* storing a fixed count is quicker */
    size_t count = image_row_bytes(target->shape), step = (size_t)target->shape.channels;
    uint8_t filter = *filtered++, *row = target->samples;
    if (filter == FILTER_NONE) {
        memcpy(row, filtered, count);
    } else if (filter == FILTER_SUB) {
        Samples left = {0};
        for (size_t i = 0; i < count; i += step) {
            left += load(filtered + i);
            store(row + i, left, MAX_CHANNELS);
        }
    } else if (filter == FILTER_UP) {
        add_bytes(filtered, 1, above, count, row);
    } else if (filter <= FILTER_PAETH) {
        WideSamples left = {0}, upper_left = {0};
        for (size_t i = 0; i < count; i += step) {
            WideSamples up = load_wide(above + i);
            left = (load_wide(filtered + i) + predict(filter, left, up, upper_left)) & 0xFF;
            upper_left = up;
            store(row + i, narrow(left), MAX_CHANNELS);
        }
    }
    return filter <= FILTER_PAETH;
}

/* Bits grow about as the root of the differences: a few large ones cost less than many small ones. The fixed
 * count lets compilers use a single sum-of-differences instruction. */
static float trial_cost(const uint8_t *bytes, const uint8_t *predictions)
{
    int distance = 0;
    for (int i = 0; i < TRIAL_BYTES; i++)
        distance += abs(bytes[i] - predictions[i]);
    return sqrtf((float)distance);
}

static Filter guess_filter(Row row)
{
    if (!row.above) return FILTER_SUB;
    float from_left = 0, from_above = 0;
    for (size_t i = row.pixel_bytes; i + TRIAL_BYTES <= row.count; i += TRIAL_SPACING) {
        from_left += trial_cost(row.bytes + i, row.bytes + i - row.pixel_bytes);
        from_above += trial_cost(row.bytes + i, row.above + i);
    }
    /* Sub wins a tie: its rows often repeat the one above, which deflate finds. */
    return from_left <= from_above ? FILTER_SUB : FILTER_UP;
}

void KERNEL(png_filter_fast)(const Image *rows, uint8_t *filtered)
{
    for (int y = 0; y < rows->shape.height; y++) {
        Row row = row_at(rows, y);
        apply_filter(row, guess_filter(row), filtered);
        filtered += 1 + row.count;
    }
}

/* The PNG specification's heuristic: the filter with the minimum sum of absolute differences. */
static Filter find_best_filter(Row row, uint8_t *scratch)
{
    Filter best = FILTER_SUB;
    int min_sum = INT32_MAX;
    for (Filter filter = FILTER_SUB; row.above && filter <= FILTER_PAETH && min_sum > 0; filter++) {
        apply_filter(row, filter, scratch);
        int sum = 0;
        for (size_t i = 1; i <= row.count; i++)
            sum += abs((int8_t)scratch[i]);
        if (sum < min_sum) {
            min_sum = sum;
            best = filter;
        }
    }
    return best;
}

void KERNEL(png_filter_best)(const Image *rows, uint8_t *filtered)
{
    for (int y = 0; y < rows->shape.height; y++) {
        Row row = row_at(rows, y);
        apply_filter(row, find_best_filter(row, filtered), filtered);
        filtered += 1 + row.count;
    }
}
