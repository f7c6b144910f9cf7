/* A film's pixels on lanes. `at` is an index into its planes. */
#pragma once

#include "render/core/lanes_tile.h"
#include "render/film/film.h"

LANES_INLINE Floats rgb_brightest(Rgb a) { return lanes_max(a.red, lanes_max(a.green, a.blue)); }

LANES_INLINE size_t film_tile_start(const Film *film, const Tile *tile)
{
    return film_tile_index(film, tile->x, tile->y) * TILE_PIXELS;
}

LANES_INLINE Rgba film_pixels(const Film *film, size_t at)
{
    float *const *planes = film->planes;
    return (Rgba){{lanes_load(planes[0] + at), lanes_load(planes[1] + at), lanes_load(planes[2] + at)},
                  planes[3] ? lanes_load(planes[3] + at) : splat(1)};
}

/* Where a row of pixels starts in the planes, and how far on from there each of its columns is. */
LANES_INLINE size_t film_row_start(const Film *film, int y)
{
    return film_tile_index(film, 0, y) * TILE_PIXELS + (size_t)(y % TILE_HEIGHT) * TILE_WIDTH;
}

LANES_INLINE Ints film_column_offsets(const Film *film, Ints x)
{
    x = lanes_select_ints(x < film->shape.width, x, splat_int(film->shape.width - 1));
    return (x & -TILE_WIDTH) * TILE_HEIGHT + (x & (TILE_WIDTH - 1));
}

LANES_INLINE Rgba film_gather(const Film *film, size_t start, Ints offsets)
{
    float *const *planes = film->planes;
    return (Rgba){{lanes_gather(planes[0] + start, offsets), lanes_gather(planes[1] + start, offsets),
                   lanes_gather(planes[2] + start, offsets)},
                  planes[3] ? lanes_gather(planes[3] + start, offsets) : splat(1)};
}

#define FOR_TILES_IN_BAND(tile, band, shape)                                                                 \
    for (tile_first_in_band(tile, band); tile_is_in_band(tile, band, shape); tile_next(tile, shape))
