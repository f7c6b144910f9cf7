#include "scene/terrain/nodata.h"

#include <float.h>
#include <stdlib.h>

#include "base/math/maths.h"
#include "base/memory.h"

/* Metres. A lone value this large is more likely a mark than a pit or a wall. */
static const double SUSPECT_MAGNITUDE = 5000;

/* 999, 8888 or 9999.9, or an end of an integer type's range. */
static bool is_conventional(double magnitude)
{
    static const double INTEGER_ENDS[] = {32767, 32768, 65535};
    if (magnitude > 1e8) return true;
    for (size_t i = 0; i < COUNT_OF(INTEGER_ENDS); i++)
        if (fabs(magnitude - INTEGER_ENDS[i]) < 0.5) return true;
    int whole = (int)magnitude, digit = whole % 10;
    if (whole < 999) return false;
    while (whole % 10 == digit && whole > 0)
        whole /= 10;
    return whole == 0 || magnitude == 1e8; /* a float rounds 99999999 up */
}

size_t nodata_count(ValueGrid grid, double extreme, bool range_is_given)
{
    double magnitude = fabs(extreme);
    bool conventional = is_conventional(magnitude);
    if (!conventional && (range_is_given || magnitude < SUSPECT_MAGNITUDE)) return 0;
    size_t count = 0;
    double nearest = INFINITY, farthest = 0;
    for (size_t i = 0; i < value_grid_count(grid); i++) {
        double gap = fabs(grid.values[i] - extreme);
        count += gap == 0;
        if (gap > 0) nearest = min_double(nearest, gap);
        farthest = max_double(farthest, gap);
    }
    /* Real ground leads up to its extremes, while a mark stands apart. */
    if (conventional) return nearest > magnitude / 10 ? count : 0;
    return farthest > 0 && nearest > max_double(magnitude / 2, 10 * (farthest - nearest)) ? count : 0;
}

/* Marks at the end of a float's range, such as -3.40282e38, are often written with this few digits. */
static const double HUGE_MARK = 1e30, HUGE_MARK_PRECISION = 1e-3;

static bool is_mark(float value, double mark, double tolerance)
{
    if (isnan(mark) || isnan(value)) return isnan(mark) && isnan(value);
    mark = (float)clamp_double(mark, -FLT_MAX, FLT_MAX);
    if (fabs(mark) > HUGE_MARK) tolerance = HUGE_MARK_PRECISION * fabs(mark);
    return fabs(clamp_double(value, -FLT_MAX, FLT_MAX) - mark) <= tolerance;
}

ValueGrid nodata_find(ValueGrid grid, double mark, double tolerance)
{
    size_t count = value_grid_count(grid), first = 0;
    while (first < count && !is_mark(grid.values[first], mark, tolerance))
        first++;
    if (first == count) return (ValueGrid){0};
    ValueGrid gaps = {grid.columns, grid.rows, memory_allocate(count, sizeof(float))};
    for (size_t i = 0; i < count; i++)
        gaps.values[i] = is_mark(grid.values[i], mark, tolerance) ? 1 : -1;
    return gaps;
}

/* A breadth-first search from all the cells that have data. */
bool nodata_fill(ValueGrid grid, ValueGrid gaps)
{
    size_t count = value_grid_count(grid), columns = (size_t)grid.columns, queued = 0;
    uint32_t *queue = memory_allocate(count, sizeof *queue);
    bool *known = NEW_ARRAY(bool, count);
    for (size_t cell = 0; cell < count; cell++) {
        known[cell] = gaps.values[cell] < 0;
        if (known[cell]) queue[queued++] = (uint32_t)cell;
    }
    for (size_t next = 0; next < queued && queued < count; next++) {
        size_t cell = queue[next], column = cell % columns;
        size_t around[] = {column > 0 ? cell - 1 : cell, column + 1 < columns ? cell + 1 : cell,
                           cell >= columns ? cell - columns : cell,
                           cell + columns < count ? cell + columns : cell};
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            if (known[around[i]]) continue;
            known[around[i]] = true;
            grid.values[around[i]] = grid.values[cell];
            queue[queued++] = (uint32_t)around[i];
        }
    }
    free(queue);
    free(known);
    return queued > 0;
}
