#include "render/water/caustics.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/simd/lanes_maths.h"

/* Where a tile's photons land: a texel, and the shares of the three columns and three rows around it. */
typedef struct {
    alignas(64) int32_t texel[TILE_PIXELS];
    alignas(64) float columns[3][TILE_PIXELS], rows[3][TILE_PIXELS];
} PhotonHits;

/* Along one axis, in texels from the corner of the photon's own. */
LANES_INLINE Floats run_of(const float *slopes, Floats reach)
{
    return lanes_clamp(lanes_load(slopes) * reach, 1 - CAUSTICS_REACH, CAUSTICS_REACH - 1) + 0.5f;
}

/* The weights of a quadratic B-spline, since bilinear ones leave a moire where photons spread. */
LANES_INLINE void store_shares(float (*shares)[TILE_PIXELS], int at, Floats t)
{
    Floats before = lanes_square(1.0f - t) * 0.5f, after = t * t * 0.5f;
    lanes_store(shares[0] + at, before);
    lanes_store(shares[1] + at, 1.0f - before - after);
    lanes_store(shares[2] + at, after);
}

static const float FOCUS_GAIN = 3.6f;     /* scales the focused light */
static const float FOCUS_FALLOFF = 0.75f; /* per metre */
static const float MIN_RUN = 1e-3f;       /* texels; less does not show */

/* Snell's law for small angles: a vertical ray lands (1 - 1 / ior) * slope * depth to the side. For the
 * look, `depth` is replaced by FOCUS_GAIN * depth / (1 + FOCUS_FALLOFF * depth), so that any floor is near
 * the focus of its ripples: shallow ones are lit as if deeper, and deep ones as if shallower. False, with
 * no hits, if the photons all fall straight down. */
static bool refract_photons(const CausticsJob *job, int x, int y, PhotonHits *hits)
{
    SurfaceTile tile;
    KERNEL(surface_sample_tile)(&job->sampler, x, y, SPLINE_VALUE, &tile);
    float deflection = (1 - 1 / job->sampler.fields->constants->optics.ior) * (float)job->sampler.view.scale;
    bool deflected = false;
    float *runs_x = tile.surface.slope_x, *runs_y = tile.surface.slope_y;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats depth = lanes_positive(lanes_load(tile.depth.value + at));
        Floats reach = depth * FOCUS_GAIN / (1.0f + depth * FOCUS_FALLOFF) * deflection;
        Floats run_x = run_of(runs_x + at, reach), run_y = run_of(runs_y + at, reach);
        lanes_store(runs_x + at, run_x);
        lanes_store(runs_y + at, run_y);
        if (!deflected) deflected = lanes_any(lanes_abs(run_x - 0.5f) + lanes_abs(run_y - 0.5f) > MIN_RUN);
    }
    if (!deflected) return false;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats run_x = lanes_load(runs_x + at), run_y = lanes_load(runs_y + at);
        Ints columns = lanes_floor(run_x), rows = lanes_floor(run_y);
        lanes_store_ints(hits->texel + at, (rows + (y + at / TILE_WIDTH)) * job->stride + columns +
                                               lanes_count_from(x + at % TILE_WIDTH));
        store_shares(hits->columns, at, run_x - lanes_to_floats(columns));
        store_shares(hits->rows, at, run_y - lanes_to_floats(rows));
    }
    return true;
}

/* What a line of `count` photons that fall straight down leaves in each of these texels, counted from its
 * first. */
LANES_INLINE Floats even_share(Ints texels, int count)
{
    Floats at = lanes_to_floats(texels), inside = lanes_min(at, (float)(count - 1) - at);
    return lanes_keep(inside >= -1.0f, lanes_min(0.875f + 0.75f * inside, splat(1)));
}

static void add_even_light(float *sums, ptrdiff_t stride)
{
    for (int x = -1; x <= TILE_WIDTH; x += LANES) {
        Floats across = even_share(lanes_count_from(x), TILE_WIDTH);
        for (int y = -1; y <= TILE_HEIGHT; y++) {
            float *at = sums + y * stride + x;
            lanes_store(at, lanes_load(at) + across * even_share(splat_int(y), TILE_HEIGHT));
        }
    }
}

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

LANES_INLINE void splat_photon(float *sums, ptrdiff_t stride, const PhotonHits *hits, int at)
{
    Four across = {hits->columns[0][at], hits->columns[1][at], hits->columns[2][at], 0};
    sums += hits->texel[at];
    *(Four *)(sums - stride - 1) += across * hits->rows[0][at];
    *(Four *)(sums - 1) += across * hits->rows[1][at];
    *(Four *)(sums + stride - 1) += across * hits->rows[2][at];
}

/* Where most of a tile's photons will land. These are too many rows for the CPU to follow. */
LANES_INLINE void prefetch_sums(const CausticsJob *job, int x, int y)
{
    for (int row = y - CAUSTICS_REACH / 2; row < y + TILE_HEIGHT + CAUSTICS_REACH / 2; row++)
        for (int column = x + WIDE_LANES; column <= x + TILE_WIDTH; column += WIDE_LANES)
            __builtin_prefetch(job->sums + (ptrdiff_t)row * job->stride + column, 1);
}

/* Through a tile, so that any 15 photons in a row start 6 columns or 4 rows apart. One that touches a texel
 * that was just written has to wait for it. */
enum { PHOTON_STEP = 175 };

void KERNEL(caustics_trace_band)(void *caustics_job, size_t pair)
{
    const CausticsJob *job = caustics_job;
    ptrdiff_t stride = job->stride;
    size_t band = 2 * pair + (size_t)job->parity;
    float *sums = job->sums;
    PhotonHits hits;
    for (int y = band_top(band); y < band_bottom(band, job->sampler.view.height); y += TILE_HEIGHT)
        for (int x = 0; x < job->sampler.view.width; x += TILE_WIDTH) {
            prefetch_sums(job, x, y);
            if (!refract_photons(job, x, y, &hits)) {
                add_even_light(sums + y * stride + x, stride);
                continue;
            }
            for (int i = 0; i < TILE_PIXELS; i++)
                splat_photon(sums, stride, &hits, (int)((unsigned)i * PHOTON_STEP % TILE_PIXELS));
        }
}

/* Photons a texel. Sparser ones need smoothing to hide their lattice; denser ones do not. */
static const float SPARSE_PHOTONS = 1.8f;

/* The part of a texel's light that is smoothed. */
LANES_INLINE Floats soft_part(const float *sums, float sun_blur)
{
    Floats light = lanes_load(sums);
    return lanes_mix(lanes_min(light, splat(SPARSE_PHOTONS)), light, splat(sun_blur));
}

/* One axis of a 3 by 3 binomial filter, whose weights sum to 16. */
LANES_INLINE Floats smooth_across(const float *sums, float sun_blur)
{
    return soft_part(sums - 1, sun_blur) + soft_part(sums + 1, sun_blur) + 2.0f * soft_part(sums, sun_blur);
}

/* A band's light, with CAUSTICS_BLUR more rows than it has texels. */
typedef struct {
    float *light;
    int width, top, rows;
} Band;

/* Smooths the soft part of the light and leaves the rest, which keeps both the total and the filaments. */
static void smooth_soft_light(const CausticsJob *job, const Band *band)
{
    ptrdiff_t stride = job->stride, width = band->width;
    float sun_blur = job->sun_blur;
    const float *sums = job->sums + band->top * stride;
    /* The two rows ahead of the result hold the last two that were smoothed across. */
    float *light = band->light;
    for (int x = 0; x < width; x += LANES) {
        lanes_store(light + x, smooth_across(sums - stride + x, sun_blur));
        lanes_store(light + width + x, smooth_across(sums + x, sun_blur));
    }
    for (int y = 0; y < band->rows; y++, sums += stride, light += width)
        for (int x = 0; x < width; x += LANES) {
            Floats below = smooth_across(sums + stride + x, sun_blur);
            Floats smooth = lanes_load(light + x) + below + 2.0f * lanes_load(light + width + x);
            Floats sum = smooth * (1.0f / 16) + (lanes_load(sums + x) - soft_part(sums + x, sun_blur));
            lanes_store(light + 2 * width + x, below);
            lanes_store(light + x, lanes_min(sum * (float)CAUSTICS_UNIT, splat(UINT16_MAX)));
        }
}

LANES_INLINE Words rounded(const float *light) { return (Words)lanes_to_ints(lanes_load(light) + 0.5f); }

/* Averages each square of texels. It uses the first row of each as scratch. */
static void store_blurred(const Band *band, uint32_t *blurred)
{
    _Static_assert(CAUSTICS_BLUR == 4, "the sums have four terms");
    ptrdiff_t stride = band->width, width = band->width / CAUSTICS_BLUR;
    for (ptrdiff_t y = 0; y < band->rows; y += CAUSTICS_BLUR, blurred += width) {
        float *row = band->light + y * stride;
        for (float *at = row; at < row + band->width; at += LANES)
            lanes_store(at, (lanes_load(at) + lanes_load(at + stride)) +
                                (lanes_load(at + 2 * stride) + lanes_load(at + 3 * stride)));
        for (ptrdiff_t x = 0; x < width; x++, row += CAUSTICS_BLUR) {
            uint32_t mean = (uint32_t)(((row[0] + row[1]) + (row[2] + row[3])) * (1.0f / 16) + 0.5f);
            if (y > 0) blurred[x - width] |= mean << 16;
            if (y + CAUSTICS_BLUR < band->rows) blurred[x] = mean;
        }
    }
}

void KERNEL(caustics_smooth_band)(void *caustics_job, size_t index)
{
    const CausticsJob *job = caustics_job;
    int width = job->sampler.view.width, top = band_top(index),
        rows = band_bottom(index, job->sampler.view.height) - top;
    Band band = {memory_allocate((size_t)width * (size_t)(rows + CAUSTICS_BLUR + 2), sizeof(float)), width,
                 top, rows + CAUSTICS_BLUR};
    smooth_soft_light(job, &band);
    for (ptrdiff_t y = 0; y < rows; y++)
        for (int x = 0; x < width; x += LANES) {
            const float *upper = band.light + y * width + x;
            lanes_store_ints(job->light + (top + y) * width + x,
                             (Ints)(rounded(upper) | rounded(upper + width) << 16));
        }
    store_blurred(&band, job->blurred + (ptrdiff_t)(top / CAUSTICS_BLUR) * (width / CAUSTICS_BLUR));
    free(band.light);
}
