#include "water/liquid/solids/still.h"

#include "water/liquid/solids/cut_cell.h"
#include "water/liquid/solids/sweep.h"

static float wall_distance(const Liquid *liquid, float x, float y)
{
    const float *edge = liquid->edge;
    const float inside[SIDE_COUNT] = {x - edge[SIDE_LEFT], edge[SIDE_RIGHT] - x, y - edge[SIDE_TOP],
                                      edge[SIDE_BOTTOM] - y};
    float distance = STILL_REACH;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (liquid_has_wall(liquid, (Side)side)) distance = min_float(distance, inside[side]);
    return distance;
}

static void sample_walls(Liquid *liquid)
{
    int stride = still_stride(liquid), rows = 2 * liquid->rows + 2;
    liquid->still_distance = ARENA_ARRAY(&liquid->arena, float, stride *rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < stride; column++)
            liquid->still_distance[row * stride + column] =
                wall_distance(liquid, (float)column / 2, (float)row / 2);
}

/* A sample far from the solid's edge answers for those after it too. */
static void sample_solid(Liquid *liquid, const Collider *collider)
{
    Rect bounds = collider_bounds(collider);
    Vector low = liquid_to_grid(liquid, (Vector){bounds.x, bounds.y, 0}),
           high = liquid_to_grid(liquid, (Vector){bounds.x + bounds.width, bounds.y + bounds.height, 0});
    int stride = still_stride(liquid), rows = 2 * liquid->rows + 2;
    int left = floor_within(2 * (low.x - STILL_REACH), 0, stride),
        right = floor_within(2 * (high.x + STILL_REACH) + 1, 0, stride);
    int top = floor_within(2 * (low.y - STILL_REACH), 0, rows),
        bottom = floor_within(2 * (high.y + STILL_REACH) + 1, 0, rows);
    if (left == right || top == bottom) return;
    if (!liquid->still_distance) sample_walls(liquid);
    for (int row = top; row < bottom; row++) {
        float *samples = liquid->still_distance + (ptrdiff_t)row * stride;
        for (int column = left; column < right;) {
            double distance =
                collider_distance(collider, liquid_to_world(liquid, column / 2.0, row / 2.0), NULL) /
                liquid->cell_size;
            float held = (float)clamp_double(distance, -STILL_REACH, STILL_REACH);
            for (int end = column + floor_within(2 * (fabs(distance) - STILL_REACH), 1, right - column);
                 column < end; column++)
                samples[column] = min_float(samples[column], held);
        }
    }
}

static float sample_at(const Liquid *liquid, int column, int row)
{
    return liquid->still_distance ? liquid->still_distance[row * still_stride(liquid) + column]
                                  : wall_distance(liquid, (float)column / 2, (float)row / 2);
}

static void close_cell(Liquid *liquid, int column, int row)
{
    float center = sample_at(liquid, 2 * column + 1, 2 * row + 1);
    if (center > CUT_REACH) return;
    CellCut cut = SOLID_CELL;
    if (center >= -CUT_REACH) {
        CellDistances distances;
        for (int j = 0; j < 3; j++)
            for (int i = 0; i < 3; i++)
                distances.at[j][i] = sample_at(liquid, 2 * column + i, 2 * row + j);
        cut = cut_cell(&distances);
    }
    const Openings *openings = &liquid->openings;
    int cell = row * liquid->stride + column;
    openings->solid[cell] = cut.solid;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int axis = side_axis(side), face = cell + side_offset(side, liquid->stride);
        openings->open[axis][face] = min_float(openings->open[axis][face], 1 - cut.cover[side]);
        if (cut.flush[side]) openings->flush[axis][face] = 1;
    }
}

void still_solids_build(Liquid *liquid, const NearColliders *colliders)
{
    for (int i = 0; i < colliders->count; i++) {
        const Collider *collider = near_collider(colliders, i);
        if (collider->still) sample_solid(liquid, collider);
    }
    for (int cell = 0; cell < liquid->size; cell++)
        liquid->openings.open[0][cell] = liquid->openings.open[1][cell] = 1;
    for (int row = 0; row < liquid->rows; row++)
        for (int column = 0; column < liquid->columns; column++)
            close_cell(liquid, column, row);
    for (int row = LIQUID_PAD; row < liquid->rows - LIQUID_PAD; row++)
        for (int column = LIQUID_PAD; column < liquid->columns - LIQUID_PAD; column++)
            liquid->room += liquid->openings.solid[row * liquid->stride + column] < 0.5f;
}

static double interpolate(const void *context, Vector point, Vector *normal)
{
    const Liquid *liquid = context;
    double x = 2 * clamp_double(point.x, 0, liquid->columns), y = 2 * clamp_double(point.y, 0, liquid->rows);
    int column = (int)x, row = (int)y, stride = still_stride(liquid);
    const float *upper = liquid->still_distance + (ptrdiff_t)row * stride + column, *lower = upper + stride;
    x -= column, y -= row;
    double above = mix_double(upper[0], upper[1], x), below = mix_double(lower[0], lower[1], x);
    double distance = mix_double(above, below, y);
    *normal = (Vector){mix_double(upper[1] - upper[0], lower[1] - lower[0], y), below - above, 0};
    if (distance < SOLID_MARGIN) *normal = vector_normalize(*normal); /* no other is used */
    return distance;
}

double still_distance_at(const Liquid *liquid, double x, double y)
{
    Vector normal;
    return liquid->still_distance ? interpolate(liquid, (Vector){x, y, 0}, &normal)
                                  : wall_distance(liquid, (float)x, (float)y);
}

void still_solids_stop(const Liquid *liquid, int index, float clearance)
{
    Vector from = {liquid->particles.x[index], liquid->particles.y[index], 0}, struck = {0};
    Vector to = {liquid->spare.x[index], liquid->spare.y[index], 0};
    if (to.y < GRID_TOP) return;
    to = sweep(interpolate, liquid, from, to, clearance, &struck);
    liquid->spare.x[index] = (float)to.x;
    liquid->spare.y[index] = (float)to.y;
    sweep_stop(&liquid->particles, index, struck, (Vector){0});
}
