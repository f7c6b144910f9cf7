/* Vectors of a row that has no padding. */
#pragma once

#include "base/simd/lanes.h"

/* The lanes past a row's end belong to the next row, and so perhaps to another thread. */
LANES_INLINE Floats row_load(const float *row, int column, int columns)
{
    if (column + LANES <= columns) return lanes_load(row + column);
    float part[LANES] = {0};
    memcpy(part, row + column, (size_t)(columns - column) * sizeof *row);
    return lanes_load(part);
}

LANES_INLINE void row_store(float *row, int column, int columns, Floats values)
{
    if (column + LANES <= columns) {
        lanes_store(row + column, values);
        return;
    }
    float part[LANES];
    lanes_store(part, values);
    memcpy(row + column, part, (size_t)(columns - column) * sizeof *row);
}
