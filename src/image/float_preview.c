#include "image/float_preview.h"

#include "base/math/maths.h"

enum { ALPHA = 3, TABLE_STEPS = 1023 };

static uint8_t byte_of(double fraction) { return (uint8_t)floor_within(fraction * 255 + 0.5, 0, 255); }

/* IEC 61966-2-1. */
static double srgb_of(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * portable_pow(light, 1 / 2.4) - 0.055;
}

static void find_range(const Image *floats, float *low, float *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    const float *end = image_float_row(floats, floats->shape.height);
    for (const float *sample = image_float_row(floats, 0); sample < end; sample++)
        if (isfinite(*sample)) {
            *low = min_float(*low, *sample);
            *high = max_float(*high, *sample);
        }
}

Image float_preview_create(const Image *floats, bool holds_color)
{
    uint8_t srgb[TABLE_STEPS + 1]; /* by the square root of the light */
    for (int i = 0; i <= TABLE_STEPS; i++)
        srgb[i] = byte_of(srgb_of((double)(i * i) / (TABLE_STEPS * TABLE_STEPS)));
    float low = 0, high = 1;
    if (!holds_color) find_range(floats, &low, &high);

    Image preview = image_create((ImageShape){floats->shape.width, floats->shape.height, 4, 8});
    uint8_t *next = preview.samples;
    for (int y = 0; y < preview.shape.height; y++)
        for (int x = 0; x < preview.shape.width; x++) {
            double alpha = image_float_at(floats, x, y, ALPHA);
            for (int channel = 0; channel < ALPHA; channel++) {
                double value = image_float_at(floats, x, y, channel);
                *next++ = holds_color
                              ? srgb[floor_within(sqrt(value / alpha) * TABLE_STEPS + 0.5, 0, TABLE_STEPS)]
                              : byte_of((value - low) / (high - low));
            }
            *next++ = byte_of(alpha);
        }
    return preview;
}
