#include "water/pool/swe/tiles_kernel.h"

#include "water/common/lanes_row.h"

LANES_INLINE void copy_value(const TileCopy *copy, GLOBAL float *cell, GLOBAL float *packed)
{
    if (copy->unpack)
        *cell = *packed;
    else
        *packed = *cell;
}

void KERNEL(tiles_copy_row)(const void *context, int row)
{
    const TileCopy *copy = context;
    const SweState flow = copy->flow;
    int left = copy->tiles[row] % copy->tile_columns * TILE_SIDE;
    int top = copy->tiles[row] / copy->tile_columns * TILE_SIDE;
    FOR_VALUES (index, TILE_CELLS) {
        int i = left + index % TILE_SIDE, j = top + index / TILE_SIDE;
        if (i > flow.columns || j > flow.rows) continue;
        ptrdiff_t cell = j * flow.stride + i;
        GLOBAL float *packed = copy->packed + (row * TILE_CELLS + index) * TILE_ARRAYS;
        copy_value(copy, flow.height + cell, packed);
        copy_value(copy, flow.velocity_x + cell, packed + 1);
        copy_value(copy, flow.velocity_y + cell, packed + 2);
        copy_value(copy, copy->foam + cell, packed + 3);
    }
}
