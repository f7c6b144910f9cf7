#include "render/backdrop/lanes_artwork.h"

#include "render/texture/lanes_image.h"

/* Lays the picture over `under`. `on_centres` says that the points are the centres of pixels. */
static Rgba picture_over(const PlacedPicture *picture, Floats x, Floats y, bool on_centres, Rgba under)
{
    Bounds bounds = picture->bounds;
    /* Hard edges are half-open, so that two pictures that meet do not overlap. */
    Ints within = (x >= bounds.left) & (x < bounds.right) & (y >= bounds.top) & (y < bounds.bottom);
    Floats coverage =
        picture->antialias ? edge_coverage(bounds_inside(bounds, x, y), true) : lanes_keep(within, splat(1));
    if (!lanes_any(coverage > 0.0f)) return under;
    Sampling sampling = {.smooth = picture->antialias && !(on_centres && picture->aligned)};
    Rgba texels = image_sample(picture->image, (x - bounds.left) * picture->texels_x,
                               (y - bounds.top) * picture->texels_y, sampling);
    return rgba_over(rgba_scale(texels, coverage * picture->opacity), under);
}

Rgba KERNEL(pictures_at)(PictureStack pictures, Floats x, Floats y)
{
    Rgba color = rgba_clear();
    for (int i = 0; i < pictures.count; i++)
        color = picture_over(&pictures.items[i], x, y, false, color);
    return color;
}

void KERNEL(pictures_paint)(PictureStack pictures, Tile *tile)
{
    for (int i = 0; i < pictures.count; i++) {
        const PlacedPicture *picture = &pictures.items[i];
        if (!tile_touches(tile, picture->bounds)) continue;
        for (int at = 0; at < TILE_PIXELS; at += LANES)
            tile_store(tile, at,
                       picture_over(picture, tile_x(tile, at), tile_y(tile, at), true, tile_load(tile, at)));
    }
}

void KERNEL(overlay_draw_band)(void *overlay, size_t band)
{
    const Overlay *job = overlay;
    ImageShape shape = job->image->shape;
    Tile tile;
    for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, shape); tile_next(&tile, shape)) {
        if (!pictures_touch(job->pictures, &tile)) continue;
        KERNEL(tile_read)(job->image, &tile);
        KERNEL(pictures_paint)(job->pictures, &tile);
        KERNEL(tile_write)(&tile, job->image);
    }
}
