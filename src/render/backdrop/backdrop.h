/* The scene's background and the layers behind its water in the side and top views, fixed to the world. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/backdrop/artwork.h"
#include "render/core/color.h"
#include "render/core/tile.h"
#include "render/core/viewport.h"
#include "render/texture/image_texture.h"
#include "scene/scene.h"

/* What does not depend on the camera. */
typedef struct {
    Rect area;             /* of the world */
    SrgbColor top, bottom; /* premultiplied; for a background with no texture */
    ImageTexture texture;
    const Artwork *artwork;
    bool smooth, repeats, opaque;
} BackdropSource;

/* `home` is the default camera rect, and `scale` the pixels a unit at which it is likely to be seen. */
BackdropSource backdrop_source_create(const Artwork *artwork, Rect home, double scale, ThreadPool *pool,
                                      Arena *arena);

/* The source as one camera sees it. */
typedef struct {
    const BackdropSource *source;
    Viewport view;
    PictureStack layers;
    Image plate; /* a texture or layers, drawn once at the picture's size */
    /* A row is level if it is one colour. For each of the plate's rows: how far off the nearest is that is
     * not, and the row's first pixel. */
    int *level_reach;
    Image row_colors; /* one pixel high */
    bool tiles;       /* a ray refracted past one side comes in at the other */
    bool tiles_down;  /* the same from top to bottom */
} Backdrop;

Backdrop backdrop_create(const BackdropSource *source, Viewport view, ThreadPool *pool, Arena *arena);
/* `first` itself while the camera has not moved from it, and otherwise a new one for this frame. */
Backdrop backdrop_follow(const Backdrop *first, Viewport view, ThreadPool *pool, Arena *arena);

/* Whether the row shows one colour, however far a ray is refracted along it. */
static inline bool backdrop_row_is_level(const Backdrop *backdrop, int row)
{
    return !backdrop->plate.samples || (backdrop->level_reach[row] > 0 && !backdrop->tiles_down);
}

/* How far from each pixel of a tile the liquid refracts its ray, in pixels. */
typedef struct {
    alignas(64) float x[TILE_PIXELS], y[TILE_PIXELS];
} Refraction;

/* Fills a band of a Backdrop's plate; fits thread_pool_run. */
KERNEL_DECLARE(void, backdrop_draw_plate, (void *backdrop, size_t band));
/* Draws it behind what the tile holds. `refraction` may be NULL. */
KERNEL_DECLARE(void, backdrop_draw_behind,
               (const Backdrop *backdrop, const Refraction *refraction, Tile *tile));
/* These two are for an opaque backdrop, and an image of three channels. The first does the same as
 * backdrop_draw_behind and then tile_pack. */
KERNEL_DECLARE(void, backdrop_pack_behind,
               (const Backdrop *backdrop, const Refraction *refraction, const Tile *tile,
                PackedTile *packed));
/* Copies the plate to a row of tiles. */
KERNEL_DECLARE(void, backdrop_copy_plate, (const Backdrop *backdrop, int top, Image *image));
