/* The square cells that every height field shares. Values lie row by row, from the lowest y. */
#pragma once

#include "base/math/maths.h"
#include "scene/scene.h"

/* The cells along x, or along y. */
typedef struct {
    double origin, cell_size;
    int count;
    bool wraps;
} CellAxis;

static inline CellAxis cells_along_x(const Water *water)
{
    return (CellAxis){water->rect.x, water->cell_size, water->columns, water_wraps_x(water)};
}

static inline CellAxis cells_along_y(const Water *water)
{
    return (CellAxis){water->rect.y, water->cell_size, water->rows, water_wraps_y(water)};
}

static inline size_t cells_count(const Water *water) { return (size_t)water->columns * (size_t)water->rows; }

/* That of its layer, if it has one. */
static inline double cells_finest_size(const Water *water)
{
    return water->cell_size / max_int(water->layer_factor, 1);
}

/* Cells at `first`, `first + step` and so on. */
typedef struct {
    ptrdiff_t first, step;
    int count;
} CellRun;

static inline CellRun cells_along_edge(const Water *water, Side side)
{
    ptrdiff_t columns = water->columns;
    if (side < SIDE_TOP) return (CellRun){side == SIDE_LEFT ? 0 : columns - 1, columns, water->rows};
    return (CellRun){side == SIDE_TOP ? 0 : (water->rows - 1) * columns, 1, water->columns};
}

/* A coordinate brought into a span that repeats. One that is inside keeps its bits. */
static inline double wrap_into(double x, double start, double length)
{
    return x >= start && x < start + length ? x : start + wrap_double(x - start, length);
}

/* The cell that stands for any index: wrapped, or else the nearest. */
static inline int cells_within(CellAxis axis, int index)
{
    if (index >= 0 && index < axis.count) return index;
    return axis.wraps ? wrap_int(index, axis.count) : clamp_int(index, 0, axis.count - 1);
}

/* A coordinate in cells from the first one's centre, wrapped or held between the edges. */
double cells_coordinate(CellAxis axis, double coordinate);

static inline int cells_nearest(CellAxis axis, double coordinate)
{
    return floor_within(cells_coordinate(axis, coordinate) + 0.5, 0, axis.count - 1);
}

/* A run of cells along one axis. Past the axis's last cell it goes on from cell 0. */
typedef struct {
    int first, count;
} CellSpan;

/* The cells within `radius` of `center`, a cells_coordinate. None comes twice, but `first` may be negative on
 * an axis that wraps. */
CellSpan cells_near(CellAxis axis, double center, double radius);

enum { CELL_CORNERS = 4 };

/* The cells around a position, with their bilinear weights. */
typedef struct {
    int column[CELL_CORNERS], row[CELL_CORNERS];
    float weight[CELL_CORNERS];
} CellCorners;

CellCorners cells_corners(CellAxis along_x, CellAxis along_y, double x, double y);

/* Bilinear between the cells' centres, and level from the last centre to a wall. */
double cells_sample(const Water *water, const float *values, double x, double y);
/* Moves a position back to where the water that has been shifted to it would rest. The shifts may be NULL. */
void cells_undo_shift(const Water *water, const float *shift_x, const float *shift_y, double *x, double *y);
double cells_bed_at(const Water *water, double x, double y);
