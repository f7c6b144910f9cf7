#include "render/texture/spline.h"

#include <stddef.h>

#include "render/core/lanes_tile.h"

enum { MAX_ROWS = 2 * TILE_HEIGHT };

void KERNEL(spline_prefilter_row)(const float *cells, int stride, int count, float *sharp)
{
    for (int x = 0; x < count; x += LANES) {
        const float *cell = cells + x;
        Floats center = lanes_load(cell);
        Floats around = (lanes_load(cell - 1) + lanes_load(cell + 1)) +
                        (lanes_load(cell - stride) + lanes_load(cell + stride));
        lanes_store(sharp + x, center + (4.0f * center - around) * (1.0f / 6));
    }
}

/* Where pixels fall among the cells, along one axis. */
typedef struct {
    float first, step; /* of the tile's first pixel, counting cell centres */
    float low, high;
} Axis;

static Axis axis_of(double world, double scale, double start, double length, int count, bool wraps)
{
    double coordinate = (world - start) / length * count - 0.5;
    float step = (float)min_double(count / (length * scale), SPLINE_MAX_CELLS);
    if (wraps) return (Axis){(float)wrap_double(coordinate, count), step, 0, 1e6f};
    return (Axis){(float)clamp_double(coordinate, -1e6, 1e6), step, -0.5f, (float)count - 0.5f};
}

static Axis columns_of(const CellField *field, const Viewport *view, int x)
{
    return axis_of(view->left + (x + 0.5) / view->scale, view->scale, field->rect.x, field->rect.width,
                   field->columns, field->wraps_x);
}

static Axis rows_of(const CellField *field, const Viewport *view, int y)
{
    return axis_of(view->top + (y + 0.5) / view->scale, view->scale, field->rect.y, field->rect.height,
                   field->rows, field->wraps_y);
}

LANES_INLINE Floats axis_at(Axis axis, int pixel)
{
    return lanes_clamp(lanes_to_floats(lanes_count_from(pixel)) * axis.step + axis.first, axis.low,
                       axis.high);
}

/* The uniform cubic B-spline over points a, b, c and d, at t from b to c, as weights of the steps b - a,
 * c - b and d - c. Its value is b plus their sum, so a level field is exactly level. */
typedef struct {
    Floats value[3], slope[3];
} StepWeights;

/* `scale` is cells to a unit of the world. */
LANES_INLINE StepWeights step_weights(Floats t, float scale)
{
    Floats rest = 1.0f - t, before = rest * rest * 0.5f, after = t * t * 0.5f;
    Floats first = before * rest * (-1.0f / 3), last = after * t * (1.0f / 3);
    return (StepWeights){{first, t - first - last, last},
                         {before * scale, (1.0f - before - after) * scale, after * scale}};
}

LANES_INLINE Floats weigh(const Floats weights[3], Floats first, Floats second, Floats third)
{
    return weights[0] * first + weights[1] * second + weights[2] * third;
}

/* The rows of cells that a tile reads, and where each of its own rows lies among them. */
typedef struct {
    int count;
    ptrdiff_t starts[MAX_ROWS];
    int32_t passed[TILE_HEIGHT];
    float value_weights[3][TILE_HEIGHT], slope_weights[3][TILE_HEIGHT];
} CellRows;

static void find_rows(const Spline *spline, Axis axis, CellRows *rows)
{
    const CellField *field = &spline->field;
    int first = (int)floorf(clamp_float(axis.first, axis.low, axis.high));
    for (int y = 0; y < TILE_HEIGHT; y += LANES) {
        Floats coordinate = axis_at(axis, y);
        Ints row = lanes_floor(coordinate);
        lanes_store_ints(rows->passed + y, row - first);
        StepWeights weights =
            step_weights(coordinate - lanes_to_floats(row), (float)(field->rows / field->rect.height));
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            lanes_store(rows->value_weights[i] + y, weights.value[i]);
            lanes_store(rows->slope_weights[i] + y, weights.slope[i]);
        }
    }
    rows->count = rows->passed[TILE_HEIGHT - 1] + 4;
    int index = field->wraps_y ? wrap_int(first - 1, field->rows) : first - 1;
    for (int i = 0; i < rows->count; i++) {
        rows->starts[i] = (ptrdiff_t)index * spline->stride;
        if (++index == field->rows && field->wraps_y) index = 0;
    }
}

/* The spline along x on each row of cells, and its step from the row before. */
typedef struct {
    alignas(64) float at[MAX_ROWS][TILE_WIDTH], steps[MAX_ROWS][TILE_WIDTH];
} Lines;

/* `offsets` start at 0, and reach past one vector only where they are `wide`. */
LANES_INLINE Floats cells_at(const float *cells, Ints offsets, bool wide)
{
    Ints within = offsets & (LANES - 1);
    within[0] = 0;
    if (LANES < 8) return lanes_gather(cells, offsets);
    Floats near = lanes_gather_near(cells, within);
    return wide ? lanes_select(offsets < LANES, near, lanes_gather_near(cells + LANES, within)) : near;
}

/* Where a vector of pixels lies among the columns of cells. */
typedef struct {
    int first;    /* the column of its first lane */
    Ints offsets; /* from there */
    bool wide;
    StepWeights weights;
} PixelColumns;

LANES_INLINE PixelColumns pixel_columns(const CellField *field, Axis axis, int x)
{
    Floats coordinate = axis_at(axis, x);
    Ints column = lanes_floor(coordinate), offsets = column - column[0];
    return (PixelColumns){
        field->wraps_x && column[0] >= field->columns ? column[0] % field->columns : column[0], offsets,
        offsets[LANES - 1] >= LANES,
        step_weights(coordinate - lanes_to_floats(column), (float)(field->columns / field->rect.width))};
}

/* `slopes` may be NULL. */
LANES_INLINE void sample_across(const Spline *spline, Axis columns, const CellRows *rows, Lines *values,
                                Lines *slopes)
{
    const CellField *field = &spline->field;
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        PixelColumns at = pixel_columns(field, columns, x);
        Floats last_value = splat(0), last_slope = splat(0);
        for (int i = 0; i < rows->count; i++) {
            const float *cells = field->values + rows->starts[i] + at.first;
            Floats a = cells_at(cells - 1, at.offsets, at.wide), b = cells_at(cells, at.offsets, at.wide),
                   c = cells_at(cells + 1, at.offsets, at.wide), d = cells_at(cells + 2, at.offsets, at.wide);
            Floats value = b + weigh(at.weights.value, b - a, c - b, d - c);
            lanes_store(values->at[i] + x, value);
            lanes_store(values->steps[i] + x, value - last_value);
            last_value = value;
            if (!slopes) continue;
            Floats slope = weigh(at.weights.slope, b - a, c - b, d - c);
            lanes_store(slopes->at[i] + x, slope);
            lanes_store(slopes->steps[i] + x, slope - last_slope);
            last_slope = slope;
        }
    }
}

/* Where a row of pixels lies among the lines. */
typedef struct {
    int line;
    StepWeights weights;
} PixelRow;

LANES_INLINE PixelRow pixel_row(const CellRows *rows, int y)
{
    PixelRow row = {.line = rows->passed[y] + 1};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        row.weights.value[i] = splat(rows->value_weights[i][y]);
        row.weights.slope[i] = splat(rows->slope_weights[i][y]);
    }
    return row;
}

LANES_INLINE Floats weigh_down(const Floats weights[3], const Lines *lines, int line, int x)
{
    return weigh(weights, lanes_load(lines->steps[line] + x), lanes_load(lines->steps[line + 1] + x),
                 lanes_load(lines->steps[line + 2] + x));
}

LANES_INLINE Floats value_down(const PixelRow *row, const Lines *lines, int x)
{
    return lanes_load(lines->at[row->line] + x) + weigh_down(row->weights.value, lines, row->line, x);
}

/* `order` is a constant, so that each order compiles to loops of its own. */
LANES_INLINE void sample_cells(const Spline *spline, Axis columns, const CellRows *rows, SplineOrder order,
                               SplineTile *tile)
{
    Lines values, slopes;
    sample_across(spline, columns, rows, &values, order == SPLINE_SLOPES ? &slopes : NULL);
    for (int y = 0; y < TILE_HEIGHT; y++) {
        PixelRow row = pixel_row(rows, y);
#pragma GCC unroll 4
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            int at = y * TILE_WIDTH + x;
            Floats value = value_down(&row, &values, x);
            if (order == SPLINE_SLOPES) {
                lanes_store(tile->slope_y + at, weigh_down(row.weights.slope, &values, row.line, x));
                lanes_store(tile->slope_x + at, value_down(&row, &slopes, x));
            }
            lanes_store(tile->value + at, value);
        }
    }
}

/* `column` and `row` are the cell at the tile's corner. */
static void sample_directly(const CellField *field, int column, int row, SplineOrder order, SplineTile *tile)
{
    enum { WIDTH = TILE_WIDTH + 2, HEIGHT = TILE_HEIGHT + 2 };
    float cells[HEIGHT][WIDTH];
    int first = wrap_int(column - 1, field->columns), source_row = wrap_int(row - 1, field->rows);
    for (int y = 0; y < HEIGHT; y++, source_row = source_row + 1 < field->rows ? source_row + 1 : 0) {
        const float *source = field->values + (ptrdiff_t)source_row * field->columns;
        for (int ahead = first + WIDTH; ahead < min_int(first + WIDTH + TILE_WIDTH, field->columns);
             ahead += WIDE_LANES)
            __builtin_prefetch(source + ahead + WIDE_LANES -
                               1); /* for the next tile: these are too many rows for the CPU to follow */
        if (first + WIDTH <= field->columns)
            memcpy(cells[y], source + first, sizeof cells[y]);
        else
            for (int x = 0, from = first; x < WIDTH; x++, from = from + 1 < field->columns ? from + 1 : 0)
                cells[y][x] = source[from];
    }
    float scale = (float)(field->columns / field->rect.width / 2);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        int x = at % TILE_WIDTH + 1, y = at / TILE_WIDTH + 1;
        lanes_store(tile->value + at, lanes_load(&cells[y][x]));
        if (order == SPLINE_VALUE) continue;
        lanes_store(tile->slope_x + at,
                    (lanes_load(&cells[y][x + 1]) - lanes_load(&cells[y][x - 1])) * scale);
        lanes_store(tile->slope_y + at,
                    (lanes_load(&cells[y + 1][x]) - lanes_load(&cells[y - 1][x])) * scale);
    }
}

void KERNEL(spline_sample)(const Spline *spline, const Viewport *view, int x, int y, SplineOrder order,
                           SplineTile *tile)
{
    const CellField *field = &spline->field;
    if (!field->values) {
        for (int at = 0; at < TILE_PIXELS; at += LANES)
            lanes_store(tile->value + at, splat(spline->constant));
        if (order != SPLINE_VALUE) memset(tile->slope_x, 0, sizeof *tile - sizeof tile->value);
        return;
    }
    Axis columns = columns_of(field, view, x), rows = rows_of(field, view, y);
    if (spline->is_direct) {
        sample_directly(field, (int)(columns.first + 0.5f), (int)(rows.first + 0.5f), order, tile);
        return;
    }
    CellRows cell_rows;
    find_rows(spline, rows, &cell_rows);
    if (order == SPLINE_VALUE)
        sample_cells(spline, columns, &cell_rows, SPLINE_VALUE, tile);
    else
        sample_cells(spline, columns, &cell_rows, SPLINE_SLOPES, tile);
}

/* The weights of the four points themselves. They take fewer steps, but leave a level field only nearly
 * level. */
LANES_INLINE void point_weights(const Floats steps[3], Floats points[4])
{
    points[0] = -steps[0];
    points[1] = 1.0f + steps[0] - steps[1];
    points[2] = steps[1] - steps[2];
    points[3] = steps[2];
}

typedef struct {
    const float *cells[2];
    CellRows rows;
    alignas(64) float lines[MAX_ROWS][2][TILE_WIDTH];
} SplinePair;

static void permute_across(SplinePair *pair, const PixelColumns *at, const Floats weights[4], int x)
{
    Ints offsets = at->offsets;
    for (int i = 0; i < pair->rows.count; i++)
        for (int field = 0; field < 2; field++) {
            const float *cells = pair->cells[field] + pair->rows.starts[i] + at->first - 1;
            Floats sum = weights[0] * cells_at(cells, offsets, at->wide);
#pragma GCC unroll 3
            for (int point = 1; point < 4; point++)
                sum += weights[point] * cells_at(cells + point, offsets, at->wide);
            lanes_store(pair->lines[i][field] + x, sum);
        }
}

enum { FEW_TAPS = 5, MAX_TAPS = 8 };

/* The same, where cells are about as wide as pixels. Each lane then finds its points in a few plain loads,
 * one cell apart: `taps` of them from the `first` column, of which it passes over `skipped`. The others weigh
 * 0. */
LANES_INLINE void slide_across(SplinePair *pair, int first, Ints skipped, int taps, const Floats weights[4],
                               int x)
{
    Floats spread[MAX_TAPS];
#pragma GCC unroll 8
    for (int tap = 0; tap < taps; tap++) {
        spread[tap] = splat(0);
#pragma GCC unroll 4
        for (int point = 0; point < 4; point++)
            if (point <= tap && tap - point <= taps - 4)
                spread[tap] += lanes_keep(skipped == tap - point, weights[point]);
    }
    const float *const fields[2] = {pair->cells[0] + first, pair->cells[1] + first};
    for (int i = 0, count = pair->rows.count; i < count; i++) {
        ptrdiff_t start = pair->rows.starts[i];
        Floats sums[2] = {spread[0] * lanes_load(fields[0] + start),
                          spread[0] * lanes_load(fields[1] + start)};
#pragma GCC unroll 7
        for (int tap = 1; tap < taps; tap++) {
            sums[0] += spread[tap] * lanes_load(fields[0] + start + tap);
            sums[1] += spread[tap] * lanes_load(fields[1] + start + tap);
        }
        lanes_store(pair->lines[i][0] + x, sums[0]);
        lanes_store(pair->lines[i][1] + x, sums[1]);
    }
}

static void pair_across(SplinePair *pair, const CellField *field, Axis columns)
{
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        PixelColumns at = pixel_columns(field, columns, x);
        Floats weights[4];
        point_weights(at.weights.value, weights);
        Ints ahead = at.offsets - lanes_count_from(0);
        Interval range = lanes_interval(lanes_to_floats(ahead), lanes_to_floats(ahead));
        int least = (int)range.low, taps = 4 + (int)range.high - least;
        if (taps <= FEW_TAPS)
            slide_across(pair, at.first - 1 + least, ahead - least, FEW_TAPS, weights, x);
        else if (taps <= MAX_TAPS)
            slide_across(pair, at.first - 1 + least, ahead - least, MAX_TAPS, weights, x);
        else
            permute_across(pair, &at, weights, x);
    }
}

void KERNEL(spline_add_slopes)(const Spline *slope_x, const Spline *slope_y, const Viewport *view, int x,
                               int y, float weight, SplineTile *tile)
{
    SplinePair pair;
    pair.cells[0] = slope_x->field.values;
    pair.cells[1] = slope_y->field.values;
    find_rows(slope_x, rows_of(&slope_x->field, view, y), &pair.rows);
    pair_across(&pair, &slope_x->field, columns_of(&slope_x->field, view, x));
    for (int line = 0; line < TILE_HEIGHT; line++) {
        PixelRow row = pixel_row(&pair.rows, line);
        Floats weights[4];
        point_weights(row.weights.value, weights);
        float(*lines)[2][TILE_WIDTH] = pair.lines + row.line - 1;
#pragma GCC unroll 8
        for (int i = 0; i < 2 * TILE_WIDTH; i += LANES) {
            int field = i / TILE_WIDTH, at = i % TILE_WIDTH;
            float *sum = (field ? tile->slope_y : tile->slope_x) + (ptrdiff_t)line * TILE_WIDTH + at;
            Floats upper = weights[0] * weight * lanes_load(lines[0][field] + at) +
                           weights[1] * weight * lanes_load(lines[1][field] + at),
                   lower = weights[2] * weight * lanes_load(lines[2][field] + at) +
                           weights[3] * weight * lanes_load(lines[3][field] + at);
            lanes_store(sum, lanes_load(sum) + (upper + lower));
        }
    }
}
