#include "water/dispersion/patch.h"

#include <stdlib.h>

void patch_add(const WaveField *field, Patch patch, float *values, ptrdiff_t stride)
{
    const Water *grid = field->setup.grid;
    double wanted = patch.radius / grid->cell_size, radius = max_double(wanted, patch.smallest);
    double falloff = 1 / (radius * radius), amount = patch.amount * wanted * wanted * falloff;
    Bathymetry water = {cells_along_x(grid), cells_along_y(grid), field->stride, field->height, field->bed};
    double x = cells_coordinate(water.along_x, patch.x), y = cells_coordinate(water.along_y, patch.y);
    CellSpan across = cells_near(water.along_x, x, radius), down = cells_near(water.along_y, y, radius);
    bool *cut_off = field->bed ? cut_off_cells(&water, across, down, patch.x, patch.y) : NULL;
    for (int j = 0; j < down.count; j++) {
        int row = cells_within(water.along_y, down.first + j);
        double row_weight = 1 - (down.first + j - y) * (down.first + j - y) * falloff;
        for (int i = 0; i < across.count; i++) {
            int column = cells_within(water.along_x, across.first + i);
            double weight = row_weight - (across.first + i - x) * (across.first + i - x) * falloff;
            if (weight <= 0 || wave_field_is_land(field, column, row) ||
                (cut_off && cut_off[j * across.count + i]))
                continue;
            float *value = values + row * stride + column;
            *value = min_float(*value + (float)(amount * weight * weight), patch.ceiling);
        }
    }
    free(cut_off);
}
