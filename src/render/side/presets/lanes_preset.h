/* What the presets' patterns share. Every colour derives from the material's two, and every pattern fits its
 * water's width, so that a wrapped row tiles. Lengths are in pixels of the scene. */
#pragma once

#include "render/side/lanes_albedo.h"
#include "render/texture/lanes_noise_column.h"

/* One vector's width of a water, down the rows of a tile that it reaches. */
typedef struct {
    const SideFrame *frame;
    const Layer *layer;
    float width, height;
    Floats across; /* fraction of the width, carried along by the drift */
    Floats from_wall, swell;
    int rows;
    Floats depth[TILE_HEIGHT];
    Floats down[TILE_HEIGHT]; /* the patterns' own y: the depth, or the height in the picture */
    Albedo albedos[TILE_HEIGHT];
} Column;

/* How many features of about that size fit the width. */
LANES_INLINE int count_across(const Column *column, float size)
{
    return floor_within(column->width / size + 0.5f, 1, 1 << 20);
}

/* How many of them lie to the left. */
LANES_INLINE Floats features_across(const Column *column, float size)
{
    return column->across * (float)count_across(column, size);
}

LANES_INLINE Floats wave_at(Floats across, Floats down, float per_depth, float phase)
{
    return lanes_sin_turns(across + down * per_depth + phase);
}

typedef struct {
    NoiseColumn noise;
    uint32_t seed;
} ColumnNoise;

LANES_INLINE void column_noise_start(ColumnNoise *noise, const Column *column, float size, uint32_t seed)
{
    noise_column_start(&noise->noise, features_across(column, size), count_across(column, size));
    noise->seed = column->frame->seed + seed;
}

LANES_INLINE Floats column_noise_at(ColumnNoise *noise, Floats y)
{
    NoiseAxis v = noise_axis(y, 0);
    return noise_column_at(&noise->noise, &v, noise->seed);
}

/* From crust at 0 through the bottom and top colours to white heat at 1. */
LANES_INLINE Rgb color_of_heat(const Layer *layer, Floats heat)
{
    Rgb color = rgb_add_scaled(rgb_of(0.075f, 0.06f, 0.065f), srgb_splat(layer->bottom), splat(0.1f));
    color = rgb_mix(color, srgb_splat(layer->bottom), lanes_saturate(heat * (1 / 0.3f)));
    if (!lanes_any(heat > 0.3f)) return color;
    color = rgb_mix(color, srgb_splat(layer->vivid), lanes_saturate((heat - 0.3f) * 4.0f));
    if (!lanes_any(heat > 0.55f)) return color;
    color = rgb_mix(color, srgb_splat(layer->top), lanes_saturate((heat - 0.55f) * 5.0f));
    return rgb_mix(color, rgb_whiten(srgb_splat(layer->top), splat(0.72f)),
                   lanes_saturate((heat - 0.75f) * 4.0f));
}

/* Lava's plates and cracks. */
void KERNEL(add_crust)(Column *column);
/* Sets each row's brightness of bubbles, one at most to a cell of that size. `across` has a value for each
 * row. `rise` is a phase, and each column of cells has its own speed. */
void KERNEL(find_bubbles)(const Column *column, const Floats *across, float size, float density, float rise,
                          uint32_t seed, Floats *brightness);
