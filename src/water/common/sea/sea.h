/* The wind's sea on one tile that repeats: a sum of linear waves with fixed amplitudes and random phases
 * (Tessendorf, "Simulating Ocean Water", 2001). It has no state, so any time can be asked for, by any number
 * of threads at once. */
#pragma once

#include "base/math/maths.h"
#include "base/math/random.h"
#include "base/os/thread_pool.h"
#include "scene/scene.h"

#define CLEAN_SURFACE_TENSION 7.3e-5 /* over density, in m³/s² */
#define SEA_HIGHEST_CREST 6          /* deviations of height: one cell in a billion passes it */

typedef struct {
    Wind wind;
    double gravity, surface_tension, depth, choppiness;
    double width, height; /* of the tile, in metres */
    int columns, rows;
    /* It has the waves from the first wavenumber up to the second, in radians a metre, or up to the shortest
     * that its cells hold. A cascade begins at the sea_band_end of the one before. */
    double band_start, band_end;
    double period; /* every frequency is rounded so as to repeat in this time; 0 outside a loop */
    RandomKey key;
} SeaSettings;

/* For a water's own rect, cells and mean depth, with the surface tension of clean water. */
SeaSettings sea_settings(const Scene *scene, const Water *water);

static inline double sea_band_end(const SeaSettings *settings)
{
    double cells_per_metre =
        min_double(settings->columns / settings->width, settings->rows / settings->height);
    return min_double(settings->band_end, PI * cells_per_metre);
}

/* Waves shorter than this count less and less toward SEA_COMPRESSION. */
double sea_breaking_wavenumber(const SeaSettings *settings);

typedef struct Sea Sea;

/* It lasts as long as the arena. Without wind or gravity it is flat. */
const Sea *sea_create(const SeaSettings *settings, ThreadPool *threads, Arena *arena);

typedef enum {
    SEA_HEIGHT,
    SEA_SLOPE_X,
    SEA_SLOPE_Y,
    SEA_SHIFT_X, /* of the water from where it would rest, times the choppiness */
    SEA_SHIFT_Y,
    SEA_POTENTIAL,   /* its gradient is the orbital velocity */
    SEA_COMPRESSION, /* −∇·shift at a choppiness of 1, of the waves that are long enough to break into
                        whitecaps */
} SeaQuantity;

typedef struct {
    SeaQuantity quantity;
    double time;
    float *values; /* one for each cell, before the shift */
} SeaField;

/* One transform makes two fields. The second's `values` may be NULL. */
void sea_evaluate(const Sea *sea, SeaField first, SeaField second, ThreadPool *threads);

/* Root mean squares, over the tile and over time. The slope's is of the whole gradient. */
typedef struct {
    double height, slope, compression;
} SeaDeviations;

SeaDeviations sea_deviations(const Sea *sea);
