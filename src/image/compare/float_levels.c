#include "image/compare/float_levels.h"

#include "base/math/maths.h"
#include "image/color16.h"
#include "image/float_preview.h"

static int level_of(double fraction)
{
    return floor_within(fraction * MAX_SAMPLE_16 + 0.5, 0, MAX_SAMPLE_16);
}

static void find_levels(double a, double b, int levels[2])
{
    if (a == b || (isnan(a) && isnan(b))) {
        levels[0] = levels[1] = level_of(a);
    } else if (!isfinite(a) || !isfinite(b)) {
        levels[0] = 0;
        levels[1] = MAX_SAMPLE_16;
    } else {
        double scale = max_double(1, max_double(fabs(a), fabs(b))), lowest = min_double(0, min_double(a, b));
        levels[0] = level_of((a - lowest) / scale);
        levels[1] = level_of((b - lowest) / scale);
        if (levels[0] == levels[1]) levels[1] += levels[1] ? -1 : 1;
    }
}

void float_levels_create(const Image *a, const Image *b, Image levels[2])
{
    ImageShape shape = {a->shape.width, a->shape.height, 4, 16};
    levels[0] = image_create(shape);
    levels[1] = image_create(shape);
    size_t at = 0;
    for (int y = 0; y < shape.height; y++)
        for (int x = 0; x < shape.width; x++)
            for (int channel = 0; channel < shape.channels; channel++, at += 2) {
                int pair[2];
                find_levels(image_float_at(a, x, y, channel), image_float_at(b, x, y, channel), pair);
                for (int side = 0; side < 2; side++) {
                    levels[side].samples[at] = (uint8_t)(pair[side] >> 8);
                    levels[side].samples[at + 1] = (uint8_t)pair[side];
                }
            }
}
