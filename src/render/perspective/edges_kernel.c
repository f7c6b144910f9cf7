#include <stddef.h>

#include "render/film/lanes_film.h"
#include "render/lighting/lanes_tonemap.h"
#include "render/perspective/lanes_edges.h"
#include "render/perspective/shading/lanes_shading.h"

/* Or the depths, by more than two steps. */
LANES_INLINE Ints ids_differ(Ints id_depth, Ints other)
{
    const int unused = 32 - BRIGHTNESS_SHIFT;
    return ((Words)other - (Words)id_depth + 2) << unused > 4U << unused;
}

/* By more than a step. */
LANES_INLINE Ints brightness_differs(Ints id_depth, Ints other)
{
    return ((Words)other >> (int)BRIGHTNESS_SHIFT) - ((Words)id_depth >> (int)BRIGHTNESS_SHIFT) + 1 > 2;
}

/* An outline gets both pairs. An edge that is only reflected or refracted is ragged with ripples, so it gets
 * the pair that crosses it. Under water both sides have much the same hue, so there an edge shows only where
 * their brightness differs. */
LANES_INLINE void compare_neighbours(Ints id_depth, const int32_t *others, Ints present, Ints *outline,
                                     Ints *crossed)
{
    const int32_t reflected = ID_REFLECTS_GROUND << 8, refracted = ID_SEES_WALL << 8,
                  indirect = reflected | refracted;
    Ints other = lanes_load_ints(others), shows = brightness_differs(id_depth, other);
    present &= shows | ((id_depth & other & ID_IMMERSED << 8) == 0);
    *outline |= present & ids_differ(id_depth & ~indirect, other & ~indirect);
    *crossed |= present & (((other ^ id_depth) & (reflected | (shows & refracted))) != 0);
}

bool KERNEL(edges_find)(const PerspectiveFrame *frame, const Tile *tile, EdgePixels *edges)
{
    ImageShape picture = frame->request->image->shape;
    ptrdiff_t stride = frame->id_depth_stride;
    bool any = false;
    *edges = (EdgePixels){0};
    for (int row = 0, y = tile->y; row < TILE_HEIGHT; row++, y++) {
        ptrdiff_t up = y > 0 ? -stride : 0, down = y < picture.height - 1 ? stride : 0;
        const int32_t *id_depths = frame->id_depth_buffer + y * stride + tile->x;
        for (int x = 0; x < TILE_WIDTH; x += LANES, id_depths += LANES) {
            Ints id_depth = lanes_load_ints(id_depths), column = lanes_count_from(tile->x + x);
            if (!lanes_any(ids_differ(id_depth, lanes_load_ints(id_depths - 1)) |
                           ids_differ(id_depth, lanes_load_ints(id_depths + 1)) |
                           ids_differ(id_depth, lanes_load_ints(id_depths + up)) |
                           ids_differ(id_depth, lanes_load_ints(id_depths + down))))
                continue;
            Ints outline = splat_int(0), upright = outline, level = outline;
            compare_neighbours(id_depth, id_depths - 1, column > 0, &outline, &level);
            compare_neighbours(id_depth, id_depths + 1, column < picture.width - 1, &outline, &level);
            compare_neighbours(id_depth, id_depths + up, splat_int(-1), &outline, &upright);
            compare_neighbours(id_depth, id_depths + down, splat_int(-1), &outline, &upright);
            if (!lanes_any(outline | upright | level)) continue;
            any = true;
            edges->rows[PAIR_UPRIGHT][row] |= lanes_set(outline | upright) << x;
            edges->rows[PAIR_LEVEL][row] |= lanes_set(outline | level) << x;
        }
    }
    return any;
}

/* A rotated grid, so that near-level and near-upright edges each get four steps. */
static const float SAMPLE_OFFSETS[SAMPLE_PAIRS][2][2] = {
    [PAIR_UPRIGHT] = {{-0.125f, -0.375f}, {0.125f, 0.375f}},
    [PAIR_LEVEL] = {{0.375f, -0.125f}, {-0.375f, 0.125f}}};

typedef struct {
    int16_t pixel, pair;
} SamplePair;

enum { BATCH_PAIRS = TILE_PIXELS / 2 };

/* Packs the samples end to end, so that no lane is idle. The last pair pads a vector. */
static void pack_samples(const SamplePair *pairs, int count, VisibilityBuffer seen[SAMPLE_PAIRS][2],
                         bool wireframe, TileSamples *samples, VisibilityBuffer *visibility)
{
    samples->count = divide_up(2 * count, LANES) * LANES;
    for (int first = 0; first < samples->count; first += 2) {
        SamplePair own = pairs[min_int(first / 2, count - 1)];
        int row = own.pixel / TILE_WIDTH, column = own.pixel % TILE_WIDTH;
        for (int i = 0; i < 2; i++) {
            samples->x[first + i] = (float)column + SAMPLE_OFFSETS[own.pair][i][0];
            samples->y[first + i] = (float)row + SAMPLE_OFFSETS[own.pair][i][1];
            visibility->inv_depth[first + i] = seen[own.pair][i].inv_depth[own.pixel];
            visibility->tag[first + i] = seen[own.pair][i].tag[own.pixel];
            if (wireframe) visibility->from_edge[first + i] = seen[own.pair][i].from_edge[own.pixel];
        }
    }
}

/* A sample that is brighter than white counts for that much less, or one glint would fill its pixel and leave
 * the edge jagged (after Karis, "High Quality Temporal Supersampling", 2014). */
LANES_INLINE Floats sample_weight(const Tile *tile, int at)
{
    return WHITE_POINT / lanes_max(rgb_brightest(tile_load(tile, at).color), splat(WHITE_POINT));
}

/* Each pixel of `tile` is a running mean, of samples that weigh `totals`. */
static void add_samples(const SamplePair *pairs, int count, const Tile *shaded, float *totals, Tile *tile)
{
    float weights[TILE_PIXELS];
    for (int at = 0; at < 2 * count; at += LANES)
        lanes_store(weights + at, sample_weight(shaded, at));
    for (int i = 0; i < 2 * count; i++) {
        int at = pairs[i / 2].pixel;
        totals[at] += weights[i];
        float share = weights[i] / totals[at];
        tile->red[at] += (shaded->red[i] - tile->red[at]) * share;
        tile->green[at] += (shaded->green[i] - tile->green[at]) * share;
        tile->blue[at] += (shaded->blue[i] - tile->blue[at]) * share;
        tile->alpha[at] += (shaded->alpha[i] - tile->alpha[at]) * share;
    }
}

/* Returns how many. A pixel that has both has no use for its centre, which then weighs nothing. */
static int list_pairs(const EdgePixels *edges, SamplePair *pairs, float *totals)
{
    int count = 0;
    for (int row = 0; row < TILE_HEIGHT; row++) {
        uint32_t upright = edges->rows[PAIR_UPRIGHT][row], level = edges->rows[PAIR_LEVEL][row];
        for (uint32_t bits = upright | level; bits; bits &= bits - 1) {
            int column = __builtin_ctz(bits);
            int16_t pixel = (int16_t)(row * TILE_WIDTH + column);
            if (upright >> column & 1) pairs[count++] = (SamplePair){pixel, PAIR_UPRIGHT};
            if (level >> column & 1) pairs[count++] = (SamplePair){pixel, PAIR_LEVEL};
            if ((upright & level) >> column & 1) totals[pixel] = 0;
        }
    }
    return count;
}

void KERNEL(edges_smooth)(const PerspectiveFrame *frame, const EdgePixels *edges, PrimaryRays *scratch,
                          Tile *tile)
{
    bool wireframe = frame->view->resources.scene->camera.wireframe;
    VisibilityBuffer seen[SAMPLE_PAIRS][2];
    for (int pair = 0; pair < SAMPLE_PAIRS; pair++)
        for (int i = 0; i < 2; i++) {
            const float *offset = SAMPLE_OFFSETS[pair][i];
            RasterTile raster = {tile->x, tile->y, offset[0], offset[1], wireframe, edges->rows[pair]};
            KERNEL(meshes_rasterise)(frame, &raster, &seen[pair][i]);
        }
    float totals[TILE_PIXELS];
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(totals + at, sample_weight(tile, at));
    SamplePair pairs[SAMPLE_PAIRS * TILE_PIXELS];
    int total = list_pairs(edges, pairs, totals);
    Tile shaded = {0};
    TileDepths depths = {0};
    TileSamples samples;
    for (int first = 0; first < total; first += BATCH_PAIRS) {
        int count = min_int(total - first, BATCH_PAIRS);
        pack_samples(pairs + first, count, seen, wireframe, &samples, &scratch->visibility);
        KERNEL(primary_rays_trace_samples)(frame, tile, &samples, scratch);
        shade_tile(frame, scratch, &shaded, &depths);
        add_samples(pairs + first, count, &shaded, totals, tile);
    }
}
