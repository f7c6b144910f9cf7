#include "render/lanes_tile.h"

void KERNEL(tile_pack)(const Tile *tile, int channels, PackedTile *packed)
{
    for (int row = 0; row < TILE_HEIGHT; row++)
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Rgba pixels = tile_load(tile, row * TILE_WIDTH + x);
            uint8_t *target = &packed->rows[row][(size_t)x * (size_t)channels];
            if (channels == 3)
                lanes_store_triples(target, rgb_pack(pixels.color));
            else
                lanes_store_ints(target, rgba_pack(pixels));
        }
}

void KERNEL(tile_place)(const PackedTile *packed, int x, int y, Image *image)
{
    enum { USUAL_BYTES = TILE_WIDTH * 3 }; /* a constant size copies inline */
    size_t channels = (size_t)image->shape.channels, stride = image_row_bytes(image->shape);
    size_t bytes = (size_t)min_int(TILE_WIDTH, image->shape.width - x) * channels;
    int rows = min_int(TILE_HEIGHT, image->shape.height - y);
    uint8_t *target = image_row(image, y) + (size_t)x * channels;
    for (int row = 0; row < rows; row++, target += stride)
        if (bytes == USUAL_BYTES)
            memcpy(target, packed->rows[row], USUAL_BYTES);
        else
            memcpy(target, packed->rows[row], bytes);
}
