/* What varies slowly is traced for every third row of a tile, and interpolated between two of those wherever
 * they nearly agree. */
#pragma once

#include "render/objects/lanes_primitives.h"

enum { SHADE_ROW_STEP = 3, TRACED_VECTORS = ((TILE_HEIGHT - 1) / SHADE_ROW_STEP + 1) * ROW_VECTORS };
_Static_assert((TILE_HEIGHT - 1) % SHADE_ROW_STEP == 0, "a tile's last row is traced");

/* The tile's vector to shade `i`th: each row comes after the two that it is interpolated from, and rows 3 and
 * 9 after the traced rows on either side. */
LANES_INLINE int shade_rows_order(int i)
{
    static const uint8_t ROWS[TILE_HEIGHT] = {0, 6, 3, 1, 2, 4, 5, 12, 9, 7, 8, 10, 11, 15, 13, 14};
    return ROWS[i / ROW_VECTORS] * ROW_VECTORS + i % ROW_VECTORS;
}

/* Where a tile's vector lies among the traced ones. The one below it is ROW_VECTORS after `above`. */
typedef struct {
    int above;
    float down; /* the fraction of the way to the one below; 0 if it is traced itself */
} RowPlace;

LANES_INLINE RowPlace row_place(int v)
{
    unsigned row = (unsigned)v / ROW_VECTORS;
    return (RowPlace){(int)(row / SHADE_ROW_STEP * ROW_VECTORS + (unsigned)v % ROW_VECTORS),
                      (float)(row % SHADE_ROW_STEP) * (1.0f / (float)SHADE_ROW_STEP)};
}
