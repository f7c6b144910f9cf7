/* Depth of field, by the thin lens: a point spreads over its circle of confusion. */
#pragma once

#include "render/film/film.h"

/* For a film with depth. `aperture` is the lens's diameter and `focus` the depth that is sharp, both in
 * metres; `focal` is in pixels. */
void film_defocus(Film *film, double aperture, double focus, double focal, ThreadPool *pool);

enum { DEFOCUS_RADIUS = 4, DEFOCUS_PLANES };

typedef struct {
    Film *film;
    float far_radius, per_inverse_depth; /* a circle's radius, below zero in front of the focus */
    int margin, stride;
    /* The film's channels and the radius, row by row, with `margin` copies of the border on every side. */
    float *planes[DEFOCUS_PLANES];
    float *widest; /* for each tile */
} Defocus;

/* In this order; each fits thread_pool_run. */
KERNEL_DECLARE(void, defocus_copy_band, (void *defocus, size_t band));
KERNEL_DECLARE(void, defocus_blur_band, (void *defocus, size_t band));
