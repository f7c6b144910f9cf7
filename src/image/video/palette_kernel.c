#include "base/simd/lanes_maths.h"
#include "image/lanes_pixels.h"
#include "image/video/palette.h"

enum { BAYER_SIZE = 8 };

/* How much the variance of a dithered pair counts against the squared error of its mean. */
static const float DITHER_NOISE_WEIGHT = 0.1f;

LANES_INLINE Rgb entry_rgb(const Palette *palette, Ints entries)
{
    return rgb_unpack_levels(lanes_gather_bytes(palette->colors, entries << 2));
}

LANES_INLINE Ints nearest_entry(const Rgb *entries, int count, Rgb color)
{
    Floats min_cost = splat(INFINITY);
    Ints best = {0};
    for (int entry = 1; entry < count; entry++) {
        Rgb error = rgb_subtract(color, entries[entry]);
        Floats cost = rgb_dot(error, error);
        best = lanes_select_ints(cost < min_cost, splat_int(entry), best);
        min_cost = lanes_min(cost, min_cost);
    }
    return best;
}

LANES_INLINE Ints best_partner(const Rgb *entries, int count, Rgb color, Rgb nearest)
{
    Rgb error = rgb_subtract(color, nearest);
    Floats max_gain = splat(-1);
    Ints best = {0};
    for (int entry = 1; entry < count; entry++) {
        Rgb step = rgb_subtract(entries[entry], nearest);
        Floats along = lanes_positive(rgb_dot(error, step)), length_squared = rgb_dot(step, step);
        Floats t = along / lanes_max(length_squared, splat(1));
        Floats gain = along * (t - DITHER_NOISE_WEIGHT * (1 - t));
        /* Where none gains, the closest serves the rest of the bin best. */
        gain = lanes_select(gain > 0, gain, -1 + 1 / (1 + length_squared));
        Ints better = (gain > max_gain) & (length_squared > 0);
        best = lanes_select_ints(better, splat_int(entry), best);
        max_gain = lanes_select(better, gain, max_gain);
    }
    return best;
}

void KERNEL(palette_find_pairs)(const Palette *palette, const int32_t *colors, int count, int32_t *pairs)
{
    Rgb entries[PALETTE_SIZE];
    for (int entry = 0; entry < palette->count; entry++)
        entries[entry] = rgb_unpack_levels(splat_int(palette->colors[entry]));
    for (int i = 0; i < count; i += LANES) {
        Rgb color = rgb_unpack_levels(lanes_load_ints(colors + i));
        Ints first = nearest_entry(entries, palette->count, color);
        Rgb nearest = entry_rgb(palette, first);
        Ints second = best_partner(entries, palette->count, color, nearest);
        lanes_store_ints(pairs + i, first | lanes_select_ints(second == PALETTE_CLEAR, first, second) << 8);
    }
}

/* The Bayer matrix, from 0 to 1. */
static float bayer_threshold(int x, int y)
{
    int rank = 0;
    for (int bit = 1; bit < BAYER_SIZE; bit *= 2)
        rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return ((float)rank + 0.5f) / (BAYER_SIZE * BAYER_SIZE);
}

void KERNEL(palette_dither)(const Palette *palette, const Image *image, uint8_t *entries)
{
    int width = image->shape.width;
    for (int y = 0; y < image->shape.height; y++, entries += width) {
        float thresholds[BAYER_SIZE];
        for (int x = 0; x < BAYER_SIZE; x++)
            thresholds[x] = bayer_threshold(x, y);
        for (int x = 0; x < width; x += LANES) {
            Ints words = lanes_pixel_words(image_row(image, y), image->shape.channels, lanes_count_from(x));
            Ints pair = lanes_gather_bytes(palette->pairs, PALETTE_BIN(words) << 1);
            Ints first = pair & 255, second = pair >> 8 & 255;
            Rgb from = entry_rgb(palette, first);
            Rgb step = rgb_subtract(entry_rgb(palette, second), from);
            Floats along = rgb_dot(rgb_subtract(rgb_unpack_levels(words), from), step);
            Ints crosses = along > rgb_dot(step, step) * lanes_load(thresholds + x % BAYER_SIZE);
            Ints shown = lanes_alpha(words) >= PALETTE_MIN_ALPHA;
            lanes_store_bytes(entries + x, lanes_select_ints(crosses, second, first) & shown);
        }
    }
}
