/* Pictures are drawn in bands, a task each, and a band in tiles that stay in the first-level cache. */
#pragma once

#include <stdalign.h>

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "image/image.h"

enum { TILE_WIDTH = 32, TILE_HEIGHT = 16, TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT, BAND_HEIGHT = 64 };

static inline int band_count(int height) { return divide_up(height, BAND_HEIGHT); }
static inline int band_top(size_t band) { return (int)band * BAND_HEIGHT; }
static inline int band_bottom(size_t band, int height) { return min_int(band_top(band + 1), height); }
static inline int pad_to_tiles(int width) { return divide_up(width, TILE_WIDTH) * TILE_WIDTH; }

typedef struct {
    float low, high;
} Interval;

/* In pixels, unless said otherwise. */
typedef struct {
    float left, top, right, bottom;
} Bounds;

/* Touches nothing, and adds nothing to a union. */
#define NO_BOUNDS ((Bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){min_float(a.left, b.left), min_float(a.top, b.top), max_float(a.right, b.right),
                    max_float(a.bottom, b.bottom)};
}

/* A tile may hang over the picture's right and bottom edges. */
typedef struct {
    int x, y;
    alignas(64) float red[TILE_PIXELS], green[TILE_PIXELS], blue[TILE_PIXELS]; /* premultiplied */
    alignas(64) float alpha[TILE_PIXELS];
} Tile;

static inline bool tile_touches(const Tile *tile, Bounds bounds)
{
    return bounds.left < (float)(tile->x + TILE_WIDTH) && bounds.right > (float)tile->x &&
           bounds.top < (float)(tile->y + TILE_HEIGHT) && bounds.bottom > (float)tile->y;
}

/* for (tile_first_in_band(...); tile_is_in_band(...); tile_next(...)) visits a band row by row. */
static inline void tile_first_in_band(Tile *tile, size_t band)
{
    tile->x = 0;
    tile->y = band_top(band);
}

static inline bool tile_is_in_band(const Tile *tile, size_t band, ImageShape picture)
{
    return tile->y < band_bottom(band, picture.height);
}

static inline void tile_next(Tile *tile, ImageShape picture)
{
    tile->x += TILE_WIDTH;
    if (tile->x < picture.width) return;
    tile->x = 0;
    tile->y += TILE_HEIGHT;
}

/* A tile's rows as an image holds them. */
typedef struct {
    uint8_t rows[TILE_HEIGHT][TILE_WIDTH * 4];
} PackedTile;

/* For an 8-bit image of 1, 3 or 4 channels. Grey is the red plane. */
KERNEL_DECLARE(void, tile_pack, (const Tile *tile, int channels, PackedTile *packed));
/* Copies the part that lies on the image. */
KERNEL_DECLARE(void, tile_copy_to_image, (const PackedTile *packed, int x, int y, Image *image));
/* Packs a tile and copies it to an image of any pass's shape. */
KERNEL_DECLARE(void, tile_write, (const Tile *tile, Image *image));
/* The reverse, for colour in 8 bits or floats. What hangs over the image is unspecified, but finite. */
KERNEL_DECLARE(void, tile_read, (const Image *image, Tile *tile));
