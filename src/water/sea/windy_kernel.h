/* The wind's sea on a water's own cells. */
#pragma once

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "snapshot/snapshot.h"
#include "water/sea/shelter.h"

typedef struct {
    float *height, *potential;
    float *shift_x, *shift_y; /* NULL with no choppiness */
} SeaCells;

typedef struct {
    const Water *water;
    SeaCells cells;
    Shelter shelter;
    const Surface *surface;
} SeaRows;

/* Scales the height and the shift by the shelter. */
KERNEL_DECLARE(void, sea_shelter_row, (const void *sea_rows, int row));
/* Adds the sea to the surface's height, depth and flow. */
KERNEL_DECLARE(void, sea_add_row, (const void *sea_rows, int row));

typedef struct {
    float x, y;
} SeaFlow;

/* The orbital velocity, ∇φ, by central differences. The sea wraps even where the water does not. */
static inline SeaFlow sea_flow_at(const Water *water, const float *potential, const float *gain, int column,
                                  int row)
{
    ptrdiff_t columns = water->columns, first = row * columns;
    ptrdiff_t above = wrap_int(row - 1, water->rows) * columns,
              below = wrap_int(row + 1, water->rows) * columns;
    float scale = (float)(0.5 / water->cell_size) * (gain ? gain[first + column] : 1);
    return (SeaFlow){(potential[first + wrap_int(column + 1, water->columns)] -
                      potential[first + wrap_int(column - 1, water->columns)]) *
                         scale,
                     (potential[below + column] - potential[above + column]) * scale};
}
