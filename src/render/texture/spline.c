#include "render/texture/spline.h"

#include <stddef.h>
#include <string.h>

Interval cell_field_range(CellField field)
{
    Interval range = {field.values[0], field.values[0]};
    for (size_t i = 0, count = (size_t)field.columns * (size_t)field.rows; i < count; i++)
        range = (Interval){min_float(range.low, field.values[i]), max_float(range.high, field.values[i])};
    return range;
}

/* The cells that a halved cell averages: exactly two of an even count, else the nearest two. */
static void cells_under(int index, int halved, int count, int cells[2])
{
    for (int half = 0; half < 2; half++)
        cells[half] = (int)((4LL * index + 2LL * half + 1) * count / (4LL * halved));
}

/* Half as many cells each way, rounded up. */
static CellField cell_field_halve(CellField field, Arena *arena)
{
    CellField half = field;
    half.columns = (field.columns + 1) / 2;
    half.rows = (field.rows + 1) / 2;
    float *values =
        arena_adopt(arena, memory_allocate((size_t)half.columns * (size_t)half.rows, sizeof *values));
    int(*columns)[2] = arena_zeroed(arena, (size_t)half.columns, sizeof *columns);
    for (int x = 0; x < half.columns; x++)
        cells_under(x, half.columns, field.columns, columns[x]);
    half.values = values;
    for (int y = 0; y < half.rows; y++) {
        int rows[2];
        cells_under(y, half.rows, field.rows, rows);
        const float *upper = field.values + (ptrdiff_t)rows[0] * field.columns;
        const float *lower = field.values + (ptrdiff_t)rows[1] * field.columns;
        for (int x = 0; x < half.columns; x++)
            *values++ = 0.25f * ((upper[columns[x][0]] + upper[columns[x][1]]) +
                                 (lower[columns[x][0]] + lower[columns[x][1]]));
    }
    return half;
}

/* Fills `length` values at place `index`, past either end of `count` places that lie `step` apart. A border
 * that keeps its slope gives true normals right up to the edge. */
static inline void extend(float *line, ptrdiff_t step, int count, int index, int length, bool wraps,
                          SplineFit fit)
{
    int edge = clamp_int(index, 0, count - 1), reflected = clamp_int(2 * edge - index, 0, count - 1);
    float *beyond = line + index * step;
    if (wraps || fit != SPLINE_INTERPOLATING)
        memcpy(beyond, line + (wraps ? wrap_int(index, count) : edge) * step, (size_t)length * sizeof *line);
    else
        for (int i = 0; i < length; i++)
            beyond[i] = 2 * line[edge * step + i] - line[reflected * step + i];
}

/* A wrapped row has a vector's worth of extra margin, so that one vector never has to wrap. */
enum { RIGHT_MARGIN = SPLINE_MARGIN + 2 * WIDE_LANES };

static void fill_margins(float *cells, ptrdiff_t stride, CellField field, SplineFit fit)
{
    bool copies = field.wraps_x && field.columns >= RIGHT_MARGIN;
    for (float *row = cells; row < cells + field.rows * stride; row += stride) {
        for (int x = -SPLINE_MARGIN; x < 0; x++)
            extend(row, 1, field.columns, x, 1, field.wraps_x, fit);
        if (copies) memcpy(row + field.columns, row, RIGHT_MARGIN * sizeof *row);
        for (int x = field.columns; !copies && x < field.columns + RIGHT_MARGIN; x++)
            extend(row, 1, field.columns, x, 1, field.wraps_x, fit);
    }
    for (int y = -SPLINE_MARGIN; y < field.rows + SPLINE_MARGIN; y = y == -1 ? field.rows : y + 1)
        extend(cells - SPLINE_MARGIN, stride, field.rows, y, (int)stride, field.wraps_y, fit);
}

static float *allocate_cells(CellField field, ptrdiff_t stride, Arena *arena)
{
    float *block = arena_adopt(
        arena, memory_allocate((size_t)stride * (size_t)(field.rows + 2 * SPLINE_MARGIN), sizeof *block));
    return block + SPLINE_MARGIN * stride + SPLINE_MARGIN;
}

Spline spline_create(CellField field, SplineFit fit, double pixel_size, Arena *arena)
{
    while ((field.columns > 1 && field.columns * pixel_size > SPLINE_MAX_CELLS * field.rect.width) ||
           (field.rows > 1 && field.rows * pixel_size > SPLINE_MAX_CELLS * field.rect.height))
        field = cell_field_halve(field, arena);
    ptrdiff_t stride = SPLINE_MARGIN + field.columns + RIGHT_MARGIN;
    float *cells = allocate_cells(field, stride, arena);
    for (int y = 0; y < field.rows; y++)
        memcpy(cells + y * stride, field.values + (ptrdiff_t)y * field.columns,
               (size_t)field.columns * sizeof *cells);
    fill_margins(cells, stride, field, fit);
    if (fit == SPLINE_INTERPOLATING) {
        float *sharp = allocate_cells(field, stride, arena);
        for (ptrdiff_t at = 0; at < field.rows * stride; at += stride) {
            KERNEL_PICK(spline_prefilter_row)(cells + at, (int)stride, field.columns, sharp + at);
        }
        fill_margins(sharp, stride, field, fit);
        cells = sharp;
    }
    field.values = cells;
    return (Spline){.field = field, .stride = (int)stride};
}

static bool is_whole(double pixels) { return fabs(pixels - floor(pixels + 0.5)) < 1e-6; }

Spline spline_create_for_mesh(CellField field, SplineFit fit, const Viewport *view, Arena *arena)
{
    if (field.wraps_x && field.wraps_y && fabs(field.rect.width * view->scale - field.columns) < 1e-6 &&
        is_whole((view->left - field.rect.x) * view->scale) &&
        is_whole((view->top - field.rect.y) * view->scale))
        return (Spline){.field = field, .stride = field.columns, .is_direct = true};
    return spline_create(field, fit, 1 / view->scale, arena);
}
