/* The work on a whole film, a band at a time. Each kernel fits thread_pool_run. */
#pragma once

#include "render/film/film.h"

typedef struct {
    Film *sum;
    const Film *fine;
    bool clears, limited;
    float weight;
} AccumulateJob;

typedef struct {
    const Film *film;
    Image *image;
} DevelopJob;

typedef struct {
    Film *film;
    const Image *before, *after;
} RepaintJob;

KERNEL_DECLARE(void, film_accumulate_band, (void *accumulate_job, size_t band));
KERNEL_DECLARE(void, film_develop_band, (void *develop_job, size_t band));
KERNEL_DECLARE(void, film_repaint_band, (void *repaint_job, size_t band));
/* Copies the floats of `after` to the film. */
KERNEL_DECLARE(void, film_copy_band, (void *repaint_job, size_t band));
