/* Looking through clear water at the picture behind it, on lanes. */
#pragma once

#include "render/common3d/behind.h"
#include "render/film/lanes_film.h"

LANES_INLINE Rgba behind_pixel(const Film *film, Ints x, Ints y)
{
    return film_gather(film, 0,
                       (y & -TILE_HEIGHT) * (film->columns * TILE_WIDTH) +
                           (y & (TILE_HEIGHT - 1)) * TILE_WIDTH + film_column_offsets(film, x));
}

/* Where `coverage` is 1, the tile's pixels become those that lie (dx, dy) from them. */
static inline void behind_refract(const Behind *behind, Tile *tile, int at, Floats dx, Floats dy,
                                  Floats coverage)
{
    const Film *film = &behind->copy;
    Floats x = lanes_clamp(tile_x(tile, at) - 0.5f + lanes_clamp(dx, -behind->reach, behind->reach), 0,
                           (float)film->shape.width - 1);
    Floats y = lanes_clamp(tile_y(tile, at) - 0.5f + lanes_clamp(dy, -behind->reach, behind->reach), 0,
                           (float)film->shape.height - 1);
    Ints column = lanes_to_ints(x), row = lanes_to_ints(y), below = row - (row < film->shape.height - 1);
    Floats across = x - lanes_to_floats(column);
    Rgba seen =
        rgba_mix(rgba_mix(behind_pixel(film, column, row), behind_pixel(film, column + 1, row), across),
                 rgba_mix(behind_pixel(film, column, below), behind_pixel(film, column + 1, below), across),
                 y - lanes_to_floats(row));
    Rgba own = tile_load(tile, at);
    tile_store(tile, at, rgba_select(coverage > 0.0f, rgba_mix(own, seen, coverage), own));
}
