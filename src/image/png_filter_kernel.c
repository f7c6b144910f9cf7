#include "image/png_filter.h"

#include <stdlib.h>

#include "base/lanes.h"

enum { SAMPLE_BYTES = 32, SAMPLE_SPACING = 256 };

typedef struct {
    const uint8_t *bytes, *above;
    size_t count, pixel_bytes;
} Row;

static Row row_at(const Image *rows, int y)
{
    return (Row){image_row(rows, y), y ? image_row(rows, y - 1) : NULL, image_row_bytes(rows->shape),
                 (size_t)(rows->shape.channels * rows->shape.depth / 8)};
}

static void subtract(const uint8_t *bytes, const uint8_t *predictions, size_t count, uint8_t *differences)
{
    size_t i = 0;
    for (; i + sizeof(Bytes) <= count; i += sizeof(Bytes)) {
        Bytes actual, predicted;
        memcpy(&actual, bytes + i, sizeof actual);
        memcpy(&predicted, predictions + i, sizeof predicted);
        actual -= predicted;
        memcpy(differences + i, &actual, sizeof actual);
    }
    for (; i < count; i++)
        differences[i] = (uint8_t)(bytes[i] - predictions[i]);
}

static int predict_paeth(int left, int above, int corner)
{
    int off_left = abs(above - corner), off_above = abs(left - corner);
    int off_corner = abs(left + above - 2 * corner);
    if (off_left <= off_above && off_left <= off_corner) return left;
    return off_above <= off_corner ? above : corner;
}

static void apply_filter(Row row, Filter filter, uint8_t *filtered)
{
    size_t step = row.pixel_bytes;
    *filtered++ = (uint8_t)filter;
    if (filter == FILTER_SUB) {
        memcpy(filtered, row.bytes, step);
        subtract(row.bytes + step, row.bytes, row.count - step, filtered + step);
    } else if (filter == FILTER_UP) {
        subtract(row.bytes, row.above, row.count, filtered);
    } else {
        for (size_t i = 0; i < row.count; i++) {
            int left = i < step ? 0 : row.bytes[i - step], corner = i < step ? 0 : row.above[i - step];
            int prediction = filter == FILTER_AVERAGE ? (left + row.above[i]) / 2
                                                      : predict_paeth(left, row.above[i], corner);
            filtered[i] = (uint8_t)(row.bytes[i] - prediction);
        }
    }
}

/* The fixed count lets compilers use a single sum-of-differences instruction. */
static int sample_distance(const uint8_t *bytes, const uint8_t *predictions)
{
    int distance = 0;
    for (int i = 0; i < SAMPLE_BYTES; i++)
        distance += abs(bytes[i] - predictions[i]);
    return distance;
}

static Filter guess_filter(Row row)
{
    if (!row.above) return FILTER_SUB;
    int from_left = 0, from_above = 0;
    for (size_t i = row.pixel_bytes; i + SAMPLE_BYTES <= row.count; i += SAMPLE_SPACING) {
        from_left += sample_distance(row.bytes + i, row.bytes + i - row.pixel_bytes);
        from_above += sample_distance(row.bytes + i, row.above + i);
    }
    /* Sub wins a tie: its rows often repeat the one above, which deflate finds. */
    return from_left <= from_above ? FILTER_SUB : FILTER_UP;
}

void KERNEL(png_filter_quickly)(const Image *rows, uint8_t *filtered)
{
    for (int y = 0; y < rows->shape.height; y++) {
        Row row = row_at(rows, y);
        apply_filter(row, guess_filter(row), filtered);
        filtered += 1 + row.count;
    }
}

/* The PNG specification's advice: keep the filter whose signed differences are least in sum. */
static Filter find_best_filter(Row row, uint8_t *scratch)
{
    Filter best = FILTER_SUB;
    int least = INT32_MAX;
    for (Filter filter = FILTER_SUB; row.above && filter <= FILTER_PAETH && least > 0; filter++) {
        apply_filter(row, filter, scratch);
        int sum = 0;
        for (size_t i = 1; i <= row.count; i++)
            sum += abs((int8_t)scratch[i]);
        if (sum < least) {
            least = sum;
            best = filter;
        }
    }
    return best;
}

void KERNEL(png_filter_thoroughly)(const Image *rows, uint8_t *filtered)
{
    for (int y = 0; y < rows->shape.height; y++) {
        Row row = row_at(rows, y);
        apply_filter(row, find_best_filter(row, filtered), filtered);
        filtered += 1 + row.count;
    }
}
