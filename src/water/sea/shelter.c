#include "water/sea/shelter.h"

#include "water/common/cells.h"

/* In significant heights. Within these, no trough bares the bed, and no cell is shifted through a wall. */
static const double CALM_DEPTH = 2, STILL_DISTANCE = 3;

static double distance_to_wall(const Water *water, int column, int row)
{
    const int cells[SIDE_COUNT] = {[SIDE_LEFT] = column,
                                   [SIDE_RIGHT] = water->columns - 1 - column,
                                   [SIDE_TOP] = row,
                                   [SIDE_BOTTOM] = water->rows - 1 - row};
    double distance =
        water->shore ? water->shore[(size_t)row * (size_t)water->columns + (size_t)column] : INFINITY;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (water->edges[side] == EDGE_WALL) distance = min_double(distance, cells[side] * water->cell_size);
    return distance;
}

Shelter shelter_create(const Water *water, double significant_height, Arena *arena)
{
    double size = max_double(significant_height, 1e-6);
    bool has_land =
        water->shore || (water->bed.values && water->level - water->bed.highest < CALM_DEPTH * size);
    bool has_wall = false;
    for (int side = 0; side < SIDE_COUNT; side++)
        has_wall = has_wall || water->edges[side] == EDGE_WALL;
    double cell_area = water->cell_size * water->cell_size,
           area = has_land ? 0 : cell_area * (double)cells_count(water);
    if (!has_land && !has_wall) return (Shelter){.area = area};
    float *height = has_land ? ARENA_ARRAY(arena, float, cells_count(water)) : NULL;
    float *shift = ARENA_ARRAY(arena, float, cells_count(water));
    float still = (float)(STILL_DISTANCE * size * max_double(water->choppiness, 1));
    size_t cell = 0;
    for (int row = 0; row < water->rows; row++)
        for (int column = 0; column < water->columns; column++, cell++) {
            shift[cell] = smoothstep(0, still, (float)distance_to_wall(water, column, row));
            if (!height) continue;
            if (!water->shore || water->shore[cell] > 0)
                height[cell] = smoothstep(0, (float)(CALM_DEPTH * size),
                                          (float)(water->level - map_at(&water->bed, cell)));
            shift[cell] *= height[cell];
            area += cell_area * height[cell] * height[cell];
        }
    return (Shelter){height, shift, area};
}
