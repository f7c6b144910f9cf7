/* What the top and perspective views draw into: linear radiance as floats, premultiplied by alpha. About 1 is
 * white in full sun. It is tone mapped once, when it is developed. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/core/tile.h"

/* Each plane holds whole tiles, one after another, so that a tile is one run of memory. */
typedef struct Film {
    ImageShape shape;  /* of 3 channels if it is opaque, else 4 */
    int columns, rows; /* of tiles */
    float gain;        /* the exposure, which multiplies the radiance when it is developed */
    float *planes[4];
    float *depth; /* metres along the view axis, for depth of field; else NULL */
    bool *bright; /* for each tile: whether it holds anything brighter than white */
} Film;

/* Its radiance starts undefined. */
Film film_create(int width, int height, int channels, float gain);
void film_free(Film *film);

static inline size_t film_tile_index(const Film *film, int x, int y)
{
    return (size_t)(y / TILE_HEIGHT) * (size_t)film->columns + (size_t)(x / TILE_WIDTH);
}

static inline size_t film_pixel_index(const Film *film, int x, int y)
{
    return film_tile_index(film, x, y) * TILE_PIXELS +
           (size_t)(y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH);
}

/* Adds `fine`, which is a whole number of times as large, to `sum`: a box filter over space, and one of
 * `count` instants, of which the first clears it. With `limited`, no sample counts as much more than white,
 * so that a glint's edge is as smooth as any other once it is tone mapped. */
void film_accumulate(Film *sum, const Film *fine, int instant, int count, bool limited, ThreadPool *pool);

/* An 8-bit image is tone mapped. One of floats takes the exposure alone. */
void film_develop(const Film *film, Image *image, ThreadPool *pool);

/* For what is painted in 8-bit sRGB. The film is developed for `paint`, and each pixel that it changes takes
 * the radiance that develops to its new colour. */
typedef void (*Painter)(const void *context, Image *image);
void film_paint(Film *film, Painter paint, const void *context, ThreadPool *pool);
/* The same for an image of floats. */
void film_paint_image(Image *floats, Painter paint, const void *context, ThreadPool *pool);

/* The tile at its own `x` and `y`. */
KERNEL_DECLARE(void, film_store, (Film * film, const Tile *tile));
KERNEL_DECLARE(void, film_load, (const Film *film, Tile *tile));

/* From radiance to premultiplied sRGB. `shown` may be `light`. */
KERNEL_DECLARE(void, tile_tonemap, (const Tile *light, float gain, Tile *shown));
/* Gives `light` the radiance that is shown as `after`, wherever that differs from `before`. */
KERNEL_DECLARE(void, tile_repaint, (Tile * light, float gain, const Tile *before, const Tile *after));
/* Tone maps an opaque tile straight into an image of three 8-bit channels. */
KERNEL_DECLARE(void, tile_develop_opaque, (const Tile *light, float gain, Image *image));
