/* The environment map's texels: a latitude-longitude panorama of the upper hemisphere. Its mipmap is
 * box-filtered, and stands in for prefiltering by roughness. Suns never move, so it serves every frame. */
#pragma once

#include "render/environment/environment_map.h"
#include "render/texture/mip_texture.h"

/* Columns go once round the horizon, from +x toward +y. Rows climb from it to the zenith: at an elevation
 * e, the fraction of the height is tan e / (tan e + PANORAMA_SQUEEZE), which gives the skyline most of them.
 */
#define PANORAMA_SQUEEZE 0.45f
/* A texel has three values in gamma 2, the square roots of linear ones, each a count of PANORAMA_STEP. */
enum { CHANNEL_BITS = 10, CHANNEL_MASK = (1 << CHANNEL_BITS) - 1 };
#define PANORAMA_STEP (1.6f / (float)CHANNEL_MASK)

enum { PANORAMA_MAX_WIDTH = 4096, PANORAMA_ASPECT = 8, PANORAMA_MIN_WIDTH = 16 };

/* Each level is half as wide and high as the last, and follows it at the same stride. Each row ends with a
 * copy of its first texel. */
struct EnvironmentMap {
    uint32_t *texels;
    int width, height, stride; /* of level 0; the first two are powers of two */
    int coarsest;              /* level */
    bool is_sky;               /* false: a background with no sun or stars */
    uint32_t seed;
    const Background *background;
    Image image; /* the background's, at about the panorama's size; no samples if it has none */
    bool opaque;
    const HdrSky *hdr; /* unless NULL, the texels are those of hdr_panorama.h */
};

static inline uint32_t *panorama_row(const EnvironmentMap *environment, int level, size_t row)
{
    return environment->texels +
           ((size_t)(2 * environment->height - (2 * environment->height >> level)) + row) *
               (size_t)environment->stride;
}

typedef struct {
    const EnvironmentMap *environment;
    int level; /* being reduced to */

    Lighting lighting;
    Scenery scenery;
    MipTexture noise; /* red: billows; green and blue: two sorts of leaves */
    float *sines;     /* of each column's azimuth, for a turn and a quarter */

    float
        inverse_tonemap[256 + MAX_LANES]; /* the inverse of the tone curve at each 8-bit value, in gamma 2 */
} PanoramaJob;

/* All but the last fit thread_pool_run. */
KERNEL_DECLARE(void, panorama_noise_row, (void *panorama_job, size_t row));
KERNEL_DECLARE(void, panorama_sky_row, (void *panorama_job, size_t row));
KERNEL_DECLARE(void, panorama_background_row, (void *panorama_job, size_t row));
KERNEL_DECLARE(void, panorama_reduce_row, (void *panorama_job, size_t row));
KERNEL_DECLARE(void, panorama_invert_tonemap, (PanoramaJob * job));
