/* Bilinear interpolation of a field of cells, on lanes. */
#pragma once

#include "render/texture/lanes_image.h"
#include "render/texture/spline.h"

/* The four cells around each point. One lookup serves every field of the same layout. */
typedef struct {
    Ints column, row; /* of the upper left */
    Floats across, down;
    int columns, rows;
    bool on_seam; /* in some lane, the others lie at the far side of the field */
} Corners;

/* In cells from the first centre, and always short of the last that can be blended to. */
LANES_INLINE Floats cell_coordinate(Floats x, double start, double length, int count, bool wraps)
{
    const float nearly = 1 - 0x1p-23f;
    x = (x - (float)start) * (float)(count / length) - 0.5f;
    if (!wraps) return lanes_clamp(x, 0, (float)(count - 1) * nearly);
    return lanes_fraction(x * (1.0f / (float)count)) * ((float)count * nearly);
}

LANES_INLINE Corners field_corners(const CellField *field, Floats x, Floats y)
{
    x = cell_coordinate(x, field->rect.x, field->rect.width, field->columns, field->wraps_x);
    y = cell_coordinate(y, field->rect.y, field->rect.height, field->rows, field->wraps_y);
    Ints column = lanes_to_ints(x), row = lanes_to_ints(y);
    return (Corners){column,
                     row,
                     x - lanes_to_floats(column),
                     y - lanes_to_floats(row),
                     field->columns,
                     field->rows,
                     lanes_any((column == field->columns - 1) | (row == field->rows - 1))};
}

LANES_INLINE Floats pair_blend(IntPairs pair, Floats across)
{
    return lanes_mix((Floats)pair.first, (Floats)pair.second, across);
}

LANES_INLINE Floats corners_blend(const Corners *corners, const float *values)
{
    Ints at = corners->row * corners->columns + corners->column;
    IntPairs upper, lower;
    if (!corners->on_seam) {
        upper = lanes_gather_pairs(values, at);
        lower = lanes_gather_pairs(values + corners->columns, at);
    } else {
        Ints right = 1 - (corners->columns & (corners->column == corners->columns - 1)),
             under =
                 lanes_select_ints(corners->row == corners->rows - 1, corners->column, at + corners->columns);
        upper = (IntPairs){(Ints)lanes_gather(values, at), (Ints)lanes_gather(values, at + right)};
        lower = (IntPairs){(Ints)lanes_gather(values, under), (Ints)lanes_gather(values, under + right)};
    }
    return lanes_mix(pair_blend(upper, corners->across), pair_blend(lower, corners->across), corners->down);
}

static inline Floats field_at(const CellField *field, Floats x, Floats y)
{
    Corners corners = field_corners(field, x, y);
    return corners_blend(&corners, field->values);
}
