#include "render/texture/spline.h"

#include <stddef.h>

#include "render/texture/lanes_cubic.h"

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

/* The spline along x on one row of cells. */
typedef struct {
    Floats value, slope, curvature;
} Across;

LANES_INLINE void sample_column(const Spline *spline, Axis columns, Axis rows, int x, SplineOrder order,
                                SplineTile *tile)
{
    const CellField *field = &spline->field;
    Floats coordinate = lanes_clamp(lanes_to_floats(lanes_count_from(x)) * columns.step + columns.first,
                                    columns.low, columns.high);
    Ints column = lanes_floor(coordinate);
    Floats t = coordinate - lanes_to_floats(column);
    if (field->wraps_x) column += wrap_int(column[0], field->columns) - column[0];
    float per_x = (float)(field->columns / field->rect.width),
          per_y = (float)(field->rows / field->rect.height);

    Across across[MAX_ROWS];
    int first_row = (int)(clamp_float(rows.first, rows.low, rows.high) + 1) - 1, filled = 0;
    Cubic value = {0}, slope = {0}, curvature = {0};
    for (int y = 0, at = x; y < TILE_HEIGHT; y++, at += TILE_WIDTH) {
        float row = clamp_float(rows.first + (float)y * rows.step, rows.low, rows.high);
        int passed = (int)(row + 1) - 1 - first_row;
        if (filled < passed + 4) {
            for (; filled < passed + 4; filled++) {
                int index = first_row + filled - 1;
                const float *cells =
                    field->values +
                    (ptrdiff_t)(field->wraps_y ? wrap_int(index, field->rows) : index) * spline->stride;
                Cubic segment =
                    cubic_bspline(lanes_gather_near(cells - 1, column), lanes_gather_near(cells, column),
                                  lanes_gather_near(cells + 1, column), lanes_gather_near(cells + 2, column));
                across[filled] = (Across){cubic_value(segment, t), cubic_slope(segment, t) * per_x,
                                          cubic_curvature(segment, t) * (per_x * per_x)};
            }
            const Across *a = across + passed;
            value = cubic_bspline(a[0].value, a[1].value, a[2].value, a[3].value);
            slope = cubic_bspline(a[0].slope, a[1].slope, a[2].slope, a[3].slope);
            curvature = cubic_bspline(a[0].curvature, a[1].curvature, a[2].curvature, a[3].curvature);
        }
        Floats s = splat(row - (float)(first_row + passed));
        lanes_store(tile->value + at, cubic_value(value, s));
        if (order == SPLINE_VALUE) continue;
        lanes_store(tile->slope_x + at, cubic_value(slope, s));
        lanes_store(tile->slope_y + at, cubic_slope(value, s) * per_y);
        if (order == SPLINE_SLOPES) continue;
        lanes_store(tile->curvature + at, lanes_square(cubic_value(curvature, s)) +
                                              lanes_square(cubic_curvature(value, s) * (per_y * per_y)) +
                                              2.0f * lanes_square(cubic_slope(slope, s) * per_y));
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
        lanes_store(tile->curvature + at, splat(0));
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
    Axis columns = axis_of(view->left + (x + 0.5) / view->scale, view->scale, field->rect.x,
                           field->rect.width, field->columns, field->wraps_x);
    Axis rows = axis_of(view->top + (y + 0.5) / view->scale, view->scale, field->rect.y, field->rect.height,
                        field->rows, field->wraps_y);
    if (spline->is_direct) {
        sample_directly(field, (int)(columns.first + 0.5f), (int)(rows.first + 0.5f), order, tile);
        return;
    }
    for (int column = 0; column < TILE_WIDTH; column += LANES)
        if (order == SPLINE_VALUE)
            sample_column(spline, columns, rows, column, SPLINE_VALUE, tile);
        else
            sample_column(spline, columns, rows, column, order, tile);
}
