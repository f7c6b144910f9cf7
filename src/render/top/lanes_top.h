/* What the top view's kernels share: the walk over a band, and where a tile lies in the world. */
#pragma once

#include "render/core/lanes_tile.h"
#include "render/film/film.h"
#include "render/texture/lanes_cell_field.h"
#include "render/top/frame.h"
#include "render/water/lanes_outline.h"

/* Draws a tile and stores it. `bands` are the spray's, in the tile's band. */
typedef void (*TileDrawer)(const TopFrame *frame, const MetaballBand *bands, Tile *tile);

LANES_INLINE void draw_band(const TopFrame *frame, size_t band, TileDrawer draw)
{
    Image *image = frame->request->image;
    MetaballBand *bands = KERNEL(spray_begin_band)(&frame->spray, (int)band);
    Tile tile;
    for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, image->shape);
         tile_next(&tile, image->shape))
        draw(frame, bands, &tile);
    spray_end_band(&frame->spray, bands);
}

/* A water's foam or flow. */
LANES_INLINE void sample_values(const TopFrame *frame, const Spline *spline, const Tile *tile,
                                SplineTile *values)
{
    KERNEL(spline_sample)(spline, &frame->request->view, tile->x, tile->y, SPLINE_VALUE, values);
}

/* The viewport in floats, for a kernel to keep in registers. */
typedef struct {
    float left, top, pixel; /* metres */
    bool antialias;
} PixelMapping;

LANES_INLINE PixelMapping mapping_of(const TopFrame *frame)
{
    const Viewport *view = &frame->request->view;
    return (PixelMapping){(float)view->left, (float)view->top, (float)(1 / view->scale),
                          frame->resources->scene->antialias};
}

LANES_INLINE Floats world_x(PixelMapping mapping, const Tile *tile, int at)
{
    return tile_x(tile, at) * mapping.pixel + mapping.left;
}
LANES_INLINE Floats world_y(PixelMapping mapping, const Tile *tile, int at)
{
    return tile_y(tile, at) * mapping.pixel + mapping.top;
}

LANES_INLINE Floats outline_coverage(PixelMapping mapping, const TopWater *water, const Tile *tile, int at)
{
    /* The rect's edges are measured in pixels, so that one on the picture's border leaves no trace. */
    Floats inside = bounds_inside(water->bounds, tile_x(tile, at), tile_y(tile, at));
    const CellField *shore = &water->fields.constants->shore;
    if (shore->values)
        inside = lanes_min(inside, field_at(shore, world_x(mapping, tile, at), world_y(mapping, tile, at)) /
                                       mapping.pixel);
    return edge_coverage(inside, mapping.antialias);
}

/* How much of each pixel lies under liquid, within the outline. */
LANES_INLINE Floats wet_coverage(PixelMapping mapping, const SurfaceTile *sampled, int at)
{
    Floats steepness = lanes_abs(lanes_load(sampled->depth.slope_x + at)) +
                       lanes_abs(lanes_load(sampled->depth.slope_y + at));
    return edge_coverage((lanes_load(sampled->depth.value + at) - 2e-4f) /
                             (steepness * mapping.pixel + 2e-4f),
                         mapping.antialias);
}
