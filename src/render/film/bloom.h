/* The glow round a highlight: part of the light that is brighter than white scatters in the lens. */
#pragma once

#include "render/film/film.h"

/* Moves that fraction of it to the pixels around. None is made or lost, except over the picture's edges. */
void film_bloom(Film *film, float amount, ThreadPool *pool);

enum { BLOOM_LOBES = 2, BLOOM_MARGIN = 64, BLOOM_ROWS_PER_TASK = 16 };

typedef struct {
    int radius; /* in cells */
    float weights[BLOOM_MARGIN + 1];
    float share;
} BloomLobe;

/* The glow is smooth, so it is worked out on square cells of several pixels. A grid has BLOOM_MARGIN empty
 * cells at each end of a row, and its red, green and blue rows follow one another. */
typedef struct {
    Film *film;
    float amount;
    int cell, columns, rows, stride;
    BloomLobe lobes[BLOOM_LOBES];
    float *taken, *across[BLOOM_LOBES], *glow;
    bool *lit; /* for each row: whether anything was taken from it */
} Bloom;

static inline float *bloom_row(const Bloom *bloom, float *grid, int row, int channel)
{
    return grid + (ptrdiff_t)(3 * row + channel) * bloom->stride + BLOOM_MARGIN;
}

/* In this order; each fits thread_pool_run. */
KERNEL_DECLARE(void, bloom_take_band, (void *bloom, size_t band));
KERNEL_DECLARE(void, bloom_spread_down, (void *bloom, size_t task));
KERNEL_DECLARE(void, bloom_add_band, (void *bloom, size_t band));
