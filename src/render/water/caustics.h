/* Caustics by photon counting, or light tracing (Arvo, "Backward Ray Tracing", 1986). A photon enters at
 * each texel of a lattice on the surface, is refracted by the slope there, and is added to the texels
 * where it lands. Every photon counts once, so the total light is kept.
 *
 * The map is laid out by where a ray enters level water, so one map serves any direction of the light. The
 * pattern itself is always that of a light straight overhead. */
#pragma once

#include "render/core/bins.h"
#include "render/core/pass.h"
#include "render/lighting/lighting.h"
#include "render/water/surface_sampler.h"

/* The part of the map that lies on the water, along one axis. */
typedef struct {
    float scale, shift;  /* from metres to texels past its start */
    float start, length; /* in texels */
    bool wraps;
} CausticsAxis;

/* A texel is 16 bits, with CAUSTICS_UNIT under level water. The blurred map's texels are CAUSTICS_BLUR times
 * as wide. */
enum { CAUSTICS_UNIT = 1024, CAUSTICS_BLUR = 4 };

typedef struct {
    Viewport view;             /* a pixel of it is a texel */
    uint32_t *light, *blurred; /* each word has a texel, and above that the one in the next row */
    CausticsAxis across, down;
} Caustics;

/* Covers `area`, with texels of about `texel_size`, or larger if there would be over `max_texels`. */
Caustics caustics_create(const WaterFields *fields, Rect area, double texel_size, double max_texels,
                         ThreadPool *pool, Arena *arena);

/* The farthest that a photon is deflected, in texels. Under half a band, so that alternate bands never meet.
 */
enum { CAUSTICS_REACH = BAND_HEIGHT / 2 - 2 };

typedef struct {
    SurfaceSampler sampler;
    float *sums; /* has a margin of BAND_HEIGHT / 2 all round */
    int stride, parity;
    float sun_blur; /* the fraction of all the light that is smoothed, for the sun's width */
    uint32_t *light, *blurred;
} CausticsJob;

/* Both fit thread_pool_run. The first takes the bands of one parity. */
KERNEL_DECLARE(void, caustics_trace_band, (void *caustics_job, size_t pair));
KERNEL_DECLARE(void, caustics_smooth_band, (void *caustics_job, size_t index));
