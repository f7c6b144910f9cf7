/* The wind's waves that are shorter than a water's cells, which only the picture has. They come in cascades
 * of slopes, each a repeating tile with its own band of wavelengths. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/texture/spline.h"
#include "scene/scene.h"

enum { MAX_CASCADES = 4 };

typedef struct RippleBand RippleBand;

/* What stays the same throughout a scene. */
typedef struct {
    RippleBand *bands; /* from long to short */
    int count;
    float variance; /* of all their slopes, and of those shorter still */
} RippleSpectrum;

/* `wind` is the water's own or its layer's, and must blow. */
RippleSpectrum ripple_spectrum_create(const Scene *scene, const Water *water, Wind wind, ThreadPool *pool,
                                      Arena *arena);

typedef struct {
    CellField slope_x, slope_y;
    float longest;  /* metres, of its waves */
    float variance; /* of its slopes */
} RippleCascade;

typedef struct {
    RippleCascade cascades[MAX_CASCADES];
    int count;
    float variance;       /* of all the ripples' slopes */
    float finer_variance; /* the part of that which no cascade has */
} Ripples;

/* Only the cascades that show in pixels `pixel_size` metres wide. */
Ripples ripples_create(const RippleSpectrum *spectrum, double time, double pixel_size, ThreadPool *pool,
                       Arena *arena);
