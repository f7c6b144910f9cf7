#include "render/perspective/geometry/tank.h"

static const float WALL_PROPORTION = 0.035f; /* of the side of a square as large as the water */

/* Land that a flood fill from the rect's border does not reach. Water is 1 too, so that a shore interpolates.
 */
static CellField find_islands(const WaterConstants *constants, Arena *arena)
{
    const Water *water = constants->settings;
    if (!water->shore) return (CellField){0};
    int columns = water->columns, rows = water->rows, count = 0;
    size_t cells = (size_t)columns * (size_t)rows;
    float *enclosed = ARENA_ARRAY(arena, float, cells + MAX_LANES);
    Arena scratch = {0};
    int *stack = ARENA_ARRAY(&scratch, int, cells);
    for (int cell = 0; cell < columns * rows; cell++) {
        int x = cell % columns, y = cell / columns;
        bool outside = water->shore[cell] <= 0 && (x == 0 || y == 0 || x == columns - 1 || y == rows - 1);
        enclosed[cell] = outside ? 0 : 1;
        if (outside) stack[count++] = cell;
    }
    while (count > 0) {
        int cell = stack[--count], x = cell % columns;
        int neighbours[] = {x > 0 ? cell - 1 : -1, x < columns - 1 ? cell + 1 : -1, cell - columns,
                            cell + columns};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
            int next = neighbours[i];
            if (next < 0 || next >= columns * rows || enclosed[next] == 0 || water->shore[next] > 0) continue;
            enclosed[next] = 0;
            stack[count++] = next;
        }
    }
    arena_free(&scratch);
    return cell_field_of(constants, enclosed);
}

void tank_build(PerspectiveView *view, Arena *arena)
{
    float lowest = view->deck_z;
    for (int i = 0; i < view->resources.waters.count; i++) {
        WaterPlacement *placement = &view->placements[i];
        Rect rect = placement->constants->settings->rect;
        view->wall_thickness =
            max_float(view->wall_thickness, WALL_PROPORTION * (float)sqrt(rect.width * rect.height));
        lowest = min_float(lowest, placement->bed_low);
        view->resources.waters.items[i].islands = find_islands(placement->constants, arena);
    }
    view->ground_z = lowest - view->wall_thickness;
}
