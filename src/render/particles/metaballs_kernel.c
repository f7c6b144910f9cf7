#include "render/particles/metaballs.h"

#include "render/core/lanes_rows.h"
#include "render/texture/lanes_cubic.h"

enum { TAPS = 4, MAX_NODE_ROWS = TILE_HEIGHT + TAPS - 1 };

/* The first node at or past a position, counted from the lattice's own origin. */
LANES_INLINE int node_from(float position, float per_step, int count)
{
    return count - (int)clamp_float((float)count - ((position - 0.5f) * per_step + 1), 0, (float)count);
}

/* The first tile, of `size` pixels, that reads the node; and the last. */
LANES_INLINE int first_reader(const MetaballBand *band, int node, unsigned size)
{
    return (int)((unsigned)(max_int(node - TAPS + 1, 0) << band->step_shift) / size);
}

LANES_INLINE int last_reader(const MetaballBand *band, int node, unsigned size)
{
    return (int)((unsigned)(max_int(node, 0) << band->step_shift) / size);
}

/* Nodes are cleared only as droplets come near, in strips of WIDE_LANES columns. A flag for each strip
 * follows `touched`. */
static void clear_for_tile(const MetaballBand *band, int columns, int rows, int tile)
{
    uint8_t *cleared = band->touched + columns;
    int first = tile * TILE_WIDTH >> band->step_shift;
    int end = min_int(first + (TILE_WIDTH >> band->step_shift) + TAPS - 1, band->stride);
    size_t stride = (size_t)band->stride;
    for (int strip = first / WIDE_LANES; strip * WIDE_LANES < end; strip++) {
        if (cleared[strip]) continue;
        cleared[strip] = true;
        float *nodes = band->nodes + (size_t)strip * WIDE_LANES;
        for (int row = 0; row < rows; row++, nodes += stride)
#pragma GCC unroll 4
            for (int x = 0; x < WIDE_LANES; x += LANES)
                lanes_store(nodes + x, splat(0));
    }
}

static void add_metaball(const MetaballBand *band, int columns, int rows, const Metaball *ball)
{
    float step = (float)(1 << band->step_shift), per_step = 1 / step, top = (float)band->top;
    int left = node_from(ball->bounds.left, per_step, columns),
        right = node_from(ball->bounds.right, per_step, columns);
    int first = node_from(ball->bounds.top - top, per_step, rows),
        end = node_from(ball->bounds.bottom - top, per_step, rows);
    float across_x = -ball->along_y * ball->per_width, across_y = ball->along_x * ball->per_width;
    float along_y = ball->along_y, per_head = ball->per_head, per_tail = -ball->per_tail;
    float first_y = top + (float)(first - 1) * step + 0.5f - ball->y;
    size_t stride = (size_t)band->stride;

    unsigned tile_rows =
        (2U << last_reader(band, end - 1, TILE_HEIGHT)) - (1U << first_reader(band, first, TILE_HEIGHT));
    uint8_t *touched = band->touched;
    for (int tile = first_reader(band, left, TILE_WIDTH), last = last_reader(band, right - 1, TILE_WIDTH);
         tile <= last; tile++) {
        if (!touched[tile]) clear_for_tile(band, columns, rows, tile);
        touched[tile] |= (uint8_t)tile_rows;
    }

    /* Aligned vectors let one droplet's stores feed the next one's loads. */
    for (int column = left / LANES * LANES; column < right; column += LANES) {
        Ints index = lanes_count_from(column);
        Floats x = lanes_to_floats(index - 1) * step + (0.5f - ball->x), y = splat(first_y);
        Floats along_part = x * ball->along_x, across_part = x * across_x;
        Floats peak = lanes_keep((index >= left) & (index < right), splat(FIELD_PEAK));
        float *nodes = band->nodes + (size_t)first * stride + column;
        for (int row = first; row < end; row++, y += step, nodes += stride) {
            Floats along = along_part + y * along_y, v = across_part + y * across_y;
            Floats u = lanes_max(along * per_head, along * per_tail);
            Floats falloff = lanes_square(lanes_square(lanes_positive(1.0f - u * u - v * v)));
            lanes_store(nodes, lanes_load(nodes) + falloff * peak);
        }
    }
}

MetaballBand KERNEL(metaballs_sum_band)(const MetaballSet *set, int band, int width)
{
    int columns = (pad_to_tiles(width) >> set->step_shift) + TAPS - 1;
    int rows = (BAND_HEIGHT >> set->step_shift) + TAPS - 1;
    MetaballBand field = {.stride = divide_up(columns, WIDE_LANES) * WIDE_LANES,
                          .top = band * BAND_HEIGHT,
                          .step_shift = set->step_shift};
    size_t first = set->bins.starts[band], end = set->bins.starts[band + 1];
    if (first == end) return field;
    size_t nodes = (size_t)field.stride * (size_t)rows;
    size_t flags = (size_t)columns + (size_t)field.stride / WIDE_LANES;
    field.nodes = memory_allocate(nodes * sizeof(float) + flags, 1);
    field.touched = memset(field.nodes + nodes, 0, flags);
    for (size_t i = first; i < end; i++)
        add_metaball(&field, columns, rows, &set->items[set->bins.items[i]]);
    return field;
}

static const float *first_node(const MetaballBand *band, const Tile *tile)
{
    size_t row = (size_t)((tile->y - band->top) >> band->step_shift);
    return band->nodes + row * (size_t)band->stride + (tile->x >> band->step_shift);
}

Interval KERNEL(metaballs_range)(const MetaballBand *band, const Tile *tile)
{
    if (!band->nodes || !(band->touched[tile->x / TILE_WIDTH] >> (tile->y - band->top) / TILE_HEIGHT & 1))
        return (Interval){0, 0};
    int columns = (TILE_WIDTH >> band->step_shift) + TAPS - 1,
        rows = (TILE_HEIGHT >> band->step_shift) + TAPS - 1;
    /* The last vector steps back to end at the last node. Only a row shorter than a vector has spare lanes.
     */
    Ints within = lanes_count_from(0) < columns;
    Floats low = splat(INFINITY), high = splat(0);
    const float *nodes = first_node(band, tile);
    for (int row = 0; row < rows; row++, nodes += band->stride) {
        Floats row_low = lanes_load(nodes + max_int(columns - LANES, 0)), row_high = row_low;
        for (int column = 0; column < columns - LANES; column += LANES) {
            row_low = lanes_min(row_low, lanes_load(nodes + column));
            row_high = lanes_max(row_high, lanes_load(nodes + column));
        }
        low = lanes_min(low, row_low);
        high = lanes_max(high, row_high);
    }
    if (!lanes_any(within & (high > 0.0f))) return (Interval){0, 0};
    return lanes_interval(lanes_select(within, low, splat(INFINITY)), lanes_keep(within, high));
}

/* The same as cubic_slope but for rounding, with a product that a column's pixels can share. */
LANES_INLINE Floats field_slope(Cubic c, Floats t)
{
    return c.linear + t * (2.0f * c.square + t * (3.0f * c.cube));
}

/* With a node at each pixel, the spline is the node, and its slope the central difference. */
static void read_nodes(const MetaballBand *band, const Tile *tile, MetaballTile *restrict field)
{
    ptrdiff_t stride = band->stride;
    const float *nodes = first_node(band, tile) + stride + 1;
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH, nodes += stride)
        FOR_TILE_ROW (x) {
            const float *node = nodes + x;
            lanes_store(field->value + first + x, lanes_load(node));
            lanes_store(field->slope_x + first + x, (lanes_load(node + 1) - lanes_load(node - 1)) * 0.5f);
            lanes_store(field->slope_y + first + x,
                        (lanes_load(node + stride) - lanes_load(node - stride)) * 0.5f);
        }
}

LANES_INLINE void interpolate(const MetaballBand *band, int shift, const Tile *tile,
                              MetaballTile *restrict field)
{
    int step = 1 << shift, node_rows = (TILE_HEIGHT >> shift) + TAPS - 1;
    float per_step = 1 / (float)step;
    float values[MAX_NODE_ROWS * TILE_WIDTH], slopes[MAX_NODE_ROWS * TILE_WIDTH];

    /* Each node is repeated once for each pixel it spans, which turns the taps into plain loads. */
    float spread[MAX_NODE_ROWS][2 * TILE_WIDTH + WIDE_LANES];
    const float *nodes = first_node(band, tile);
    for (int row = 0; row < node_rows; row++, nodes += band->stride)
#pragma GCC unroll 20
        for (int x = 0; x < TILE_WIDTH + (TAPS - 1) * step; x += LANES < step ? LANES : step)
            lanes_store(&spread[row][x], splat(nodes[x >> shift]));

    for (int row = 0; row < node_rows; row++)
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Cubic across = cubic_catmull_rom(&spread[row][x], (size_t)step);
            Floats t = lanes_to_floats(lanes_count_from(x) & (step - 1)) * per_step;
            lanes_store(&values[row * TILE_WIDTH + x], cubic_value(across, t));
            lanes_store(&slopes[row * TILE_WIDTH + x], field_slope(across, t) * per_step);
        }

    for (int row = 0; row < node_rows - (TAPS - 1); row++)
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Cubic down = cubic_catmull_rom(&values[row * TILE_WIDTH + x], TILE_WIDTH);
            Cubic slope_down = cubic_catmull_rom(&slopes[row * TILE_WIDTH + x], TILE_WIDTH);
#pragma GCC unroll 4
            for (int y = 0; y < step; y++) {
                Floats t = splat((float)y * per_step);
                int at = (row * step + y) * TILE_WIDTH + x;
                lanes_store(field->value + at, cubic_value(down, t));
                lanes_store(field->slope_x + at, cubic_value(slope_down, t));
                lanes_store(field->slope_y + at, field_slope(down, t) * per_step);
            }
        }
}

/* The usual steps each have a copy, in which the fractions are constants. */
void KERNEL(metaballs_interpolate)(const MetaballBand *band, const Tile *tile, MetaballTile *field)
{
    switch (band->step_shift) {
    case 0: read_nodes(band, tile, field); break;
    case 1: interpolate(band, 1, tile, field); break;
    case 2: interpolate(band, 2, tile, field); break;
    default: interpolate(band, band->step_shift, tile, field);
    }
}
