#include "image/raw/raw_read.h"

#include <math.h>

#include "image/refusal.h"

size_t raw_side(size_t count)
{
    size_t side = (size_t)sqrt((double)count / 2);
    return 2 * side * side == count ? side : 0;
}

bool raw_inspect(size_t count, ImageShape *shape, Text *problem)
{
    size_t side = raw_side(count);
    if (!side)
        return REFUSE(problem,
                      "has %zu bytes, which is not a square of 16-bit samples; save it as one, with no "
                      "header, or as a 16-bit PNG or TIFF",
                      count);
    *shape = (ImageShape){(int)side, (int)side, 1, 16};
    return require_side_limit(side, side, problem);
}

bool raw_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    ImageShape shape;
    if (!raw_inspect(count, &shape, problem)) return false;
    *image = image_create(shape);
    for (size_t i = 0; i < count; i++)
        image->samples[i] = bytes[i ^ 1];
    return true;
}
