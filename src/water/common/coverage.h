/* The cells that a rect covers along one axis, and how much of each. */
#pragma once

#include "water/common/cells.h"

typedef struct {
    int first, end;  /* the cells that it touches */
    double from, to; /* in cells from the axis's origin */
} Coverage;

/* What lies past an edge is left out. */
static inline Coverage coverage_along(CellAxis axis, double start, double length)
{
    double from = clamp_double((start - axis.origin) / axis.cell_size, 0, axis.count);
    double to = clamp_double((start + length - axis.origin) / axis.cell_size, 0, axis.count);
    return (Coverage){(int)floor(from), (int)ceil(to), from, to};
}

/* From 0 to 1. */
static inline double coverage_of(Coverage span, int cell)
{
    return max_double(min_double(span.to, cell + 1) - max_double(span.from, cell), 0);
}
