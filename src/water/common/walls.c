#include "water/common/walls.h"

#include <stdlib.h>

#include "base/math/quaternion.h"
#include "water/common/resting.h"

/* Marks the cell nearest to each point at which a line crosses the middle of a row, or else of a column. Its
 * ends are in cells, from the first one's centre. */
static void mark_crossings(const Water *grid, Vector from, Vector to, bool of_rows, bool *cells)
{
    int lines = of_rows ? grid->rows : grid->columns, length = of_rows ? grid->columns : grid->rows;
    bool wraps = of_rows ? water_wraps_x(grid) : water_wraps_y(grid);
    double start = of_rows ? from.y : from.x, end = of_rows ? to.y : to.x;
    int last = floor_within(max_double(start, end), -1, lines - 1);
    for (int line = floor_within(min_double(start, end) + 1, 0, lines); line <= last; line++) {
        Vector point = vector_mix(from, to, (line - start) / (end - start));
        double along = of_rows ? point.x : point.y;
        /* It must pass between two cells. Across a wrapped edge, the last and the first are such a pair. */
        if (!(wraps ? along > -1 && along < length : along >= 0 && along <= length - 1)) continue;
        int nearest = floor_within(along + 0.5, 0, length - 1);
        size_t cell =
            (size_t)(of_rows ? line : nearest) * (size_t)grid->columns + (size_t)(of_rows ? nearest : line);
        cells[cell] = resting_depth(grid, cell) > 0;
    }
}

static void mark_waterline(const Water *grid, const Prop *prop, bool *cells)
{
    const Mesh *mesh = prop->mesh.mesh;
    Quaternion turn = quaternion_from_degrees(prop->angle);
    double cell = grid->cell_size;
    Vector center = vector_subtract(prop->position,
                                    (Vector){grid->rect.x + cell / 2, grid->rect.y + cell / 2, grid->level});
    Vector *points = memory_allocate(mesh->vertex_count, sizeof *points);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *own = mesh->positions[i];
        Vector arm = quaternion_rotate(turn, vector_scale((Vector){own[0], own[1], own[2]}, prop->size));
        points[i] = vector_scale(vector_add(center, arm), 1 / cell);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        Vector ends[2]; /* a triangle has two edges that cross the surface, or none */
        int found = 0;
        for (int corner = 0; corner < 3; corner++) {
            Vector a = points[mesh->triangles[i][corner]], b = points[mesh->triangles[i][(corner + 1) % 3]];
            if ((a.z > 0) == (b.z > 0)) continue;
            /* From the lower end, so that both triangles of an edge find the same point. */
            Vector low = a.z > 0 ? b : a, high = a.z > 0 ? a : b;
            ends[found++] = vector_mix(low, high, low.z / (low.z - high.z));
        }
        if (found == 0) continue;
        mark_crossings(grid, ends[0], ends[1], true, cells);
        mark_crossings(grid, ends[0], ends[1], false, cells);
    }
    free(points);
}

Walls walls_of_props(const Scene *scene, const Water *grid, Arena *arena)
{
    if (scene->props.count == 0) return (Walls){grid, NULL};
    bool *cells = NEW_ARRAY(bool, cells_count(grid));
    for (const Prop *prop = scene->props.items; prop < scene->props.items + scene->props.count; prop++)
        if (prop->solid) mark_waterline(grid, prop, cells);
    for (size_t cell = 0; cell < cells_count(grid); cell++)
        if (cells[cell]) return (Walls){grid, arena_adopt(arena, cells)};
    free(cells);
    return (Walls){grid, NULL};
}

/* Each height counts by its size, so that the still water inside a prop does not. */
static float mean_beside(Walls walls, const float *heights, ptrdiff_t stride, int column, int row)
{
    const Water *grid = walls.grid;
    double sum = 0, weights = 0;
    for (int k = 0; k < 9; k++) {
        int i = cells_within(cells_along_x(grid), column + k % 3 - 1),
            j = cells_within(cells_along_y(grid), row + k / 3 - 1);
        if (walls_hold(walls, i, j) ||
            resting_depth(grid, (size_t)j * (size_t)grid->columns + (size_t)i) == 0)
            continue;
        double height = heights[j * stride + i];
        sum += height * fabs(height);
        weights += fabs(height);
    }
    return weights > 0 ? (float)(sum / weights) : 0;
}

void walls_blend(Walls walls, float *heights, ptrdiff_t stride)
{
    for (int j = 0; walls.cells && j < walls.grid->rows; j++)
        for (int i = 0; i < walls.grid->columns; i++)
            if (walls_hold(walls, i, j)) heights[j * stride + i] = mean_beside(walls, heights, stride, i, j);
}
