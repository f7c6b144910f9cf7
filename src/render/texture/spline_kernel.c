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

/* The rows of cells that a tile reads, and where each of its own rows lies among them. */
typedef struct {
    int count;
    const float *cells[MAX_ROWS];
    int passed[TILE_HEIGHT];
    float fraction[TILE_HEIGHT];
} CellRows;

static void find_rows(const Spline *spline, Axis axis, CellRows *rows)
{
    const CellField *field = &spline->field;
    int first = (int)(clamp_float(axis.first, axis.low, axis.high) + 1) - 1;
    for (int y = 0; y < TILE_HEIGHT; y++) {
        float row = clamp_float(axis.first + (float)y * axis.step, axis.low, axis.high);
        rows->passed[y] = (int)(row + 1) - 1 - first;
        rows->fraction[y] = row - (float)(first + rows->passed[y]);
    }
    rows->count = rows->passed[TILE_HEIGHT - 1] + 4;
    int index = field->wraps_y ? wrap_int(first - 1, field->rows) : first - 1;
    for (int i = 0; i < rows->count; i++) {
        rows->cells[i] = field->values + (ptrdiff_t)index * spline->stride;
        if (++index == field->rows && field->wraps_y) index = 0;
    }
}

LANES_INLINE Cubic segment_of(const Floats *points)
{
    return cubic_bspline(points[0], points[1], points[2], points[3]);
}

/* `order` is a constant, so that each order compiles to a loop of its own. */
LANES_INLINE void sample_column(const Spline *spline, Axis columns, const CellRows *rows, int x,
                                SplineOrder order, SplineTile *tile)
{
    const CellField *field = &spline->field;
    Floats coordinate = lanes_clamp(lanes_to_floats(lanes_count_from(x)) * columns.step + columns.first,
                                    columns.low, columns.high);
    Ints column = lanes_floor(coordinate);
    Floats t = coordinate - lanes_to_floats(column);
    if (field->wraps_x && column[0] >= field->columns) column -= column[0] - column[0] % field->columns;
    float per_x = (float)(field->columns / field->rect.width),
          per_y = (float)(field->rows / field->rect.height);

    /* The spline along x on each row of cells. */
    Floats values[MAX_ROWS], slopes[MAX_ROWS], curvatures[MAX_ROWS];
    for (int i = 0; i < rows->count; i++) {
        const float *cells = rows->cells[i];
        Cubic segment =
            cubic_bspline(lanes_gather_near(cells - 1, column), lanes_gather_near(cells, column),
                          lanes_gather_near(cells + 1, column), lanes_gather_near(cells + 2, column));
        values[i] = cubic_value(segment, t);
        if (order >= SPLINE_SLOPES) slopes[i] = cubic_slope(segment, t) * per_x;
        if (order == SPLINE_CURVATURE) curvatures[i] = cubic_curvature(segment, t) * (per_x * per_x);
    }
    Cubic value = {0}, slope = {0}, curvature = {0};
    for (int y = 0, at = x, passed = -1; y < TILE_HEIGHT; y++, at += TILE_WIDTH) {
        if (passed != rows->passed[y]) {
            passed = rows->passed[y];
            value = segment_of(values + passed);
            if (order >= SPLINE_SLOPES) slope = segment_of(slopes + passed);
            if (order == SPLINE_CURVATURE) curvature = segment_of(curvatures + passed);
        }
        Floats s = splat(rows->fraction[y]);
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
    CellRows cell_rows;
    find_rows(spline, rows, &cell_rows);
    for (int column = 0; column < TILE_WIDTH; column += LANES)
        if (order == SPLINE_VALUE)
            sample_column(spline, columns, &cell_rows, column, SPLINE_VALUE, tile);
        else if (order == SPLINE_SLOPES)
            sample_column(spline, columns, &cell_rows, column, SPLINE_SLOPES, tile);
        else
            sample_column(spline, columns, &cell_rows, column, SPLINE_CURVATURE, tile);
}
