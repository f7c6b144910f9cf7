#include "water/pool/swe/ghost_cells_kernel.h"

#include "water/common/lanes_row.h"

/* Parallel lines of values that end at the same two edges. */
typedef struct {
    GLOBAL float *first;
    int cells, count;
    ptrdiff_t along, across;
} Lines;

static void copy_index(const Lines *lines, int to, int from)
{
    GLOBAL float *target = lines->first + to * lines->along;
    GLOBAL const float *source = lines->first + from * lines->along;
    FOR_VALUES (line, lines->count)
        target[line * lines->across] = source[line * lines->across];
}

static void set_index(const Lines *lines, int index, float value)
{
    GLOBAL float *target = lines->first + index * lines->along;
    FOR_VALUES (line, lines->count)
        target[line * lines->across] = value;
}

/* `end` is the index of the last value on this side, and `outward` is 1 or -1. */
static void fill_side(const Lines *lines, Location location, const SweState *state, Side side, int end,
                      int outward)
{
    Edge edge = state->edges[side];
    ControlKind control = state->river[side].kind;
    if (location == ON_FACES && edge == EDGE_WALL) set_index(lines, end, 0);
    if (location == ON_FACES && edge == EDGE_WRAP && outward > 0) copy_index(lines, end, 0);
    for (int distance = 1; distance <= GHOST_CELLS; distance++) {
        int index = end + outward * distance;
        if (edge == EDGE_WRAP)
            copy_index(lines, index, index - outward * lines->cells);
        else if (edge == EDGE_WALL && location == ON_GROUND)
            set_index(lines, index, WALL_HEIGHT);
        else if (control != CONTROL_NONE && location == ON_LIMITERS)
            set_index(lines, index, 1);
        else if (control == CONTROL_DISCHARGE && location == ON_SIDE_FACES)
            set_index(lines, index, 0);
        else
            copy_index(lines, index, end);
    }
}

static void fill_ends(const Lines *lines, Location location, const SweState *state, Side low, Side high)
{
    /* The high side first: it sets a wrapped edge's last face. */
    fill_side(lines, location, state, high, lines->cells - (location != ON_FACES), 1);
    fill_side(lines, location, state, low, 0, -1);
}

void KERNEL(ghost_cells_fill_row)(const void *context, int row)
{
    const GhostFill *fill = context;
    const SweState *state = &fill->shape;
    GhostArray array = row == 0 ? fill->first : fill->second;
    Lines rows = {array.values, state->columns, state->rows + (array.along_y == ON_FACES), 1, state->stride};
    fill_ends(&rows, array.along_x, state, SIDE_LEFT, SIDE_RIGHT);
    ROW_BARRIER();
    Lines columns = {array.values - GHOST_CELLS, state->rows, state->columns + 1 + 2 * GHOST_CELLS,
                     state->stride, 1};
    fill_ends(&columns, array.along_y, state, SIDE_TOP, SIDE_BOTTOM);
}
