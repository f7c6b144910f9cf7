#include "image/lanes_pixels.h"
#include "image/video/ycbcr.h"

/* What full red, green and blue add to each plane's sample, and the sample for black. */
static const struct {
    float red, green, blue, black;
} MATRIX[PLANE_COUNT] = {
    {65.481f, 128.553f, 24.966f, 16}, {-37.797f, -74.203f, 112, 128}, {112, -93.786f, -18.214f, 128}};

void KERNEL(ycbcr_plane)(const Image *image, Plane plane, int block, uint8_t *samples)
{
    int width = image->shape.width / block, channels = image->shape.channels;
    Rgb weights = rgb_of(MATRIX[plane].red, MATRIX[plane].green, MATRIX[plane].blue);
    float scale = 1.0f / (float)(255 * 255 * block * block), black = MATRIX[plane].black + 0.5f;
    for (int y = 0; y < image->shape.height; y += block, samples += width)
        for (int x = 0; x < width; x += LANES) {
            Floats sum = {0};
            for (int dy = 0; dy < block; dy++)
                for (int dx = 0; dx < block; dx++) {
                    Ints words = lanes_pixel_words(image_row(image, y + dy), channels,
                                                   lanes_count_from(x) * block + dx);
                    sum += rgb_dot(rgb_unpack_levels(words), weights) * lanes_to_floats(lanes_alpha(words));
                }
            lanes_store_bytes(samples + x, lanes_to_ints(sum * scale + black));
        }
}
