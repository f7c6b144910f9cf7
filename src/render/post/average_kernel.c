#include "render/post/average.h"

#include "base/math/maths.h"
#include "render/core/lanes_color.h"

typedef enum {
    SAMPLES_OPAQUE,
    SAMPLES_WITH_ALPHA,
    SAMPLES_NORMAL,
    SAMPLES_BYTES,
    SAMPLES_WORDS,
    SAMPLES_FLOATS
} Samples;

static Samples samples_of(Pass pass, ImageShape shape)
{
    if (image_holds_floats(shape)) return SAMPLES_FLOATS;
    if (pass == PASS_COLOR) return shape.channels == 4 ? SAMPLES_WITH_ALPHA : SAMPLES_OPAQUE;
    if (pass == PASS_NORMAL) return SAMPLES_NORMAL;
    return shape.depth == 16 ? SAMPLES_WORDS : SAMPLES_BYTES;
}

LANES_INLINE Ints swap_low_bytes(Ints values) { return (values & 255) << 8 | (values >> 8 & 255); }

/* Data stays in whole numbers, whose sums are exact. Channels that the picture lacks hold rubbish. */
LANES_INLINE Rgba decode(const uint8_t *row, Ints offsets, Samples samples)
{
    Ints pixels = lanes_gather_bytes(row, offsets);
    if (samples == SAMPLES_FLOATS)
        return (Rgba){{(Floats)pixels, (Floats)lanes_gather_bytes(row + 4, offsets),
                       (Floats)lanes_gather_bytes(row + 8, offsets)},
                      splat(1)};
    if (samples == SAMPLES_WORDS)
        return (Rgba){{lanes_to_floats(swap_low_bytes(pixels)), lanes_to_floats(swap_low_bytes(pixels >> 16)),
                       lanes_to_floats(swap_low_bytes(lanes_gather_bytes(row + 4, offsets)))},
                      splat(1)};
    if (samples == SAMPLES_NORMAL || samples == SAMPLES_BYTES)
        return (Rgba){{lanes_to_floats(pixels & 255), lanes_to_floats(pixels >> 8 & 255),
                       lanes_to_floats(pixels >> 16 & 255)},
                      splat(1)};
    return rgba_premultiply(rgb_to_linear(rgb_unpack(pixels)),
                            samples == SAMPLES_WITH_ALPHA ? lanes_from_byte(pixels, 24) : splat(1));
}

LANES_INLINE Ints round_mean(Floats sum, float count) { return lanes_to_ints(sum / count + 0.5f); }

LANES_INLINE Ints encode_normal(Rgb sum, float count)
{
    Rgb normal = rgb_add(sum, rgb_grey(splat(-127.5f * count)));
    Floats square = rgb_dot(normal, normal);
    Floats scale = 0.5f / lanes_sqrt(lanes_max(square, splat(1e-6f)));
    return rgb_pack(rgb_add_scaled(rgb_grey(splat(0.5f)), normal, scale));
}

/* A pixel's first four bytes. */
LANES_INLINE Ints encode(Rgba sum, float count, Samples samples)
{
    if (samples == SAMPLES_WORDS)
        return (Ints)((Words)swap_low_bytes(round_mean(sum.color.red, count)) |
                      (Words)swap_low_bytes(round_mean(sum.color.green, count)) << 16);
    if (samples == SAMPLES_NORMAL) return encode_normal(sum.color, count);
    if (samples == SAMPLES_BYTES)
        return round_mean(sum.color.red, count) | round_mean(sum.color.green, count) << 8 |
               round_mean(sum.color.blue, count) << 16;
    Floats weight = samples == SAMPLES_WITH_ALPHA ? sum.alpha : splat(count);
    return rgb_pack_with_alpha(rgb_to_srgb(rgba_unpremultiply((Rgba){sum.color, weight})), weight / count);
}

void KERNEL(average_add_row)(const Image *fine, Pass pass, int factor, int y, float *sums)
{
    Samples samples = samples_of(pass, fine->shape);
    int width = fine->shape.width / factor, channels = fine->shape.channels;
    int pixel_bytes = channels * fine->shape.depth / 8;
    size_t stride = (size_t)pad_to_lanes(width);
    for (int x = 0; x < width; x += LANES) {
        Ints columns = lanes_count_from(x);
        Ints offsets = (columns & (columns < width)) * (factor * pixel_bytes);
        Rgba sum = {0};
        for (int down = 0; down < factor; down++) {
            const uint8_t *row = image_row(fine, y * factor + down);
            for (int across = 0; across < factor; across++)
                sum = rgba_add(sum, decode(row, offsets + across * pixel_bytes, samples));
        }
        Floats planes[] = {sum.color.red, sum.color.green, sum.color.blue, sum.alpha};
        for (int channel = 0; channel < min_int(channels, 4); channel++) {
            float *total = sums + (size_t)channel * stride + x;
            lanes_store(total, lanes_load(total) + planes[channel]);
        }
    }
}

/* A normal's floats are centred on a half, as its bytes are. */
static void write_floats(const float *sums, Pass pass, int count, int y, Image *image)
{
    int width = image->shape.width, channels = image->shape.channels, stride = pad_to_lanes(width);
    float *pixel = image_float_row(image, y);
    for (int x = 0; x < width; x++, pixel += channels) {
        float square = 1e-12f;
        for (int channel = 0; channel < channels; channel++) {
            pixel[channel] = sums[channel * stride + x] / (float)count;
            square += (pixel[channel] - 0.5f) * (pixel[channel] - 0.5f);
        }
        for (int channel = 0; pass == PASS_NORMAL && channel < channels; channel++)
            pixel[channel] = 0.5f + (pixel[channel] - 0.5f) * 0.5f / sqrtf(square);
    }
}

void KERNEL(average_write_row)(const float *sums, Pass pass, int count, int y, Image *image)
{
    if (image_holds_floats(image->shape)) {
        write_floats(sums, pass, count, y, image);
        return;
    }
    Samples samples = samples_of(pass, image->shape);
    int width = image->shape.width, channels = image->shape.channels;
    int pixel_bytes = channels * image->shape.depth / 8;
    size_t stride = (size_t)pad_to_lanes(width);
    uint8_t *target = image_row(image, y);
    for (int x = 0; x < width; x += LANES) {
        Floats planes[4] = {0};
        for (int channel = 0; channel < min_int(channels, 4); channel++)
            planes[channel] = lanes_load(sums + (size_t)channel * stride + x);
        uint8_t pixels[2][LANES][4];
        if (pixel_bytes > 4) lanes_store_ints(pixels[1], swap_low_bytes(round_mean(planes[2], (float)count)));
        lanes_store_ints(pixels[0],
                         encode((Rgba){{planes[0], planes[1], planes[2]}, planes[3]}, (float)count, samples));
        for (int lane = 0; lane < min_int(LANES, width - x); lane++)
            for (int byte = 0; byte < min_int(pixel_bytes, 8); byte++)
                *target++ = pixels[byte / 4][lane][byte % 4];
    }
}
