#include "water/grid/cuts.h"

#include <stdlib.h>

/* A spring belongs to its end with the lower y, or else the lower x. */
struct CutCell {
    int column, row;
    uint32_t cut[GRID_HALO + 1]; /* for each step along y, bit GRID_HALO + the step along x */
};

static bool is_on_grid(CellAxis axis, int index) { return axis.wraps || (index >= 0 && index < axis.count); }

static bool is_wall(Walls walls, int column, int row)
{
    return walls_hold(walls, cells_within(cells_along_x(walls.grid), column),
                      cells_within(cells_along_y(walls.grid), row));
}

/* It walks along one axis at a time, so as not to slip between two cells that meet at a corner. */
static bool meets_wall(Walls walls, int column, int row, int across, int down)
{
    int length = abs(across), x = 0, y = 0;
    while (!is_wall(walls, column + (across < 0 ? -x : x), row + y)) {
        if (x == length && y == down) return false;
        if ((2 * x + 1) * down < (2 * y + 1) * length)
            x++;
        else
            y++;
    }
    return true;
}

/* For each cell, whether one of its springs may meet a wall. The caller frees it. */
static bool *find_near(Walls walls, int reach)
{
    const Water *grid = walls.grid;
    bool *near = NEW_ARRAY(bool, cells_count(grid));
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            for (int j = 0; walls_hold(walls, column, row) && j <= reach; j++)
                for (int i = -reach; i <= reach; i++)
                    near[(ptrdiff_t)cells_within(cells_along_y(grid), row - j) * grid->columns +
                         cells_within(cells_along_x(grid), column + i)] = true;
    return near;
}

static CutCell cut_cell(Walls walls, int reach, int column, int row)
{
    CutCell cell = {column, row, {0}};
    for (int j = 0; j <= reach && is_on_grid(cells_along_y(walls.grid), row + j); j++)
        for (int i = j ? -reach : 1; i <= reach; i++)
            if (is_on_grid(cells_along_x(walls.grid), column + i) && meets_wall(walls, column, row, i, j))
                cell.cut[j] |= 1U << (GRID_HALO + i);
    return cell;
}

Cuts cuts_create(Walls walls, Arena *arena)
{
    if (!walls.cells) return (Cuts){.walls = walls};
    int reach = grid_settings(walls.grid)->reach;
    bool *near = find_near(walls, reach), *next = near;
    CutCell *cells = NULL;
    size_t count = 0, capacity = 0;
    for (int row = 0; row < walls.grid->rows; row++)
        for (int column = 0; column < walls.grid->columns; column++) {
            if (!*next++) continue;
            cells = memory_reserve(cells, &capacity, count + 1, sizeof *cells);
            cells[count++] = cut_cell(walls, reach, column, row);
        }
    free(near);
    return (Cuts){walls, arena_adopt(arena, cells), count};
}

static void accelerate(const GridStep *step, int column, int row, float acceleration)
{
    ptrdiff_t cell = (ptrdiff_t)row * step->settings->columns + column;
    step->velocity[cell] += acceleration * step->seconds;
    step->height[cell] += acceleration * step->seconds * step->seconds;
}

static void cell_undo(const CutCell *cell, const GridStep *step)
{
    const Water *grid = step->settings;
    int reach = grid_settings(grid)->reach;
    ptrdiff_t stride = (ptrdiff_t)step->potential_stride;
    for (int j = 0; j <= reach; j++)
        for (int i = -reach; i <= reach; i++) {
            if (!(cell->cut[j] >> (GRID_HALO + i) & 1)) continue;
            int column = cells_within(cells_along_x(grid), cell->column + i),
                row = cells_within(cells_along_y(grid), cell->row + j);
            float pull = step->weights[j][abs(i)] * (step->potential[row * stride + column] -
                                                     step->potential[cell->row * stride + cell->column]);
            accelerate(step, cell->column, cell->row, -pull);
            accelerate(step, column, row, pull);
        }
}

void cuts_undo(const Cuts *cuts, const GridStep *step)
{
    for (size_t i = 0; i < cuts->count; i++)
        cell_undo(&cuts->cells[i], step);
    for (size_t i = 0; i < cuts->count; i++) {
        const CutCell *cell = &cuts->cells[i];
        ptrdiff_t at = (ptrdiff_t)cell->row * step->settings->columns + cell->column;
        if (cuts->walls.cells[at]) step->height[at] = step->velocity[at] = 0;
    }
}
