/* A signed distance field. The nonzero winding rule gives the sign: a point is inside when the boundary's
 * signed crossings of a ray from it do not sum to zero. The magnitude is a vector-propagation distance
 * transform (Danielsson, "Euclidean Distance Mapping", 1980): the boundary is cut into seeds about a cell
 * long, and two raster passes, down and then up, offer each cell its neighbours' nearest seeds. */
#include "scene/terrain/shore.h"

#include <float.h>
#include <stdlib.h>

#include "base/math/maths.h"
#include "scene/terrain/shore_contour.h"

/* A short segment, from (x, y) to (x + dx, y + dy). */
typedef struct {
    float x, y, dx, dy, inv_length_squared;
} Seed;

/* The water's cells and a ring of ghost cells, so that an outline along the rect's edge is seen. */
typedef struct {
    int columns, rows;
    bool *wet;
    float *distance_squared; /* to the nearest seed, in cells² */
    uint32_t *nearest;       /* the index of that seed; 0 for none yet */
    Seed *seeds;
    size_t seed_count, seed_capacity;
} DistanceGrid;

static const Vector GHOST_OFFSET = {1, 1, 0};

static size_t cell_at(const DistanceGrid *grid, int column, int row)
{
    return (size_t)row * (size_t)grid->columns + (size_t)column;
}

/* Each row is a ray. A crossing is stored in the first cell to its right, so a prefix sum is the winding
 * number. */
static void add_crossings(const DistanceGrid *grid, Segment segment, int32_t *winding_deltas)
{
    bool rises = segment.to.y < segment.from.y;
    Vector top = vector_add(rises ? segment.to : segment.from, GHOST_OFFSET),
           bottom = vector_add(rises ? segment.from : segment.to, GHOST_OFFSET);
    int end = floor_within(ceil(bottom.y), 0, grid->rows);
    for (int row = floor_within(ceil(top.y), 0, grid->rows); row < end; row++) {
        double x = mix_double(top.x, bottom.x, (row - top.y) / (bottom.y - top.y));
        int column = floor_within(ceil(x), 0, grid->columns);
        if (column < grid->columns) winding_deltas[cell_at(grid, column, row)] += rises ? 1 : -1;
    }
}

/* Dries the cells inside the loops, or else those outside them. */
static void dry_cells(DistanceGrid *grid, const Contour *contour, bool inside)
{
    int32_t *winding_deltas = NEW_ARRAY(int32_t, cell_at(grid, 0, grid->rows));
    for (size_t i = 0; i < contour->count; i++)
        add_crossings(grid, contour->segments[i], winding_deltas);
    for (int row = 0; row < grid->rows; row++) {
        int32_t winding = 0;
        for (size_t cell = cell_at(grid, 0, row); cell < cell_at(grid, 0, row + 1); cell++) {
            winding += winding_deltas[cell];
            if ((winding != 0) == inside) grid->wet[cell] = false;
        }
    }
    free(winding_deltas);
}

/* The nearest point of a segment a + t·d to p has t = clamp((p - a)·d / |d|², 0, 1). */
static bool try_seed(DistanceGrid *grid, int column, int row, uint32_t index)
{
    size_t cell = cell_at(grid, column, row);
    if (!index || index == grid->nearest[cell]) return false;
    const Seed *seed = &grid->seeds[index];
    float x = (float)column - seed->x, y = (float)row - seed->y;
    float t = clamp_float((x * seed->dx + y * seed->dy) * seed->inv_length_squared, 0, 1);
    x -= t * seed->dx;
    y -= t * seed->dy;
    if (grid->nearest[cell] && x * x + y * y >= grid->distance_squared[cell]) return false;
    grid->distance_squared[cell] = x * x + y * y;
    grid->nearest[cell] = index;
    return true;
}

/* A seed whose neighbourhood is all wet or all dry parts no water from land, and is left out. */
static void add_seed(DistanceGrid *grid, Vector from, Vector to)
{
    Vector middle = vector_mix(from, to, 0.5), delta = vector_subtract(to, from);
    int left = floor_within(middle.x - 1, 0, grid->columns - 1),
        right = floor_within(middle.x + 2, 0, grid->columns - 1);
    int top = floor_within(middle.y - 1, 0, grid->rows - 1),
        bottom = floor_within(middle.y + 2, 0, grid->rows - 1);
    bool straddles = false, kept = false;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            straddles |= grid->wet[cell_at(grid, column, row)] != grid->wet[cell_at(grid, left, top)];
    if (!straddles) return;
    size_t index = grid->seed_count + 1;
    grid->seeds = memory_reserve(grid->seeds, &grid->seed_capacity, index + 1, sizeof(Seed));
    grid->seeds[index] = (Seed){(float)from.x, (float)from.y, (float)delta.x, (float)delta.y,
                                (float)(1 / max_double(vector_dot(delta, delta), 1e-12))};
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            kept |= try_seed(grid, column, row, (uint32_t)index);
    grid->seed_count += kept;
}

/* Liang-Barsky clipping: narrows `t_range` to the part of a segment that lies from -1 to `end` along one
 * axis. */
static void clip_axis(double from, double to, int end, double *t_range)
{
    if (from == to) {
        if (from < -1 || from > end) t_range[1] = -1;
        return;
    }
    double first = (-1 - from) / (to - from), second = (end - from) / (to - from);
    t_range[0] = max_double(t_range[0], min_double(first, second));
    t_range[1] = min_double(t_range[1], max_double(first, second));
}

static void seed_contour(DistanceGrid *grid, const Contour *contour)
{
    for (size_t i = 0; i < contour->count; i++) {
        Vector from = vector_add(contour->segments[i].from, GHOST_OFFSET),
               to = vector_add(contour->segments[i].to, GHOST_OFFSET);
        double t_range[] = {0, 1};
        clip_axis(from.x, to.x, grid->columns, t_range);
        clip_axis(from.y, to.y, grid->rows, t_range);
        if (t_range[0] > t_range[1]) continue;
        Vector start = vector_mix(from, to, t_range[0]), end = vector_mix(from, to, t_range[1]);
        int count =
            floor_within(vector_length(vector_subtract(end, start)) + 1, 1, grid->columns + grid->rows);
        for (int k = 0; k < count; k++)
            add_seed(grid, vector_mix(start, end, (double)k / count),
                     vector_mix(start, end, (k + 1.0) / count));
    }
}

static void propagate_row(DistanceGrid *grid, int row, int earlier_row)
{
    const uint32_t *current = grid->nearest + cell_at(grid, 0, row),
                   *earlier = grid->nearest + cell_at(grid, 0, clamp_int(earlier_row, 0, grid->rows - 1));
    for (int column = 0; column < grid->columns; column++) {
        int left = max_int(column - 1, 0), right = min_int(column + 1, grid->columns - 1);
        try_seed(grid, column, row, earlier[column]);
        try_seed(grid, column, row, earlier[left]);
        try_seed(grid, column, row, earlier[right]);
        try_seed(grid, column, row, current[left]);
    }
    for (int column = grid->columns - 2; column >= 0; column--)
        try_seed(grid, column, row, current[column + 1]);
}

static float *signed_distances(DistanceGrid *grid, const Water *water)
{
    for (int row = 0; row < grid->rows; row++)
        propagate_row(grid, row, row - 1);
    for (int row = grid->rows; row--;)
        propagate_row(grid, row, row + 1);
    float *shore = NEW_ARRAY(float, (size_t)water->columns *(size_t)water->rows), *value = shore;
    for (int row = 1; row <= water->rows; row++)
        for (size_t cell = cell_at(grid, 1, row); cell < cell_at(grid, 0, row + 1) - 1; cell++) {
            float distance =
                max_float(sqrtf(grid->distance_squared[cell]), FLT_EPSILON) * (float)water->cell_size;
            *value++ = grid->wet[cell] ? distance : -distance;
        }
    return shore;
}

static size_t count_wet(const DistanceGrid *grid)
{
    size_t count = 0;
    for (int row = 1; row < grid->rows - 1; row++)
        for (int column = 1; column < grid->columns - 1; column++)
            count += grid->wet[cell_at(grid, column, row)];
    return count;
}

static bool measure_contours(Water *water, const Contour *outline, const Contour *islands, Arena *arena)
{
    DistanceGrid grid = {.columns = water->columns + 2, .rows = water->rows + 2};
    size_t count = cell_at(&grid, 0, grid.rows);
    grid.wet = NEW_ARRAY(bool, count);
    for (size_t cell = 0; cell < count; cell++)
        grid.wet[cell] = true;
    if (outline) dry_cells(&grid, outline, false);
    dry_cells(&grid, islands, true);
    size_t wet = count_wet(&grid);
    if (wet > 0 && wet < (size_t)water->columns * (size_t)water->rows) {
        grid.distance_squared = NEW_ARRAY(float, count);
        grid.nearest = NEW_ARRAY(uint32_t, count);
        grid.seeds = memory_reserve(NULL, &grid.seed_capacity, 1, sizeof(Seed));
        if (outline) seed_contour(&grid, outline);
        seed_contour(&grid, islands);
        water->shore = arena_adopt(arena, signed_distances(&grid, water));
    }
    free(grid.wet);
    free(grid.distance_squared);
    free(grid.nearest);
    free(grid.seeds);
    return wet > 0;
}

bool outline_is_drawn(const Outline *outline)
{
    return outline->polygon.count || outline->circle[2] > 0 || outline->ellipse.width > 0 ||
           outline->mask.path || outline->corner_radius > 0;
}

static bool water_has_shore(const Water *water)
{
    return outline_is_drawn(&water->outline) || water->islands.count || water->bed.gaps;
}

bool scene_has_shore(const Scene *scene)
{
    for (int i = 0; i < scene->water.count; i++)
        if (water_has_shore(&scene->water.items[i])) return true;
    return false;
}

bool shore_measure(Water *water, Arena *arena)
{
    if (!water_has_shore(water)) return true;
    Contour outline = {0}, islands = {0};
    shore_contour_trace(&outline, water, &water->outline);
    for (int i = 0; i < water->islands.count; i++)
        shore_contour_trace(&islands, water, &water->islands.items[i]);
    if (water->bed.gaps) shore_contour_trace_gaps(&islands, water);
    bool any_water =
        measure_contours(water, outline_is_drawn(&water->outline) ? &outline : NULL, &islands, arena);
    free(outline.segments);
    free(islands.segments);
    return any_water;
}

/* Samples the field bilinearly. */
bool shore_admits(const Water *water, double x, double y)
{
    if (!water->shore) return true;
    double across = clamp_double((x - water->rect.x) / water->cell_size - 0.5, 0, water->columns - 1),
           down = clamp_double((y - water->rect.y) / water->cell_size - 0.5, 0, water->rows - 1);
    int left = (int)across, right = min_int(left + 1, water->columns - 1), top = (int)down;
    const float *upper = water->shore + (size_t)top * (size_t)water->columns,
                *lower = upper + (top + 1 < water->rows ? water->columns : 0);
    return mix_double(mix_double(upper[left], upper[right], across - left),
                      mix_double(lower[left], lower[right], across - left), down - top) >= 0;
}

static int cell_within(double offset, const Water *water, int count)
{
    return floor_within(offset / water->cell_size, 0, count - 1);
}

bool water_meets_rect(const Water *water, Rect rect)
{
    Rect bounds = water->rect;
    double left = rect.x - bounds.x, top = rect.y - bounds.y;
    if (left >= bounds.width || left + rect.width <= 0 || top >= bounds.height || top + rect.height <= 0)
        return false;
    if (!water->shore) return true;
    int last_column = cell_within(left + rect.width, water, water->columns),
        last_row = cell_within(top + rect.height, water, water->rows);
    for (int row = cell_within(top, water, water->rows); row <= last_row; row++)
        for (int column = cell_within(left, water, water->columns); column <= last_column; column++)
            if (water->shore[(size_t)row * (size_t)water->columns + (size_t)column] > 0) return true;
    return false;
}
