#include "render/water/shifted.h"

#include "render/texture/lanes_cell_field.h"
#include "render/texture/lanes_cubic.h"
#include "water/common/lanes_unpadded.h"

typedef struct {
    Floats x, y;
} Shifts;

/* The shift s that brought water to each point p, by iterating s = shift(p − s). */
LANES_INLINE Shifts shifts_arriving_at(const WaterFields *fields, Floats x, Floats y)
{
    Shifts shifts = {0};
    for (int i = 0; i < SHIFT_ITERATIONS; i++) {
        Corners corners = field_corners(&fields->shift_x, x - shifts.x, y - shifts.y);
        shifts = (Shifts){corners_blend(&corners, fields->shift_x.values),
                          corners_blend(&corners, fields->shift_y.values)};
    }
    return shifts;
}

/* The four cells around each coordinate along one axis. */
typedef struct {
    Ints cells[4];
    Floats fraction;
} Taps;

LANES_INLINE Taps taps_at(Floats coordinate, int count, bool wraps)
{
    LatticeSpan span = texel_span(coordinate, count, wraps);
    Ints first = lanes_select_ints(span.before == 0, splat_int(wraps ? count - 1 : 0), span.before - 1);
    Ints last = lanes_select_ints(span.after == count - 1, splat_int(wraps ? 0 : count - 1), span.after + 1);
    return (Taps){{first, span.before, span.after, last}, span.fraction};
}

/* A bilinear blend would flatten the short waves. */
LANES_INLINE Floats bicubic(const CellField *field, Taps across, Taps down)
{
    float points[4 * LANES], rows[4 * LANES];
    for (size_t j = 0; j < 4; j++) {
        for (size_t i = 0; i < 4; i++)
            lanes_store(points + i * LANES,
                        lanes_gather_near(field->values, down.cells[j] * field->columns + across.cells[i]));
        lanes_store(rows + j * LANES, cubic_value(cubic_catmull_rom(points, LANES), across.fraction));
    }
    return cubic_value(cubic_catmull_rom(rows, LANES), down.fraction);
}

void KERNEL(shifted_row)(const void *shifted_cells, int row)
{
    const ShiftedCells *cells = shifted_cells;
    const CellField height = cells->from.height;
    float size = (float)(height.rect.width / height.columns);
    ptrdiff_t first = (ptrdiff_t)row * height.columns;
    Floats y = splat((float)height.rect.y + ((float)row + 0.5f) * size);
    for (int column = 0; column < height.columns; column += LANES) {
        Floats index = lanes_to_floats(lanes_count_from(column));
        Floats x = (float)height.rect.x + (index + 0.5f) * size;
        Shifts shifts = shifts_arriving_at(&cells->from, x, y);
        row_store(cells->height + first, column, height.columns,
                  bicubic(&height, taps_at(index - shifts.x / size, height.columns, height.wraps_x),
                          taps_at((float)row - shifts.y / size, height.rows, height.wraps_y)));
        if (cells->foam)
            row_store(cells->foam + first, column, height.columns,
                      field_at(&cells->from.foam, x - shifts.x, y - shifts.y));
    }
}
