#include "water/sea/windy_kernel.h"

#include "water/common/lanes_unpadded.h"

static void row_scale(float *values, const float *gain, ptrdiff_t first, int columns)
{
    for (int x = 0; values && gain && x < columns; x += LANES)
        row_store(values + first, x, columns,
                  row_load(values + first, x, columns) * row_load(gain + first, x, columns));
}

void KERNEL(sea_shelter_row)(const void *sea_rows, int row)
{
    const SeaRows *rows = sea_rows;
    int columns = rows->water->columns;
    ptrdiff_t first = (ptrdiff_t)row * columns;
    row_scale(rows->cells.height, rows->shelter.height, first, columns);
    row_scale(rows->cells.shift_x, rows->shelter.shift, first, columns);
    row_scale(rows->cells.shift_y, rows->shelter.shift, first, columns);
}

LANES_INLINE void row_add(float *row, int column, int columns, Floats values)
{
    row_store(row, column, columns, row_load(row, column, columns) + values);
}

/* As sea_flow_at, which does the two cells whose neighbours wrap. */
static void add_flow(const SeaRows *rows, int row)
{
    const Water *water = rows->water;
    ptrdiff_t columns = water->columns, first = row * columns;
    const float *potential = rows->cells.potential, *gain = rows->shelter.shift;
    const float *above = potential + wrap_int(row - 1, water->rows) * columns;
    const float *below = potential + wrap_int(row + 1, water->rows) * columns;
    float *flow_x = rows->surface->flow_x + first, *flow_y = rows->surface->flow_y + first;
    int last = water->columns - 1;
    for (int x = 1; x < last; x += LANES) {
        Floats scale = (float)(0.5 / water->cell_size) * (gain ? lanes_load(gain + first + x) : splat(1));
        const float *own = potential + first + x;
        row_add(flow_x, x, last, (lanes_load(own + 1) - lanes_load(own - 1)) * scale);
        row_add(flow_y, x, last, (lanes_load(below + x) - lanes_load(above + x)) * scale);
    }
    for (int x = 0; x <= last; x += max_int(last, 1)) {
        SeaFlow flow = sea_flow_at(water, potential, gain, x, row);
        flow_x[x] += flow.x;
        flow_y[x] += flow.y;
    }
}

void KERNEL(sea_add_row)(const void *sea_rows, int row)
{
    const SeaRows *rows = sea_rows;
    const Surface *surface = rows->surface;
    int columns = rows->water->columns;
    ptrdiff_t first = (ptrdiff_t)row * columns;
    for (int x = 0; x < columns; x += LANES) {
        Floats rise = row_load(rows->cells.height + first, x, columns);
        if (surface->depth) { /* dry cells stay dry, and a trough stops at the bed */
            Floats depth = row_load(surface->depth + first, x, columns);
            rise = lanes_keep(depth > 0.0f, lanes_max(rise, -depth));
            row_store(surface->depth + first, x, columns, depth + rise);
        }
        row_add(surface->height + first, x, columns, rise);
    }
    if (surface->flow_x) add_flow(rows, row);
}
