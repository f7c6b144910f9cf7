/* Where a tile of the top view lies in the world. */
#pragma once

#include "render/lanes_tile.h"
#include "render/top/frame.h"

/* A copy for a kernel to keep in registers. */
typedef struct {
    float left, top, pixel; /* metres */
    bool antialias;
} Lens;

LANES_INLINE Lens lens_of(const TopFrame *frame)
{
    const Viewport *view = &frame->shot->view;
    return (Lens){(float)view->left, (float)view->top, (float)(1 / view->scale),
                  frame->setting->scene->antialias};
}

LANES_INLINE Floats world_x(Lens lens, const Tile *tile, int at)
{
    return tile_x(tile, at) * lens.pixel + lens.left;
}
LANES_INLINE Floats world_y(Lens lens, const Tile *tile, int at)
{
    return tile_y(tile, at) * lens.pixel + lens.top;
}

/* How many pixels inside the water's basin a place lies. */
LANES_INLINE Floats inside_basin(const TopWater *water, Floats x, Floats y)
{
    Bounds bounds = water->bounds;
    return lanes_min(lanes_min(x - bounds.left, bounds.right - x),
                     lanes_min(y - bounds.top, bounds.bottom - y));
}

/* How much of each pixel lies under liquid, within the basin. */
LANES_INLINE Floats wet_cover(Lens lens, const ReliefTile *relief, int at)
{
    Floats steepness =
        lanes_abs(lanes_load(relief->bed.slope_x + at)) + lanes_abs(lanes_load(relief->bed.slope_y + at));
    return edge_cover((lanes_load(relief->depth + at) - 2e-4f) / (steepness * lens.pixel + 2e-4f),
                      lens.antialias);
}
