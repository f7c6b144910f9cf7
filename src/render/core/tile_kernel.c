#include "render/core/lanes_tile.h"

static void pack_grey(const Tile *tile, int depth, PackedTile *packed)
{
    float white = (float)((1 << depth) - 1);
    for (int row = 0; row < TILE_HEIGHT; row++) {
        int32_t levels[TILE_WIDTH];
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Floats level = lanes_saturate(lanes_load(&tile->red[row * TILE_WIDTH + x]));
            lanes_store_ints(levels + x, lanes_to_ints(level * white + 0.5f));
        }
        uint8_t *target = packed->rows[row];
        if (depth == 8)
            for (size_t x = 0; x < TILE_WIDTH; x++)
                target[x] = (uint8_t)levels[x];
        else
            for (size_t x = 0; x < TILE_WIDTH; x++) {
                target[2 * x] = (uint8_t)(levels[x] >> 8);
                target[2 * x + 1] = (uint8_t)levels[x];
            }
    }
}

void KERNEL(tile_pack)(const Tile *tile, int channels, PackedTile *packed)
{
    if (channels == 1) {
        pack_grey(tile, 8, packed);
        return;
    }
    for (int row = 0; row < TILE_HEIGHT; row++)
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Rgba pixels = tile_load(tile, row * TILE_WIDTH + x);
            uint8_t *target = &packed->rows[row][(size_t)x * (size_t)channels];
            if (channels == 3)
                lanes_store_triples(target, rgb_pack(pixels.color));
            else
                lanes_store_ints(target, lanes_any(pixels.alpha > 0.0f) ? rgba_pack(pixels) : splat_int(0));
        }
}

void KERNEL(tile_copy_to_image)(const PackedTile *packed, int x, int y, Image *image)
{
    enum { USUAL_BYTES = TILE_WIDTH * 3 }; /* a constant size copies inline */
    size_t pixel = (size_t)(image->shape.channels * image->shape.depth / 8),
           stride = image_row_bytes(image->shape);
    size_t bytes = (size_t)min_int(TILE_WIDTH, image->shape.width - x) * pixel;
    int rows = min_int(TILE_HEIGHT, image->shape.height - y);
    uint8_t *target = image_row(image, y) + (size_t)x * pixel;
    /* A processor does not foresee the next tile in so many rows at once. */
    bool has_next = x + 2 * TILE_WIDTH < image->shape.width;
    for (int row = 0; row < rows; row++, target += stride) {
        if (has_next) {
            __builtin_prefetch(target + bytes + bytes / 2, 1);
            __builtin_prefetch(target + 2 * bytes, 1);
        }
        if (bytes == USUAL_BYTES)
            memcpy(target, packed->rows[row], USUAL_BYTES);
        else
            memcpy(target, packed->rows[row], bytes);
    }
}

/* 16-bit RGB is too wide for a PackedTile. */
static void write_wide_rgb(const Tile *tile, Image *image)
{
    const float *planes[] = {tile->red, tile->green, tile->blue};
    int columns = min_int(TILE_WIDTH, image->shape.width - tile->x);
    for (int row = 0; row < min_int(TILE_HEIGHT, image->shape.height - tile->y); row++) {
        int32_t words[3][TILE_WIDTH]; /* with their bytes exchanged */
        for (size_t plane = 0; plane < 3; plane++)
            for (int x = 0; x < TILE_WIDTH; x += LANES) {
                Floats level = lanes_saturate(lanes_load(&planes[plane][row * TILE_WIDTH + x]));
                Ints word = lanes_to_ints(level * 65535.0f + 0.5f);
                lanes_store_ints(words[plane] + x, word >> 8 | word << 8);
            }
        uint8_t *target = image_row(image, tile->y + row) + (size_t)tile->x * 6;
        for (int x = 0; x < columns; x++, target += 6) {
            memcpy(target, &words[0][x], 2);
            memcpy(target + 2, &words[1][x], 2);
            memcpy(target + 4, &words[2][x], 2);
        }
    }
}

static void write_floats(const Tile *tile, Image *image)
{
    const float *planes[] = {tile->red, tile->green, tile->blue, tile->alpha};
    int channels = min_int(image->shape.channels, 4),
        columns = min_int(TILE_WIDTH, image->shape.width - tile->x);
    for (int row = 0; row < min_int(TILE_HEIGHT, image->shape.height - tile->y); row++) {
        float *target = image_float_row(image, tile->y + row) + (ptrdiff_t)tile->x * channels;
        for (int channel = 0; channel < channels; channel++)
            for (int x = 0; x < columns; x++) {
                float value = planes[channel][row * TILE_WIDTH + x];
                /* The bits of a NaN differ from CPU to CPU, and the sign of a zero with the lanes. */
                target[x * channels + channel] = value == value && value != 0 ? value : 0;
            }
    }
}

void KERNEL(tile_write)(const Tile *tile, Image *image)
{
    if (image_holds_floats(image->shape)) {
        write_floats(tile, image);
        return;
    }
    if (image->shape.depth == 16 && image->shape.channels == 3) {
        write_wide_rgb(tile, image);
        return;
    }
    PackedTile packed;
    if (image->shape.depth == 16)
        pack_grey(tile, 16, &packed);
    else
        KERNEL(tile_pack)(tile, image->shape.channels, &packed);
    KERNEL(tile_copy_to_image)(&packed, tile->x, tile->y, image);
}

static void read_floats(const Image *image, Tile *tile)
{
    float *planes[] = {tile->red, tile->green, tile->blue, tile->alpha};
    int channels = image->shape.channels;
    for (int at = 0; at < TILE_PIXELS; at++) {
        const float *pixel = image_float_row(image, min_int(tile_row(tile, at), image->shape.height - 1)) +
                             (ptrdiff_t)min_int(tile_column(tile, at), image->shape.width - 1) * channels;
        for (int channel = 0; channel < 4; channel++)
            planes[channel][at] = channel < channels ? pixel[channel] : 1;
    }
}

/* By way of a copy of each row, because vectors reach past its end into another band's pixels. */
void KERNEL(tile_read)(const Image *image, Tile *tile)
{
    if (image_holds_floats(image->shape)) {
        read_floats(image, tile);
        return;
    }
    int channels = image->shape.channels;
    size_t bytes = (size_t)min_int(TILE_WIDTH, image->shape.width - tile->x) * (size_t)channels;
    uint8_t pixels[TILE_WIDTH * 4] = {0};
    for (int row = 0; row < TILE_HEIGHT; row++) {
        if (tile->y + row < image->shape.height)
            memcpy(pixels, image_row(image, tile->y + row) + (size_t)tile->x * (size_t)channels, bytes);
        for (int x = 0; x < TILE_WIDTH; x += LANES)
            tile_store(tile, row * TILE_WIDTH + x,
                       pixels_unpack(lanes_gather_bytes(pixels, lanes_count_from(x) * channels), channels));
    }
}
