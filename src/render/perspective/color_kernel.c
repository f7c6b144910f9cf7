/* The colour pass: one sample a pixel, and then the edges, the splashes and the spray. */
#include <stddef.h>

#include "render/film/lanes_film.h"
#include "render/lighting/lanes_tonemap.h"
#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/lanes_edges.h"
#include "render/perspective/shading/lanes_shading.h"
#include "render/perspective/shading/lanes_splashes.h"
#include "render/texture/lanes_cell_field.h"

/* In about even steps to the eye. */
LANES_INLINE Ints brightness_at(const Tile *tile, int at, float gain)
{
    Floats luma = lanes_saturate(rgb_luma(tile_load(tile, at).color) * gain);
    return (Ints)((Words)lanes_to_ints(lanes_sqrt(luma) * (float)MAX_BRIGHTNESS) << (int)BRIGHTNESS_SHIFT);
}

void KERNEL(perspective_shade_band)(void *perspective_frame, size_t band)
{
    const PerspectiveFrame *frame = perspective_frame;
    Film *film = frame->request->film;
    PrimaryRays primary;
    Tile tile = {0};
    TileDepths depths = {0};
    memset(primary.active, true, sizeof primary.active);
    FOR_TILES_IN_BAND (&tile, band, film->shape) {
        RasterTile raster = {
            .x = tile.x, .y = tile.y, .wireframe = frame->view->resources.scene->camera.wireframe};
        KERNEL(primary_rays_trace)(frame, &raster, &primary);
        shade_tile(frame, &primary, &tile, &depths);
        KERNEL(film_store)(film, &tile);
        for (int v = 0; film->depth && v < TILE_VECTORS; v++)
            lanes_store(film->depth + film_tile_start(film, &tile) + (size_t)v * LANES,
                        (float)LENS_DISTANCE +
                            depths.distances[v] *
                                vectors_dot(primary.rays[v].direction, vectors_splat(frame->camera.forward)));
        if (tile_touches(&tile, frame->sheet_bounds))
            for (int v = 0; v < TILE_VECTORS; v++)
                lanes_store(frame->sheet_limits + film_tile_start(film, &tile) + (size_t)v * LANES,
                            lanes_keep(~primary.immersed[v], depths.distances[v]));
        for (int at = 0; at < TILE_PIXELS; at += LANES)
            lanes_store_ints(frame->id_depth_buffer +
                                 (ptrdiff_t)tile_row(&tile, at) * frame->id_depth_stride +
                                 tile_column(&tile, at),
                             depths.id_depths[at / LANES] | brightness_at(&tile, at, film->gain));
    }
}

static const float ROWS_PER_MENISCUS = 240; /* the picture's height over the band's half thickness */
static const SrgbColor MENISCUS_COLOR = {0.03f, 0.22f, 0.33f, 1};
static const float MENISCUS_OPACITY = 0.55f;
static const SrgbColor MENISCUS_LINE_COLOR = {0.92f, 0.98f, 1, 1};
static const float MENISCUS_LINE_OPACITY = 0.5f;
static const float MENISCUS_LINE_OFFSET = 0.9f; /* in half thicknesses */
static const float MENISCUS_LINE_SHARPNESS = 2.4f;

/* Water climbs the lens a little: a dark band, with a bright line along its upper edge. It is painted on. */
static void add_meniscus(const PerspectiveFrame *frame, Tile *tile)
{
    float thickness = max_float((float)frame->camera.height / ROWS_PER_MENISCUS, 1);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats x = tile_x(tile, at), y = tile_y(tile, at), above = field_at(&frame->waterline, x, y);
        Floats per_x = field_at(&frame->waterline, x + 2.0f, y) - above,
               per_y = field_at(&frame->waterline, x, y + 2.0f) - above;
        Floats across = above * (2 / thickness) / lanes_sqrt(per_x * per_x + per_y * per_y + 1e-20f);
        Floats dark = lanes_positive(1.0f - across * across) * MENISCUS_OPACITY,
               bright = lanes_positive(
                            1.0f - lanes_square((across - MENISCUS_LINE_OFFSET) * MENISCUS_LINE_SHARPNESS)) *
                        MENISCUS_LINE_OPACITY;
        tile_composite(tile, at, rgba_premultiply(srgb_splat(MENISCUS_COLOR), dark));
        tile_composite(tile, at, rgba_premultiply(srgb_splat(MENISCUS_LINE_COLOR), bright));
    }
}

static void paint_over(const PerspectiveFrame *frame, Tile *tile)
{
    float gain = frame->request->film->gain;
    Tile before, after;
    KERNEL(tile_tonemap)(tile, gain, &before);
    after = before;
    KERNEL(spray_paint)(&frame->spray, &after);
    if (frame->split) add_meniscus(frame, &after);
    KERNEL(tile_repaint)(tile, gain, &before, &after);
}

void KERNEL(perspective_finish_band)(void *perspective_frame, size_t band)
{
    const PerspectiveFrame *frame = perspective_frame;
    Film *film = frame->request->film;
    MetaballBand *bands = KERNEL(spray_begin_band)(&frame->spray, (int)band);
    PrimaryRays primary;
    Tile tile;
    EdgePixels edges;
    FOR_TILES_IN_BAND (&tile, band, film->shape) {
        bool has_edges = frame->view->resources.scene->antialias && KERNEL(edges_find)(frame, &tile, &edges);
        bool has_sheets = tile_touches(&tile, frame->sheet_bounds);
        if (!has_edges && !has_sheets && !frame->split && !KERNEL(spray_touches)(&frame->spray, bands, &tile))
            continue;
        KERNEL(film_load)(film, &tile);
        if (has_edges) KERNEL(edges_smooth)(frame, &edges, &primary, &tile);
        if (has_sheets) KERNEL(splashes_draw)(frame, &primary, &tile);
        KERNEL(spray_draw)(&frame->spray, bands, &tile);
        if (frame->split || bins_touch(&frame->spray.sprites.bins, &tile)) paint_over(frame, &tile);
        KERNEL(film_store)(film, &tile);
    }
    spray_end_band(&frame->spray, bands);
}
