#include "render/water/froth_texture.h"

#include "render/core/lanes_color.h"
#include "render/texture/lanes_noise.h"

/* The weights of what makes up the height. */
typedef struct {
    float wall;      /* between large cells */
    float junction;  /* where a fine wall crosses one */
    float fine_wall; /* between small cells */
    float patch;     /* soft and wide */
    float clump;     /* round heaps with creases between them */
} FrothWeights;

static const FrothWeights WEIGHTS[FROTH_KINDS] = {
    [FROTH_LACE] = {0.36f, 0.1f, 0.3f, 0.55f, 0.1f}, [FROTH_HEAPS] = {0.22f, 0.18f, 0.16f, 0.8f, 0.2f}};
static const float PATCH_OFFSET = 0.25f; /* taken from the soft patches */
enum { CLUMPS = 48 };                    /* to a repeat */

LANES_INLINE float *heights_row(const FrothJob *job, int row)
{
    return job->heights + (ptrdiff_t)(row & (job->side - 1)) * job->stride + FROTH_MARGIN;
}

void KERNEL(froth_heights_row)(void *froth_job, size_t row)
{
    const FrothJob *job = froth_job;
    FrothWeights weights = WEIGHTS[job->kind];
    const uint32_t *texels = mip_texture_row(job->foam, job->foam->finest, row);
    float *heights = heights_row(job, (int)row), per_texel = (float)CLUMPS / (float)job->side;
    for (int x = 0; x < job->side; x += LANES) {
        Rgb cells = rgb_unpack(lanes_load_ints(texels + x));
        Floats clumps =
            lanes_abs(lanes_tiled_noise(lanes_to_floats(lanes_count_from(x)) * per_texel + cells.green,
                                        (float)row * per_texel + cells.green, CLUMPS, CLUMPS, 27));
        lanes_store(heights + x, cells.red * (weights.wall + weights.junction * cells.blue) +
                                     cells.blue * weights.fine_wall +
                                     (cells.green - PATCH_OFFSET) * weights.patch + clumps * weights.clump);
    }
    for (int i = 0; i < FROTH_MARGIN; i++) {
        heights[-1 - i] = heights[job->side - 1 - i];
        heights[job->side + i] = heights[i];
    }
}

/* The slope is taken over several texels, as light spreads inside foam. */
void KERNEL(froth_texels_row)(void *froth_job, size_t row)
{
    const FrothJob *job = froth_job;
    const float *own = heights_row(job, (int)row);
    for (int x = 0; x < job->side; x += LANES) {
        Floats along_u = splat(0), along_v = splat(0);
        for (int i = 1; i <= FROTH_MARGIN; i++) {
            along_u += lanes_load(own + x + i) - lanes_load(own + x - i);
            along_v += lanes_load(heights_row(job, (int)row + i) + x) -
                       lanes_load(heights_row(job, (int)row - i) + x);
        }
        lanes_store_ints(
            mip_texture_row(&job->froth, job->froth.finest, row) + x,
            rgb_pack((Rgb){lanes_load(own + x) * FROTH_SCALE + FROTH_OFFSET,
                           0.5f + along_u * (1.0f / FROTH_MARGIN), 0.5f + along_v * (1.0f / FROTH_MARGIN)}));
    }
}
