#include "render/film/film_jobs.h"
#include "render/film/lanes_film.h"
#include "render/lighting/lanes_tonemap.h"

/* The most that a half float holds. */
static const float MAX_RADIANCE = 65504;

/* It also turns a NaN into black. */
LANES_INLINE Floats within_range(Floats light)
{
    return lanes_min(lanes_positive(light), splat(MAX_RADIANCE));
}

void KERNEL(film_store)(Film *film, const Tile *tile)
{
    size_t start = film_tile_start(film, tile);
    float *red = film->planes[0] + start, *green = film->planes[1] + start, *blue = film->planes[2] + start;
    Floats brightest = splat(0);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Rgb light = tile_load(tile, at).color;
        light = (Rgb){within_range(light.red), within_range(light.green), within_range(light.blue)};
        lanes_store(red + at, light.red);
        lanes_store(green + at, light.green);
        lanes_store(blue + at, light.blue);
        brightest = lanes_max(brightest, rgb_brightest(light));
    }
    film->bright[start / TILE_PIXELS] = lanes_any(brightest > WHITE_POINT);
    if (film->planes[3]) memcpy(film->planes[3] + start, tile->alpha, sizeof tile->alpha);
}

void KERNEL(film_load)(const Film *film, Tile *tile)
{
    const Film own = *film;
    size_t start = film_tile_start(film, tile);
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_store(tile, at, film_pixels(&own, start + (size_t)at));
}

void KERNEL(tile_tonemap)(const Tile *light, float gain, Tile *shown)
{
    shown->x = light->x;
    shown->y = light->y;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Rgba pixels = tile_load(light, at);
        pixels.color = rgb_scale(pixels.color, splat(gain));
        tile_store(shown, at,
                   lanes_all(pixels.alpha == 1.0f)
                       ? (Rgba){tonemap(pixels.color), pixels.alpha}
                       : rgba_premultiply(tonemap(rgba_unpremultiply(pixels)), pixels.alpha));
    }
}

void KERNEL(tile_repaint)(Tile *light, float gain, const Tile *before, const Tile *after)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Rgba old = tile_load(before, at), shown = tile_load(after, at);
        Ints changed = (old.color.red != shown.color.red) | (old.color.green != shown.color.green) |
                       (old.color.blue != shown.color.blue) | (old.alpha != shown.alpha);
        if (!lanes_any(changed)) continue;
        Rgb radiance = rgb_scale(inverse_tonemap_of(rgba_unpremultiply(shown)), shown.alpha / gain);
        tile_store(light, at, rgba_select(changed, (Rgba){radiance, shown.alpha}, tile_load(light, at)));
    }
}

/* Times WHITE_POINT. Above 1, so that a glint which fills part of a pixel still stands out. */
static const float SAMPLE_LIMIT = 1.5f;

LANES_INLINE Rgba limit_to(Rgba pixels, float limit)
{
    Floats most = pixels.alpha * limit;
    return (Rgba){{lanes_min(pixels.color.red, most), lanes_min(pixels.color.green, most),
                   lanes_min(pixels.color.blue, most)},
                  pixels.alpha};
}

/* The sum of the fine pixels under a vector of the tile's. */
LANES_INLINE Rgba sum_square(const Film *fine, int factor, const Tile *tile, int at, bool limited)
{
    float limit = SAMPLE_LIMIT * WHITE_POINT / fine->gain;
    Rgba sum = rgba_clear();
    for (int down = 0; down < factor; down++) {
        size_t row =
            film_row_start(fine, min_int(tile_row(tile, at) * factor + down, fine->shape.height - 1));
        for (int across = 0; across < factor; across++) {
            Ints columns = lanes_count_from(tile_column(tile, at)) * factor + across;
            Rgba pixels = factor == 1 ? film_pixels(fine, film_tile_start(fine, tile) + (size_t)at)
                                      : film_gather(fine, row, film_column_offsets(fine, columns));
            sum = rgba_add(sum, limited ? limit_to(pixels, limit) : pixels);
        }
    }
    return sum;
}

void KERNEL(film_accumulate_band)(void *accumulate_job, size_t band)
{
    const AccumulateJob job = *(const AccumulateJob *)accumulate_job;
    const Film fine = *job.fine;
    int factor = fine.shape.width / job.sum->shape.width;
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, job.sum->shape) {
        if (job.clears)
            tile_clear(&tile);
        else
            KERNEL(film_load)(job.sum, &tile);
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            Rgba added = rgba_scale(sum_square(&fine, factor, &tile, at, job.limited), splat(job.weight));
            Rgba sum = rgba_add(tile_load(&tile, at), added);
            /* Rounded weights need not add up to 1. */
            sum.alpha = lanes_select(sum.alpha > 0.99999f, splat(1), sum.alpha);
            tile_store(&tile, at, sum);
        }
        KERNEL(film_store)(job.sum, &tile);
    }
}

/* The usual case, in one step. */
static void develop_opaque(const float *red, const float *green, const float *blue, float gain,
                           const Tile *tile, Image *image)
{
    PackedTile packed;
    size_t stride = image_row_bytes(image->shape);
    const uint8_t *target = image_row(image, tile->y) + (size_t)tile->x * 3;
    for (size_t row = 0, at = 0; row < TILE_HEIGHT; row++) {
        __builtin_prefetch(target + row * stride + TILE_WIDTH, 1);
        __builtin_prefetch(target + row * stride + (size_t)TILE_WIDTH * 3 - 1, 1);
        for (size_t x = 0; x < TILE_WIDTH; x += LANES, at += LANES) {
            Rgb light = {lanes_load(red + at), lanes_load(green + at), lanes_load(blue + at)};
            lanes_store_triples(&packed.rows[row][3 * x], rgb_pack(tonemap(rgb_scale(light, splat(gain)))));
        }
    }
    KERNEL(tile_copy_to_image)(&packed, tile->x, tile->y, image);
}

void KERNEL(tile_develop_opaque)(const Tile *light, float gain, Image *image)
{
    develop_opaque(light->red, light->green, light->blue, gain, light, image);
}

void KERNEL(film_develop_band)(void *develop_job, size_t band)
{
    const DevelopJob *job = develop_job;
    const Film *film = job->film;
    bool floats = image_holds_floats(job->image->shape);
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, film->shape) {
        if (!floats && film->shape.channels == 3) {
            size_t at = film_tile_start(film, &tile);
            develop_opaque(film->planes[0] + at, film->planes[1] + at, film->planes[2] + at, film->gain,
                           &tile, job->image);
            continue;
        }
        KERNEL(film_load)(film, &tile);
        for (int at = 0; floats && at < TILE_PIXELS; at += LANES) {
            Rgba pixels = tile_load(&tile, at);
            tile_store(&tile, at, (Rgba){rgb_scale(pixels.color, splat(film->gain)), pixels.alpha});
        }
        if (!floats) KERNEL(tile_tonemap)(&tile, film->gain, &tile);
        KERNEL(tile_write)(&tile, job->image);
    }
}

void KERNEL(film_repaint_band)(void *repaint_job, size_t band)
{
    const RepaintJob *job = repaint_job;
    Tile light, before, after;
    FOR_TILES_IN_BAND (&light, band, job->film->shape) {
        before.x = after.x = light.x;
        before.y = after.y = light.y;
        KERNEL(tile_read)(job->before, &before);
        KERNEL(tile_read)(job->after, &after);
        KERNEL(film_load)(job->film, &light);
        KERNEL(tile_repaint)(&light, job->film->gain, &before, &after);
        KERNEL(film_store)(job->film, &light);
    }
}

void KERNEL(film_copy_band)(void *repaint_job, size_t band)
{
    const RepaintJob *job = repaint_job;
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, job->film->shape) {
        KERNEL(tile_read)(job->after, &tile);
        KERNEL(film_store)(job->film, &tile);
    }
}
