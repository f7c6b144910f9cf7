#include "sim/rigid_3d/shape/parcels.h"

#include <stdlib.h>

#include "sim/rigid_3d/shape/hold.h"

enum { N = PARCELS_A_SIDE, CELLS = N * N * N, HALF = N / 2, BLOCKS = CELLS / 8 };

/* Stations are about as long as the hull's middle side, which for a boat is its beam. */
static int station_of(Vector extents, Vector center)
{
    double middle = extents.x + extents.y + extents.z - vector_least(extents) - vector_greatest(extents);
    int station = 0;
    for (int axis = 0; axis < 3; axis++) {
        double length = vector_component(extents, axis);
        int count = length < 1.5 * middle ? 1 : length < 2.5 * middle ? 2 : 4;
        station = station * count +
                  floor_within((vector_component(center, axis) / length + 0.5) * count, 0, count - 1);
    }
    return station;
}

static Parcel parcel_of(const RigidShape *shape, const Moments *moments, double scale, bool in_hold)
{
    Vector center = moments_centroid(moments);
    return (Parcel){center, moments_box_sides(moments), moments->volume * scale,
                    station_of(shape->extents, center), .in_hold = in_hold};
}

static void add_block(RigidShape *shape, const Moments *cells, int block, double scale, bool in_hold)
{
    Parcel *whole = &shape->parcels.items[shape->parcels.count];
    Moments sum = {0};
    int parts = 0;
    for (int k = 0; k < 8; k++) {
        const Moments *cell =
            &cells[((block / HALF / HALF * 2 + k / 4) * N + block / HALF % HALF * 2 + k / 2 % 2) * N +
                   block % HALF * 2 + k % 2];
        if (!(cell->volume > 0)) continue;
        whole[++parts] = parcel_of(shape, cell, scale, in_hold);
        moments_add_box(&sum, whole[parts].center, whole[parts].sides, cell->volume);
    }
    if (parts == 0) return;
    *whole = parcel_of(shape, &sum, scale, in_hold);
    whole->parts = parts;
    for (int k = 1; k <= parts; k++) {
        Vector offset = vector_subtract(whole[k].center, whole->center);
        Vector reach = vector_add_scaled(vector_abs(offset), whole[k].sides, 0.5);
        whole->reach = (Vector){max_double(whole->reach.x, reach.x), max_double(whole->reach.y, reach.y),
                                max_double(whole->reach.z, reach.z)};
    }
    shape->parcels.count += 1 + parts;
}

static void add_cells(RigidShape *shape, const Moments *cells, double scale, bool in_hold)
{
    for (int block = 0; block < BLOCKS; block++)
        add_block(shape, cells, block, scale, in_hold);
}

void parcels_of_box(RigidShape *shape, double volume, Arena *arena)
{
    Moments *cells = NEW_ARRAY(Moments, CELLS);
    Vector sides = vector_scale(shape->extents, 1.0 / N);
    double middle = (N - 1) / 2.0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                moments_add_box(&cells[(i * N + j) * N + k],
                                vector_multiply((Vector){i - middle, j - middle, k - middle}, sides), sides,
                                volume / CELLS);
    shape->parcels.items = ARENA_ARRAY(arena, Parcel, CELLS + BLOCKS);
    add_cells(shape, cells, 1, false);
    free(cells);
}

/* The volume is measured along upright columns. */
typedef struct {
    Vector extents;
    Moments solid[CELLS], sealed[CELLS], hold[CELLS];
} Survey;

static void add_stretch(Moments *moments, Vector extents, int column, double low, double high, int times)
{
    Vector center = column_center(extents, column),
           sides = {extents.x / COLUMNS_A_SIDE, extents.y / COLUMNS_A_SIDE, high - low};
    center.z = (low + high) / 2;
    if (high > low) moments_add_box(moments, center, sides, times * sides.x * sides.y * sides.z);
}

static void add_to_cells(Moments *cells, Vector extents, int column, double low, double high)
{
    int i = column % COLUMNS_A_SIDE * N / COLUMNS_A_SIDE, j = column / COLUMNS_A_SIDE * N / COLUMNS_A_SIDE;
    for (int k = 0; k < N; k++)
        add_stretch(&cells[(i * N + j) * N + k], extents, column,
                    max_double(low, extents.z * ((double)k / N - 0.5)),
                    min_double(high, extents.z * ((k + 1.0) / N - 0.5)), 1);
}

/* Whether the mesh lies on every side of a point that has it above and below, as in a cabin or a float. */
static bool is_enclosed(const Facets *facets, Vector point)
{
    static const Vector WAYS[] = {{1, 0, 0}, {0, 1, 0}, {0.6, 0.8, 0}, {0.8, -0.6, 0}};
    FacetCrossing crossings[FACET_CROSSING_LIMIT];
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        int count = facets_cross(facets, point, WAYS[i], 2, crossings);
        if (count == 0 || crossings[0].distance > 0 || crossings[count - 1].distance < 0) return false;
    }
    return true;
}

/* Whether each cell's gaps are enclosed is found once, at the first of them: 0 until then, and 1 or -1. */
static bool gap_is_enclosed(signed char *known, const Facets *facets, Vector extents, int column, double z)
{
    Vector point = column_center(extents, column);
    point.z = z;
    int cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell * N +
               floor_within((vector_component(point, axis) / vector_component(extents, axis) + 0.5) * N, 0,
                            N - 1);
    if (!known[cell]) known[cell] = is_enclosed(facets, point) ? 1 : -1;
    return known[cell] > 0;
}

/* `tops` gets each column's highest z, or -INFINITY. */
static void survey_columns(Survey *survey, const Facets *facets, Moments *moments, double *tops)
{
    signed char enclosed[CELLS] = {0};
    for (int column = 0; column < COLUMN_COUNT; column++) {
        FacetCrossing crossings[FACET_CROSSING_LIMIT];
        int count =
                facets_cross(facets, column_center(survey->extents, column), (Vector){0, 0, 1}, 1, crossings),
            winding = 0;
        tops[column] = count ? crossings[count - 1].distance : -INFINITY;
        for (int i = 0; i + 1 < count; i++) {
            double low = crossings[i].distance, high = crossings[i + 1].distance;
            winding += crossings[i].winding;
            if (winding > 1) add_stretch(moments, survey->extents, column, low, high, 1 - winding);
            if (winding > 0)
                add_to_cells(survey->solid, survey->extents, column, low, high);
            else if (gap_is_enclosed(enclosed, facets, survey->extents, column, (low + high) / 2))
                add_to_cells(survey->sealed, survey->extents, column, low, high);
        }
    }
}

static double cells_volume(const Moments *cells)
{
    double volume = 0;
    for (int i = 0; i < CELLS; i++)
        volume += cells[i].volume;
    return volume;
}

void parcels_of_facets(RigidShape *shape, const Facets *facets, Moments *moments, Arena *arena)
{
    Survey *survey = NEW(Survey);
    survey->extents = shape->extents;
    double *tops = NEW_ARRAY(double, COLUMN_COUNT);
    Moments once = *moments;
    survey_columns(survey, facets, &once, tops);
    /* Columns may hit thin overlapping walls more than their share. */
    if (once.volume > 0 && vector_least(moments_about_centroid(once).squares) > 0) *moments = once;
    double *levels = hold_find(shape, facets, tops);
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (isfinite(tops[column]))
            add_to_cells(survey->hold, shape->extents, column, tops[column], levels[column]);

    double measured = cells_volume(survey->solid);
    if (measured > 0) {
        shape->parcels.items = ARENA_ARRAY(arena, Parcel, 3 * (CELLS + BLOCKS));
        /* A thin wall that the columns miss is measured as hold, and one that they hit takes some of that. */
        double missed = moments->volume - measured, hold = cells_volume(survey->hold);
        double walls = missed > 0 && missed < hold ? missed : 0,
               regained = missed < 0 && -missed < hold ? -missed : 0;
        add_cells(shape, survey->solid, (moments->volume - walls) / measured, false);
        add_cells(shape, survey->sealed, 1, false);
        add_cells(shape, survey->hold, regained > 0 ? 1 + regained / hold : 1, true);
        shape->hold_volume = hold + regained;
        shape->floodable = walls > 0 ? 1 - walls / hold : 1;
    } else {
        parcels_of_box(shape, moments->volume, arena);
    }
    free(levels);
    free(tops);
    free(survey);
}
