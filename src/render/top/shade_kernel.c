/* The shade on a water and on its bed, from above. It is mostly soft, so it is traced on a lattice of every
 * other pixel and interpolated, and traced again only at the pixels of a sharp edge. */
#include "render/top/lanes_water_tile.h"

enum { SPAN = TILE_HEIGHT, ROWS = SPAN / 2, COLUMNS = TILE_WIDTH / 2, NODES = ROWS * COLUMNS };
/* Rays are traced in blocks this many nodes wide, because rays that lie close together meet few objects. */
enum { BLOCK_COLUMNS = 4, BLOCK_NODES = BLOCK_COLUMNS * ROWS };
_Static_assert(SPAN == 16 && TILE_WIDTH == 2 * SPAN, "the tables below");

/* The most that the direct light may change between two nodes. Water blurs the shadows on it and from a metre
 * under it. */
static const float MAX_DRY_STEP = 0.25f, MAX_WET_STEP = 0.6f;

/* The node at or before each pixel of a row or column, and the fraction of the way to the next. One longer
 * step in the middle of each SPAN puts nodes at both of its ends. */
static const int32_t NODE_BEFORE[TILE_WIDTH] = {0, 0, 1, 1, 2,  2,  3,  3,  3,  4,  4,  5,  5,  6,  6,  6,
                                                8, 8, 9, 9, 10, 10, 11, 11, 11, 12, 12, 13, 13, 14, 14, 14};
static const float PAST_NODE[SPAN] = {0,        0.5f, 0,    0.5f, 0,    0.5f, 0,    1.0f / 3,
                                      2.0f / 3, 0,    0.5f, 0,    0.5f, 0,    0.5f, 1};

LANES_INLINE Ints pixel_of_node(Ints node) { return 2 * node + (node >> 2 & 1); }

/* The receiver of `kind` at each of a tile's `pixels`. A bed is taken as level. */
LANES_INLINE Receiver receiver_at(const WaterTile *job, ReceiverKind kind, Ints pixels)
{
    PixelMapping mapping = job->mapping;
    Ints columns = pixels & (TILE_WIDTH - 1), rows = (Ints)((Words)pixels / TILE_WIDTH);
    Vectors position = {(lanes_to_floats(columns + job->tile->x) + 0.5f) * mapping.pixel + mapping.left,
                        (lanes_to_floats(rows + job->tile->y) + 0.5f) * mapping.pixel + mapping.top,
                        lanes_gather(job->sampled.surface.value, pixels) +
                            (float)job->constants->settings->level};
    Ints in_samples =
        (Ints)((Words)pixels / LANES) * (int)(sizeof(Sample) / sizeof(float)) + (pixels & (LANES - 1));
    const Sample *samples = job->samples;
    if (kind == ON_WATER)
        return surface_receiver(lanes_gather((const float *)&samples->wet, in_samples) > 0.0f, position,
                                splat(mapping.pixel));
    Floats depth = lanes_gather((const float *)&samples->depth, in_samples);
    position.x += lanes_gather((const float *)&samples->run_x, in_samples) * depth;
    position.y += lanes_gather((const float *)&samples->run_y, in_samples) * depth;
    position.z = job->constants->settings->bed.values ? lanes_gather(job->sampled.bed.value, pixels)
                                                      : position.z - depth;
    return (Receiver){ON_BED, splat_int(-1), position, vectors_of(0, 0, 1), depth, splat(mapping.pixel)};
}

/* Rows have room for a vector's overhang. */
typedef struct {
    float at[ROWS][COLUMNS + WIDE_LANES];
} Lattice;

LANES_INLINE void lattice_store(Lattice *lattice, const float *blocks)
{
    for (size_t node = 0; node < NODES; node += BLOCK_COLUMNS)
        memcpy(&lattice->at[node / BLOCK_COLUMNS % ROWS][node / BLOCK_NODES * BLOCK_COLUMNS], blocks + node,
               BLOCK_COLUMNS * sizeof *blocks);
    for (int row = 0; row < ROWS; row++)
        memset(&lattice->at[row][COLUMNS], 0, WIDE_LANES * sizeof *blocks);
}

/* The pixels of each column of a tile that are to be traced: bit y stands for row y. */
typedef struct {
    alignas(64) int32_t rows[TILE_WIDTH];
} Marks;

/* Fills a plane from nodes in the order that they were traced. It marks the pixels between nodes that differ
 * by more than `soft`. */
static void interpolate(const float *nodes, float soft, Floats *plane, Marks *sharp)
{
    Lattice lattice;
    lattice_store(&lattice, nodes);
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        Ints before = lanes_load_ints(NODE_BEFORE + x), steep[ROWS], marks = splat_int(0);
        Floats across = lanes_load(PAST_NODE + x % SPAN), lines[ROWS];
        for (int row = 0; row < ROWS; row++) {
            Floats left = lanes_gather_near(lattice.at[row], before),
                   right = lanes_gather_near(lattice.at[row] + 1, before);
            lines[row] = lanes_mix(left, right, across);
            steep[row] = (lanes_abs(right - left) > soft) & (across > 0.0f) & (across < 1.0f);
        }
#pragma GCC unroll 16
        for (int y = 0; y < TILE_HEIGHT; y++) {
            int row = NODE_BEFORE[y] + (PAST_NODE[y] == 1);
            Floats value = lines[row];
            Ints marked = steep[row];
            if (PAST_NODE[y] > 0 && PAST_NODE[y] < 1) {
                value = lanes_mix(lines[row], lines[row + 1], splat(PAST_NODE[y]));
                marked |= steep[row + 1] | (lanes_abs(lines[row + 1] - lines[row]) > soft);
            }
            plane[y * ROW_VECTORS + x / LANES] = value;
            marks |= marked & splat_int(1 << y);
        }
        lanes_store_ints(sharp->rows + x, marks);
    }
}

static void fill_open(Floats *plane)
{
    for (int v = 0; v < TILE_VECTORS; v++)
        plane[v] = splat(1);
}

/* False, with nothing marked, if the nodes are all in the open. */
static bool spread_nodes(const float *nodes, float soft, Floats *plane, Marks *sharp)
{
    Ints shaded = splat_int(0);
    for (int node = 0; node < NODES; node += LANES)
        shaded |= lanes_load(nodes + node) != 1.0f;
    if (lanes_any(shaded))
        interpolate(nodes, soft, plane, sharp);
    else
        fill_open(plane);
    return lanes_any(shaded);
}

LANES_INLINE void trace_marked(WaterTile *job, ReceiverKind kind, const Marks *marks, Floats *plane)
{
    int32_t pixels[TILE_PIXELS + LANES];
    int count = 0;
    for (int x = 0; x < TILE_WIDTH; x++)
        for (unsigned rows = (unsigned)marks->rows[x]; rows; rows &= rows - 1)
            pixels[count++] = __builtin_ctz(rows) * TILE_WIDTH + x;
    if (count) lanes_store_ints(pixels + count, splat_int(pixels[count - 1]));
    for (int i = 0; i < count; i += LANES) {
        Receiver receiver = receiver_at(job, kind, lanes_load_ints(pixels + i));
        Floats direct = KERNEL(shade_in_shadows)(&job->frame->shadows, &receiver).direct;
        for (int lane = 0; lane < LANES; lane++)
            ((float *)plane)[pixels[i + lane]] = direct[lane];
    }
}

/* `sky` may be NULL. */
LANES_INLINE void shade_receivers(WaterTile *job, ReceiverKind kind, float soft, Floats *direct, Floats *sky)
{
    alignas(64) float directs[NODES], skies[NODES];
    for (int first = 0; first < NODES; first += LANES) {
        Words node = (Words)lanes_count_from(first);
        Ints column = (Ints)(node / BLOCK_NODES * BLOCK_COLUMNS + node % BLOCK_COLUMNS),
             row = (Ints)(node / BLOCK_COLUMNS % ROWS);
        Receiver receiver = receiver_at(job, kind, pixel_of_node(row) * TILE_WIDTH + pixel_of_node(column));
        Shade shade = KERNEL(shade_in_shadows)(&job->frame->shadows, &receiver);
        lanes_store(directs + first, shade.direct);
        lanes_store(skies + first, shade.sky);
    }
    Marks sharp;
    if (sky) spread_nodes(skies, 1, sky, &sharp);
    if (spread_nodes(directs, soft, direct, &sharp)) trace_marked(job, kind, &sharp, direct);
}

void KERNEL(top_find_shade)(WaterTile *job)
{
    if (!shadows_exist(&job->frame->shadows)) {
        fill_open(job->bed_direct);
        fill_open(job->bed_sky);
        fill_open(job->sunlit);
        return;
    }
    float on_bed = MAX_DRY_STEP + (MAX_WET_STEP - MAX_DRY_STEP) * min_float(job->least_depth, 1);
    shade_receivers(job, ON_BED, on_bed, job->bed_direct, job->bed_sky);
    shade_receivers(job, ON_WATER, MAX_WET_STEP, job->sunlit, NULL);
}
