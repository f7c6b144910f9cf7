#include "water/common/cells.h"

#include "snapshot/snapshot.h"

double cells_coordinate(CellAxis axis, double coordinate)
{
    double cells = (coordinate - axis.origin) / axis.cell_size;
    return clamp_double(axis.wraps ? wrap_double(cells, axis.count) : cells, 0, axis.count) - 0.5;
}

CellSpan cells_near(CellAxis axis, double center, double radius)
{
    int lowest = axis.wraps ? (int)center - axis.count / 2 : 0, highest = lowest + axis.count - 1;
    int first = floor_within(center - radius + 1, lowest, highest);
    return (CellSpan){first, floor_within(center + radius, lowest, highest) - first + 1};
}

typedef struct {
    size_t low, high;
    double t; /* of the way from one to the other */
} CellPair;

static CellPair cells_around(CellAxis axis, double coordinate)
{
    double cells = snap_count(cells_coordinate(axis, coordinate));
    int low = floor_within(cells, -1, axis.count);
    return (CellPair){(size_t)cells_within(axis, low), (size_t)cells_within(axis, low + 1), cells - low};
}

CellCorners cells_corners(CellAxis along_x, CellAxis along_y, double x, double y)
{
    CellPair across = cells_around(along_x, x), down = cells_around(along_y, y);
    float right = (float)across.t, lower = (float)down.t;
    return (CellCorners){
        {(int)across.low, (int)across.high, (int)across.low, (int)across.high},
        {(int)down.low, (int)down.low, (int)down.high, (int)down.high},
        {(1 - right) * (1 - lower), right * (1 - lower), (1 - right) * lower, right * lower}};
}

static double cells_blend(const Water *water, const float *values, CellPair across, CellPair down)
{
    const float *low = values + down.low * (size_t)water->columns;
    const float *high = values + down.high * (size_t)water->columns;
    return mix_double(mix_double(low[across.low], low[across.high], across.t),
                      mix_double(high[across.low], high[across.high], across.t), down.t);
}

double cells_sample(const Water *water, const float *values, double x, double y)
{
    return cells_blend(water, values, cells_around(cells_along_x(water), x),
                       cells_around(cells_along_y(water), y));
}

void cells_undo_shift(const Water *water, const float *shift_x, const float *shift_y, double *x, double *y)
{
    Vector shifted = {*x, *y, 0};
    for (int i = 0; shift_x && i < SHIFT_ITERATIONS; i++) {
        CellPair across = cells_around(cells_along_x(water), *x),
                 down = cells_around(cells_along_y(water), *y);
        *x = shifted.x - cells_blend(water, shift_x, across, down);
        *y = shifted.y - cells_blend(water, shift_y, across, down);
    }
}

double cells_bed_at(const Water *water, double x, double y)
{
    return water->bed.values ? cells_sample(water, water->bed.values, x, y) : water->bed.constant;
}
