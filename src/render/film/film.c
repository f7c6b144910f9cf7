#include "render/film/film.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "render/film/film_jobs.h"

Film film_create(int width, int height, int channels, float gain)
{
    Film film = {.shape = {width, height, channels, IMAGE_FLOAT_DEPTH},
                 .columns = divide_up(width, TILE_WIDTH),
                 .rows = divide_up(height, TILE_HEIGHT),
                 .gain = gain};
    size_t tiles = (size_t)film.columns * (size_t)film.rows;
    /* Apart, the planes are small enough for malloc to keep from frame to frame. */
    for (int channel = 0; channel < channels; channel++)
        film.planes[channel] = memory_allocate(tiles * TILE_PIXELS, sizeof(float));
    film.bright = NEW_ARRAY(bool, tiles);
    return film;
}

void film_free(Film *film)
{
    for (size_t i = 0; i < COUNT_OF(film->planes); i++)
        free(film->planes[i]);
    free(film->depth);
    free(film->bright);
    *film = (Film){0};
}

static size_t bands_of(const Film *film) { return (size_t)band_count(film->shape.height); }

void film_accumulate(Film *sum, const Film *fine, int instant, int count, bool limited, ThreadPool *pool)
{
    int factor = fine->shape.width / sum->shape.width;
    thread_pool_run(pool, bands_of(sum), KERNEL_PICK(film_accumulate_band),
                    &(AccumulateJob){sum, fine, instant == 0, limited, 1 / (float)(count * factor * factor)});
}

void film_develop(const Film *film, Image *image, ThreadPool *pool)
{
    thread_pool_run(pool, bands_of(film), KERNEL_PICK_WIDE(film_develop_band), &(DevelopJob){film, image});
}

void film_paint(Film *film, Painter paint, const void *context, ThreadPool *pool)
{
    ImageShape shape = film->shape;
    shape.depth = 8;
    Image before = image_create(shape), after = image_create(shape);
    film_develop(film, &before, pool);
    memcpy(after.samples, before.samples, image_row_bytes(shape) * (size_t)shape.height);
    paint(context, &after);
    thread_pool_run(pool, bands_of(film), KERNEL_PICK(film_repaint_band),
                    &(RepaintJob){film, &before, &after});
    image_free(&before);
    image_free(&after);
}

void film_paint_image(Image *floats, Painter paint, const void *context, ThreadPool *pool)
{
    Film film = film_create(floats->shape.width, floats->shape.height, floats->shape.channels, 1);
    thread_pool_run(pool, bands_of(&film), KERNEL_PICK(film_copy_band), &(RepaintJob){&film, NULL, floats});
    film_paint(&film, paint, context, pool);
    film_develop(&film, floats, pool);
    film_free(&film);
}
