#include "image/alpha.h"

enum { PIXEL_BYTES = 4, ALPHA = 3 };

void alpha_bleed(Image *image)
{
    if (image->shape.channels == PIXEL_BYTES) KERNEL_PICK(alpha_bleed_rows)(image);
}

void alpha_premultiply(Image *image)
{
    if (image->shape.channels != PIXEL_BYTES) return;
    const uint8_t *end = image_row(image, image->shape.height);
    for (uint8_t *pixel = image->samples; pixel < end; pixel += PIXEL_BYTES)
        for (int channel = 0; channel < ALPHA; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[ALPHA] + 127) / 255);
}
