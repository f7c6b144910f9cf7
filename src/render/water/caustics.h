/* Caustics by photon counting, or light tracing (Arvo, "Backward Ray Tracing", 1986). A photon enters at
 * each texel of a lattice on the surface, is refracted by the slope there, and is added to the texels
 * where it lands. Every photon counts once, so the total light is kept, up to the map's 8 bits.
 *
 * The map is laid out by where a ray enters level water, so one map serves any direction of the light. The
 * pattern itself is always that of a light straight overhead. */
#pragma once

#include "render/core/bins.h"
#include "render/core/pass.h"
#include "render/lighting/lighting.h"
#include "render/objects/primitives.h"
#include "render/water/surface_sampler.h"

/* The part of the map that lies on the water, along one axis. */
typedef struct {
    float scale, shift;  /* from metres to texels past its start */
    float start, length; /* in texels */
    bool wraps;
} CausticsAxis;

typedef struct {
    Viewport view;   /* a pixel of it is a texel */
    uint32_t *light; /* a byte each: a texel, the one to its right, and the two below them */
    CausticsAxis across, down;
} Caustics;

/* What casts shadows into the map. */
typedef struct {
    const Primitives *primitives; /* or NULL */
    LightSlant slant;
} Occluders;

/* Covers `area`, with texels of about `texel_size`, or larger if there would be over `max_texels`. */
Caustics caustics_create(const WaterFields *fields, Rect area, double texel_size, double max_texels,
                         Occluders occluders, ThreadPool *pool, Arena *arena);

/* The farthest that a photon is deflected, in texels. Under half a band, so that alternate bands never meet.
 */
enum { CAUSTICS_REACH = BAND_HEIGHT / 2 - 2 };

/* A rectangle swept along a line and rounded, in texels. */
typedef struct {
    Bounds bounds;
    float x, y, line_x, line_y;
    float half_x, half_y, radius, softness;
    float cosine, sine;  /* of the rectangle's turn */
    const Image *cutout; /* unless NULL, its alpha shapes the shadow */
} Shadow;

typedef struct {
    SurfaceSampler sampler;
    float *sums; /* has a margin of BAND_HEIGHT / 2 all round */
    int stride, parity;
    uint32_t *light;
    const Shadow *shadows;
    Bins shadow_bins;
} CausticsJob;

/* Both fit thread_pool_run. The first takes the bands of one parity. */
KERNEL_DECLARE(void, caustics_trace_band, (void *caustics_job, size_t pair));
KERNEL_DECLARE(void, caustics_smooth_band, (void *caustics_job, size_t index));
