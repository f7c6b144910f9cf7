#include "render/water/shifted.h"

#include "water/common/rows.h"

void water_fields_apply_shift(WaterFields *fields, ThreadPool *pool, Arena *arena)
{
    if (!fields->shift_x.values) return;
    size_t count = (size_t)fields->height.columns * (size_t)fields->height.rows;
    ShiftedCells cells = {*fields, arena_adopt(arena, memory_allocate(count, sizeof(float))), NULL};
    if (fields->foam.values) cells.foam = arena_adopt(arena, memory_allocate(count, sizeof(float)));
    rows_for_each(fields->height.columns, fields->height.rows, KERNEL_PICK(shifted_row), &cells, pool);
    fields->height.values = cells.height;
    fields->foam.values = cells.foam;
    fields->shift_x.values = fields->shift_y.values = NULL;
}
