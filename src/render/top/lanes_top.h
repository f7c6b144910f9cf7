/* Where a tile of the top view lies in the world. */
#pragma once

#include "render/flat/lanes_field.h"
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

LANES_INLINE Floats basin_cover(Lens lens, const TopWater *water, const Tile *tile, int at)
{
    /* The rect's edges are measured in pixels, so that one on the picture's border leaves no trace. */
    Bounds bounds = water->bounds;
    Floats x = tile_x(tile, at), y = tile_y(tile, at);
    Floats inside =
        lanes_min(lanes_min(x - bounds.left, bounds.right - x), lanes_min(y - bounds.top, bounds.bottom - y));
    const CellField *shore = &water->sheet.basin->shore;
    if (shore->values)
        inside =
            lanes_min(inside, field_at(shore, world_x(lens, tile, at), world_y(lens, tile, at)) / lens.pixel);
    return edge_cover(inside, lens.antialias);
}

/* How much of each pixel lies under liquid, within the basin. */
LANES_INLINE Floats wet_cover(Lens lens, const ReliefTile *relief, int at)
{
    Floats steepness =
        lanes_abs(lanes_load(relief->depth.slope_x + at)) + lanes_abs(lanes_load(relief->depth.slope_y + at));
    return edge_cover((lanes_load(relief->depth.value + at) - 2e-4f) / (steepness * lens.pixel + 2e-4f),
                      lens.antialias);
}
