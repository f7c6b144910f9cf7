#include "render/film/defocus.h"

#include "base/memory.h"

/* A circle's radius stops at this fraction of the picture's height, or this many pixels if that is more. */
static const double MAX_RADIUS = 0.02;
enum { MAX_RADIUS_PIXELS = 8 };

void film_defocus(Film *film, double aperture, double focus, double focal, ThreadPool *pool)
{
    double spread = aperture / 2 * focal;
    Defocus job = {.film = film,
                   .far_radius = (float)(spread / focus),
                   .per_inverse_depth = (float)-spread,
                   .margin = max_int((int)(MAX_RADIUS * film->shape.height), MAX_RADIUS_PIXELS) + 1};
    job.stride = film->columns * TILE_WIDTH + 2 * job.margin;
    Arena arena = {0};
    for (int i = 0; i < DEFOCUS_PLANES; i++)
        job.planes[i] =
            ARENA_ARRAY(&arena, float, (ptrdiff_t)job.stride *(film->shape.height + 2 * job.margin));
    job.widest = ARENA_ARRAY(&arena, float, (ptrdiff_t)film->columns * film->rows);
    size_t bands = (size_t)band_count(film->shape.height);
    thread_pool_run(pool, bands, KERNEL_PICK(defocus_copy_band), &job);
    thread_pool_run(pool, bands, KERNEL_PICK_WIDE(defocus_blur_band), &job);
    arena_free(&arena);
}
