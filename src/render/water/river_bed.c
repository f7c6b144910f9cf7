#include "render/water/river_bed.h"

#include "scene/terrain/map_shape.h"
#include "scene/terrain/valley.h"
#include "water/common/cells.h"
#include "water/common/river_extent.h"

/* Boulders are outlined more finely than the cells, while that is cheap. */
enum { MAX_ROCK_FACTOR = 3, CHEAP_ROCK_TEXELS = 1 << 18 };

static CellField rock_outlines(const WaterConstants *constants, const Scene *scene, Arena *arena)
{
    const Water *water = constants->settings;
    int factor =
        floor_within(sqrt((double)CHEAP_ROCK_TEXELS / (double)cells_count(water)), 1, MAX_ROCK_FACTOR);
    float *values =
        valley_rock_outlines(&water->bed.shape, water, map_shape_key(scene, water, "bed"), factor);
    CellField field = cell_field_of(constants, arena_adopt(arena, values));
    field.columns *= factor;
    field.rows *= factor;
    return field;
}

/* The river's depth above the lowest ground of each column, or of each row. */
static CellField flood_line(const WaterConstants *constants, RiverExtent extent, Arena *arena)
{
    const Water *water = constants->settings;
    int count = extent.along_x ? water->columns : water->rows;
    float *line = ARENA_ARRAY(arena, float, count);
    for (int i = 0; i < count; i++)
        line[i] = (float)water->bed.highest;
    for (size_t cell = 0; cell < cells_count(water); cell++) {
        float *lowest =
            line + (extent.along_x ? cell % (size_t)water->columns : cell / (size_t)water->columns);
        if (!water->shore || water->shore[cell] > 0) *lowest = min_float(*lowest, map_at(&water->bed, cell));
    }
    for (int i = 0; i < count; i++)
        line[i] += (float)extent.depth;
    CellField field = cell_field_of(constants, line);
    *(extent.along_x ? &field.rows : &field.columns) = 1;
    return field;
}

void river_bed_describe(WaterConstants *constants, const Scene *scene, Arena *arena)
{
    const Water *water = constants->settings;
    if (water->bed.shape.rocks > 0) constants->rocks = rock_outlines(constants, scene, arena);
    if (!water_is_river(water)) return;
    RiverExtent extent = river_extent(water, scene->gravity);
    constants->is_river = true;
    constants->mean_depth = (float)extent.depth;
    constants->flood_line = flood_line(constants, extent, arena);
}
