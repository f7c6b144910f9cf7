#include "sim/rigid_3d/shape/hold.h"

#include <stdlib.h>

enum { N = COLUMNS_A_SIDE };

static const double SHALLOWEST = 1e-4; /* a pond that counts */

/* A wall that is thinner than a column still has its top edge in one. */
static void raise_to_edge(double *crests, Vector extents, Vector from, Vector to)
{
    Vector run = vector_subtract(to, from);
    int steps = floor_within(2 * N * (fabs(run.x) / extents.x + fabs(run.y) / extents.y) + 1, 1, 4 * N);
    for (int step = 0; step <= steps; step++) {
        Vector point = vector_mix(from, to, (double)step / steps);
        int column = floor_within((point.y / extents.y + 0.5) * N, 0, N - 1) * N +
                     floor_within((point.x / extents.x + 0.5) * N, 0, N - 1);
        crests[column] = max_double(crests[column], point.z);
    }
}

static double value_at(const double *values, int i, int j)
{
    return i < 0 || j < 0 || i >= N || j >= N ? -INFINITY : values[j * N + i];
}

/* Floods every column, and lets each run off to its lowest neighbour until none can. */
static void drain(double *levels, const double *crests)
{
    for (int column = 0; column < COLUMN_COUNT; column++)
        levels[column] = isfinite(crests[column]) ? INFINITY : -INFINITY;
    for (int pass = 0, changes = 1; changes > 0; pass++) {
        changes = 0;
        for (int k = 0; k < COLUMN_COUNT; k++) {
            int column = pass % 2 ? COLUMN_COUNT - 1 - k : k, i = column % N, j = column / N;
            double outlet = min_double(min_double(value_at(levels, i - 1, j), value_at(levels, i + 1, j)),
                                       min_double(value_at(levels, i, j - 1), value_at(levels, i, j + 1)));
            double level = max_double(outlet, crests[column]);
            if (!(level < levels[column])) continue;
            levels[column] = level;
            changes++;
        }
    }
}

double *hold_find(RigidShape *shape, const Facets *facets, const double *tops)
{
    double *crests = memory_copy(tops, COLUMN_COUNT, sizeof *tops), *ponds = NEW_ARRAY(double, COLUMN_COUNT);
    for (const Facet *facet = facets->items; facet < facets->items + facets->count; facet++) {
        raise_to_edge(crests, shape->extents, facet->a, facet->b);
        raise_to_edge(crests, shape->extents, facet->b, facet->c);
        raise_to_edge(crests, shape->extents, facet->c, facet->a);
    }
    drain(ponds, crests);
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (!(ponds[column] > crests[column] + SHALLOWEST)) ponds[column] = -INFINITY;

    /* A pond reaches into the columns that hold its walls. */
    double *levels = memory_copy(ponds, COLUMN_COUNT, sizeof *ponds);
    int *banks = NEW_ARRAY(int, COLUMN_COUNT), count = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (isfinite(ponds[column])) continue;
        for (int k = 0; k < 9; k++)
            levels[column] =
                max_double(levels[column], value_at(ponds, column % N + k % 3 - 1, column / N + k / 3 - 1));
        if (isfinite(levels[column])) banks[count++] = column;
    }
    shape->rim_count = min_int(count, RIM_POINT_LIMIT);
    shape->rim_length = count * sqrt(shape->extents.x * shape->extents.y) / N;
    for (int i = 0; i < shape->rim_count; i++) {
        int column = banks[(2 * i + 1) * count / (2 * shape->rim_count)];
        shape->rim[i] = column_center(shape->extents, column);
        shape->rim[i].z = max_double(crests[column], levels[column]);
    }
    free(banks);
    free(ponds);
    free(crests);
    return levels;
}
