#include "scene/terrain/shore_contour.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "image/value_grid.h"

/* Cells beyond the rect over which a mask keeps the value at its border. */
enum { CONTOUR_MARGIN = 4 };

static float grid_at(ValueGrid grid, int column, int row)
{
    return grid.values[(size_t)clamp_int(row, 0, grid.rows - 1) * (size_t)grid.columns +
                       (size_t)clamp_int(column, 0, grid.columns - 1)];
}

static ValueGrid mask_levels(const Image *mask)
{
    ValueGrid grid = {mask->shape.width, mask->shape.height, NULL};
    grid.values = NEW_ARRAY(float, value_grid_count(grid));
    for (size_t i = 0; i < value_grid_count(grid); i++)
        grid.values[i] = mask_level(mask->samples + 4 * i);
    return grid;
}

/* A 3 x 3 binomial filter, [1 2 1]² / 16, rounds off the steps of a hard-edged mask. It is clamped so that no
 * pixel changes sign. */
static ValueGrid smooth_mask(ValueGrid hard)
{
    static const float MIN_FRACTION = 0.1f;
    ValueGrid soft = {hard.columns, hard.rows, NEW_ARRAY(float, value_grid_count(hard))};
    float *value = soft.values;
    for (int row = 0; row < hard.rows; row++)
        for (int column = 0; column < hard.columns; column++) {
            float center = grid_at(hard, column, row), mean = 0;
            for (int down = -1; down <= 1; down++)
                for (int across = -1; across <= 1; across++)
                    mean += grid_at(hard, column + across, row + down) *
                            (float)((2 - abs(across)) * (2 - abs(down))) / 16;
            *value++ =
                center > 0 ? max_float(mean, center * MIN_FRACTION) : min_float(mean, center * MIN_FRACTION);
        }
    return soft;
}

/* The picture's border carries on for a few cells, so that loops close where they make no shore. */
static float level_at(ValueGrid grid, int column, int row)
{
    bool beyond = min_int(column, row) < -CONTOUR_MARGIN || column >= grid.columns + CONTOUR_MARGIN ||
                  row >= grid.rows + CONTOUR_MARGIN;
    return beyond ? -1 : grid_at(grid, column, row);
}

/* Where the levels, which cover the rect, cross zero. It releases them. */
static void trace_levels(Contour *contour, const Water *water, ValueGrid source)
{
    if (source.columns < 2 * water->columns) {
        ValueGrid soft = smooth_mask(source);
        free(source.values);
        source = soft;
    }
    ValueGrid grid = value_grid_resample(source, water->columns, water->rows, false);
    for (int row = -CONTOUR_MARGIN - 1; row < grid.rows + CONTOUR_MARGIN; row++)
        for (int column = -CONTOUR_MARGIN - 1; column < grid.columns + CONTOUR_MARGIN; column++)
            contour_march_square(contour, column, row,
                                 (float[]){level_at(grid, column, row), level_at(grid, column + 1, row),
                                           level_at(grid, column + 1, row + 1),
                                           level_at(grid, column, row + 1)});
    free(source.values);
    free(grid.values);
}

static Vector to_cells(const Water *water, Vector position)
{
    return (Vector){(position.x - water->rect.x) / water->cell_size - 0.5,
                    (position.y - water->rect.y) / water->cell_size - 0.5, 0};
}

void shore_contour_trace(Contour *contour, const Water *water, const Outline *outline)
{
    if (outline->mask.path) {
        trace_levels(contour, water, mask_levels(&outline->mask.image));
        return;
    }
    size_t first = contour->count;
    contour_trace(contour, outline, water->rect, water->cell_size);
    for (size_t i = first; i < contour->count; i++) {
        Segment *segment = &contour->segments[i];
        *segment = (Segment){to_cells(water, segment->from), to_cells(water, segment->to)};
    }
}

void shore_contour_trace_gaps(Contour *contour, const Water *water)
{
    ValueGrid gaps = {water->columns, water->rows, NULL};
    gaps.values = memory_copy(water->bed.gaps, value_grid_count(gaps), sizeof(float));
    trace_levels(contour, water, gaps);
}
