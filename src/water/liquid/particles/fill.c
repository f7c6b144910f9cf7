/* The fill is measured on sites half a cell square. Each unbroken run of sites in a column then gets its own
 * volume in particles, evenly spaced. So a fill of any shape has the right volume and a level top. */
#include "water/liquid/particles/fill.h"

#include "scene/shapes/region_shape.h"
#include "water/liquid/solids/still.h"

#define SITE 0.5

typedef struct {
    Liquid *liquid;
    const NearColliders *colliders;
    BoxTree tree;           /* of those */
    const Region **regions; /* those that the column may meet */
    int region_count;
    double x, *shares; /* of the column's middle; of each of its sites that is filled */
    double owed;       /* what rounding has left over, in particles */
} Column;

static double share_within(double distance) { return clamp_double(0.5 + distance / SITE, 0, 1); }

/* The signed distance in cells to the nearest wall, solid or body. It is exact only within a cell of one. */
static double solids_distance_at(const Column *column, double x, double y)
{
    const Liquid *liquid = column->liquid;
    Vector point = liquid_to_world(liquid, x, y);
    Rect around = rect_expand((Rect){point.x, point.y, 0, 0}, liquid->cell_size);
    double distance = still_distance_at(liquid, x, y);
    for (int cursor = 0, i; (i = box_tree_next(&column->tree, around, &cursor)) >= 0;) {
        const Collider *collider = near_collider(column->colliders, i);
        if (!collider->still) distance = min_double(distance, liquid_distance_to(liquid, collider, x, y));
    }
    return distance;
}

/* Of a site round the point. Regions add, so that two which abut leave no seam. */
static double filled_share(const Column *column, double x, double y)
{
    const Liquid *liquid = column->liquid;
    Vector point = liquid_to_world(liquid, x, y);
    double share = 0;
    for (int i = 0; i < column->region_count && share < 1; i++)
        if (rect_contains(rect_expand(column->regions[i]->bounds, liquid->cell_size), point.x, point.y))
            share += share_within(-region_distance(column->regions[i], point, NULL) / liquid->cell_size);
    share = min_double(share, share_within(y - liquid->edge[SIDE_TOP]));
    if (share < 1e-4) return 0;
    return min_double(share, share_within(solids_distance_at(column, x, y)));
}

/* `depth` runs from 0 to 1 down what is filled of the site. */
static void add_particle(const Column *column, int site, double depth)
{
    double x = column->x, y = (site + 0.5) * SITE, empty = 1 - column->shares[site], step = SITE / 2;
    Vector inward = {0};
    if (empty > 1e-4)
        inward = vector_normalize(
            (Vector){filled_share(column, x + step, y) - filled_share(column, x - step, y),
                     filled_share(column, x, y + step) - filled_share(column, x, y - step), 0});
    x += inward.x * empty * step;
    y += inward.y * empty * step + (depth - 0.5) * SITE * (1 - empty * fabs(inward.y));
    if (empty <= 1e-4 || solids_distance_at(column, x, y) > 0)
        liquid_add_particle(column->liquid, (float)x, (float)y, 0, 0);
}

static void fill_run(Column *column, int site, int end)
{
    double volume = 0, above = 0;
    for (int i = site; i < end; i++)
        volume += column->shares[i];
    int count = (int)round_count(volume + column->owed);
    column->owed += volume - count;
    for (int i = 0; i < count; i++) {
        double place = (i + 0.5) * volume / count;
        while (site + 1 < end && above + column->shares[site] < place)
            above += column->shares[site++];
        add_particle(column, site, (place - above) / column->shares[site]);
    }
}

static void fill_column(Column *column)
{
    const Liquid *liquid = column->liquid;
    const Water *water = liquid->water.settings;
    double x = liquid_to_world(liquid, column->x, 0).x;
    column->region_count = 0;
    for (const Region *region = water->fill.items; region < water->fill.items + water->fill.count; region++)
        if (fabs(x - region->bounds.x - region->bounds.width / 2) <
            region->bounds.width / 2 + liquid->cell_size)
            column->regions[column->region_count++] = region;
    int end = 2 * (liquid->rows - LIQUID_PAD);
    for (int site = 2 * LIQUID_PAD, first = site; site <= end && column->region_count; site++) {
        column->shares[site] = site < end ? filled_share(column, column->x, (site + 0.5) * SITE) : 0;
        if (column->shares[site] > 0) continue;
        if (site > first) fill_run(column, first, site);
        first = site + 1;
    }
}

void liquid_fill_regions(Liquid *liquid, const NearColliders *colliders)
{
    int regions = liquid->water.settings->fill.count;
    if (regions == 0) return;
    Arena arena = {0};
    Rect *boxes = ARENA_ARRAY(&arena, Rect, colliders->count);
    for (int i = 0; i < colliders->count; i++)
        boxes[i] = collider_bounds(near_collider(colliders, i));
    Column column = {liquid, colliders, box_tree_create(boxes, colliders->count, &arena),
                     .regions = ARENA_ARRAY(&arena, const Region *, regions),
                     .shares = ARENA_ARRAY(&arena, double, 2 * liquid->rows)};
    for (int site = 2 * LIQUID_PAD; site < 2 * (liquid->columns - LIQUID_PAD); site++) {
        column.x = (site + 0.5) * SITE;
        fill_column(&column);
    }
    arena_free(&arena);
}
