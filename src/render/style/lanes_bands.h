/* Cuts smooth values into flat bands, whose edges are anti-aliased by the values' own slope. */
#pragma once

#include "base/simd/lanes_bytes.h"
#include "render/core/lanes_tile.h"
#include "render/style/cel.h"

/* A tile's values, with room to read one before the first and one after the last. */
typedef struct {
    alignas(64) float padded[TILE_PIXELS + 2 * TILE_WIDTH];
} Plane;

LANES_INLINE float *plane_values(Plane *plane)
{
    plane->padded[TILE_WIDTH - 1] = plane->padded[TILE_WIDTH + TILE_PIXELS] = 0;
    return plane->padded + TILE_WIDTH;
}

/* The change in a pixel, by forward differences, or backward ones at the tile's last column and row. */
LANES_INLINE Floats plane_steepness(const float *values, int at)
{
    Floats here = lanes_load(values + at);
    Ints last = lanes_count_from(at & (TILE_WIDTH - 1)) == TILE_WIDTH - 1;
    Floats across = lanes_select(last, lanes_load(values + at - 1), lanes_load(values + at + 1)) - here;
    Floats down = lanes_load(values + at + (at < TILE_PIXELS - TILE_WIDTH ? TILE_WIDTH : -TILE_WIDTH)) - here;
    return lanes_sqrt(across * across + down * down + 1e-12f);
}

/* How much of each pixel has a value above zero. */
LANES_INLINE Floats plane_coverage(const float *values, int at, bool antialias)
{
    Floats value = lanes_load(values + at);
    return edge_coverage(antialias ? value / plane_steepness(values, at) : value, antialias);
}

/* The mean over each pixel of the values' whole part. */
LANES_INLINE Floats plane_band(const float *values, int at, bool antialias)
{
    Floats value = lanes_load(values + at);
    if (!antialias) return lanes_round_down(value);
    Floats edge = lanes_round_down(value + 0.5f);
    return edge - 1.0f + edge_coverage((value - edge) / plane_steepness(values, at), true);
}

/* cel_level, on lanes. */
LANES_INLINE Floats shade_level(const Cel *cel, Floats shade)
{
    float middle = cel_level(cel, 0);
    shade = lanes_clamp(shade, -2, 2);
    return middle + shade * lanes_select(shade > 0.0f, splat(cel_level(cel, 1) - middle), splat(middle));
}

LANES_INLINE Floats bytes_load(const uint8_t *bytes) { return lanes_to_floats(lanes_load_bytes(bytes)); }

/* Whatever lies past the picture counts as uncovered, but does not keep the tile from being full. Returns
 * whether any pixel is covered. */
bool KERNEL(silhouette_set)(const Cel *cel, int x, int y, const float *coverage, Silhouette *silhouette);
