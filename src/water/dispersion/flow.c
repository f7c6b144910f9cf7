#include "water/dispersion/flow.h"

/* A wall mirrors the cell before it. */
static float potential_beside(const WaveField *waves, int column, int row, float own)
{
    return wave_field_is_land(waves, column, row) ? own : waves->potential[row * waves->stride + column];
}

void wave_field_cell_flow(const WaveField *waves, int column, int row, float *flow_x, float *flow_y)
{
    const Water *grid = waves->setup.grid;
    CellAxis x = cells_along_x(grid), y = cells_along_y(grid);
    float own = waves->potential[row * waves->stride + column];
    float scale = (float)(waves->potential_scale / (2 * grid->cell_size));
    *flow_x = scale * (potential_beside(waves, cells_within(x, column + 1), row, own) -
                       potential_beside(waves, cells_within(x, column - 1), row, own));
    *flow_y = scale * (potential_beside(waves, column, cells_within(y, row + 1), own) -
                       potential_beside(waves, column, cells_within(y, row - 1), own));
}

void wave_field_read_flow(const WaveField *waves, float *flows_x, float *flows_y, ptrdiff_t stride)
{
    const Water *grid = waves->setup.grid;
    float scale = (float)(waves->potential_scale / (2 * grid->cell_size));
    for (int j = 0; j < grid->rows; j++) {
        float *flow_x = flows_x + j * stride, *flow_y = flows_y + j * stride;
        const float *potential = waves->potential + j * waves->stride;
        bool plain = !waves->bed && j > 0 && j < grid->rows - 1;
        for (int i = 0; i < grid->columns; i++)
            if (plain && i > 0 && i < grid->columns - 1) {
                flow_x[i] = scale * (potential[i + 1] - potential[i - 1]);
                flow_y[i] = scale * (potential[i + waves->stride] - potential[i - waves->stride]);
            } else if (!wave_field_is_land(waves, i, j)) {
                wave_field_cell_flow(waves, i, j, flow_x + i, flow_y + i);
            } else {
                flow_x[i] = flow_y[i] = 0;
            }
    }
}
