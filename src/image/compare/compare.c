#include "image/compare/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "base/memory.h"
#include "image/color16.h"
#include "image/compare/antialiasing.h"
#include "image/compare/compare_row.h"
#include "image/compare/float_levels.h"
#include "image/png/png_fast.h"

enum { BAND_ROWS = 64 };

typedef struct {
    const Image *a, *b;
    const CompareRules *rules;
    Image *heat_map;
    ErrorSums *band_sums; /* one a band */
} Comparison;

static void clear_marks(const CompareRules *rules, int y, int width, int32_t *marks)
{
    memset(marks, 0, (size_t)width * sizeof *marks);
    for (int x = width; x < pad_to_lanes(width); x++)
        marks[x] = MARK_IGNORED;
    for (size_t i = 0; i < rules->ignored_count; i++) {
        PixelBox region = rules->ignored[i];
        if (y < region.y || y - region.y >= region.height) continue;
        for (int x = region.x; x < width && x - region.x < region.width; x++)
            marks[x] = MARK_IGNORED;
    }
}

static void discount_antialiasing(const Comparison *comparison, int y, int32_t *marks, ErrorSums *sums)
{
    for (int x = 0; x < comparison->a->shape.width; x++)
        if (marks[x] >= MARK_DIFFERS && pixel_is_antialiased(comparison->a, comparison->b, x, y)) {
            marks[x] -= MARK_DIFFERS;
            sums->pixels--;
        }
}

/* Differences run from red to yellow, and tolerated ones are blue, over a dim copy of the picture. */
static void paint_heat(Color16 under, int32_t mark, uint8_t *rgb)
{
    double luma = LUMA_RED * under.rgba[0] + LUMA_GREEN * under.rgba[1] + LUMA_BLUE * under.rgba[2];
    int grey = 12 + (int)(72 * luma * under.rgba[3] / (double)MAX_SAMPLE_16 / (double)MAX_SAMPLE_16);
    memset(rgb, mark == MARK_IGNORED ? grey / 3 : grey, 3);
    if (mark >= MARK_DIFFERS) {
        double heat = sqrt((double)(mark - MARK_DIFFERS) / (double)MAX_SAMPLE_16);
        memcpy(rgb, (uint8_t[]){255, (uint8_t)(255 * heat), 32}, 3);
    } else if (mark > 0) {
        memcpy(rgb, (uint8_t[]){40, 100, 200}, 3);
    }
}

static bool rows_are_identical(const Image *a, const Image *b, int y)
{
    size_t bytes = image_row_bytes(a->shape);
    return bytes == image_row_bytes(b->shape) && memcmp(image_row(a, y), image_row(b, y), bytes) == 0;
}

static void compare_band(void *context, size_t band)
{
    const Comparison *comparison = context;
    const Image *a = comparison->a, *b = comparison->b;
    int width = a->shape.width, top = (int)band * BAND_ROWS;
    int32_t *marks = NEW_ARRAY(int32_t, pad_to_lanes(width));
    ErrorSums sums = {0};
    for (int y = top; y < min_int(top + BAND_ROWS, a->shape.height); y++) {
        if (!comparison->heat_map && rows_are_identical(a, b, y)) continue;
        clear_marks(comparison->rules, y, width, marks);
        KERNEL_PICK(compare_row)(a, b, y, comparison->rules, marks, &sums);
        if (comparison->rules->ignore_antialiasing) discount_antialiasing(comparison, y, marks, &sums);
        for (int x = 0; comparison->heat_map && x < width; x++)
            paint_heat(image_color_at(a, x, y), marks[x], image_row(comparison->heat_map, y) + (size_t)x * 3);
    }
    comparison->band_sums[band] = sums;
    free(marks);
}

/* PSNR = 10·log10(peak² / mean squared error) */
static Difference difference_of(ErrorSums total, int width, int height)
{
    if (!total.squared_error) return (Difference){.psnr = INFINITY};
    double samples = (double)width * height * (total.alpha_differs ? 4 : 3);
    double ratio = samples * (double)MAX_SAMPLE_16 * (double)MAX_SAMPLE_16 / (double)total.squared_error;
    return (Difference){total.pixels, (double)total.max_error / (double)SCALE_8_TO_16,
                        10 * portable_log(ratio) / portable_log(10)};
}

static Difference compare_levels(const Image *a, const Image *b, const CompareRules *rules, ThreadPool *pool,
                                 Image *heat_map)
{
    if (heat_map) *heat_map = image_create((ImageShape){a->shape.width, a->shape.height, 3, 8});
    size_t bands = (size_t)divide_up(a->shape.height, BAND_ROWS);
    Comparison comparison = {a, b, rules, heat_map, NEW_ARRAY(ErrorSums, bands)};
    thread_pool_run(pool, bands, compare_band, &comparison);
    ErrorSums total = {0};
    for (const ErrorSums *sums = comparison.band_sums; sums < comparison.band_sums + bands; sums++) {
        total.pixels += sums->pixels;
        total.squared_error += sums->squared_error;
        total.max_error = max_int(total.max_error, sums->max_error);
        total.alpha_differs |= sums->alpha_differs;
    }
    free(comparison.band_sums);
    return difference_of(total, a->shape.width, a->shape.height);
}

Difference image_compare(const Image *a, const Image *b, const CompareRules *rules, ThreadPool *pool,
                         Image *heat_map)
{
    if (!image_holds_floats(a->shape)) return compare_levels(a, b, rules, pool, heat_map);
    Image levels[2];
    float_levels_create(a, b, levels);
    Difference difference = compare_levels(&levels[0], &levels[1], rules, pool, heat_map);
    image_free(&levels[0]);
    image_free(&levels[1]);
    return difference;
}

bool png_compare_rows(const PngInfo *a, const PngInfo *b, const CompareRules *rules, Difference *difference)
{
    if (rules->ignore_antialiasing || a->width != b->width || a->height != b->height) return false;
    PngFastReader *reader_a = png_fast_open(a), *reader_b = png_fast_open(b);
    int32_t *marks = NEW_ARRAY(int32_t, pad_to_lanes(a->width));
    ErrorSums sums = {0};
    int y = 0;
    for (; reader_a && reader_b && y < a->height; y++) {
        const Image *row_a = png_fast_next_row(reader_a), *row_b = png_fast_next_row(reader_b);
        if (!row_a || !row_b) break;
        if (rows_are_identical(row_a, row_b, 0)) continue;
        clear_marks(rules, y, a->width, marks);
        KERNEL_PICK(compare_row)(row_a, row_b, 0, rules, marks, &sums);
    }
    free(marks);
    png_fast_close(reader_a);
    png_fast_close(reader_b);
    *difference = difference_of(sums, a->width, a->height);
    return y == a->height;
}
