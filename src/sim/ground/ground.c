#include "sim/ground/ground.h"

#include <stdlib.h>

#include "base/math/maths.h"

Ground ground_create(const Scene *scene, WaterState *const *waters)
{
    Ground ground = {.tree = water_tree_create(waters, scene->water.count),
                     .is_3d = scene_is_3d(scene),
                     .deck_y = INFINITY,
                     .lone = scene->water.count == 1 ? scene->water.items : NULL,
                     .endless = NEW_ARRAY(int, scene->water.count)};
    for (int i = 0; ground.is_3d && i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        ground.deck_y = min_double(ground.deck_y, -(water->level + water->freeboard));
        bool walled = true;
        for (int side = 0; side < SIDE_COUNT; side++)
            walled = walled && water->edges[side] == EDGE_WALL;
        if (!walled) ground.endless[ground.endless_count++] = i;
    }
    return ground;
}

void ground_free(Ground *ground)
{
    water_tree_free(&ground->tree);
    free(ground->endless);
}

typedef struct {
    const Ground *ground;
    Vector position;
    double old_y;
    int preferred;
    bool covered; /* some water's rect is there, if only under its island */
    Support found;
} Search;

static VerticalLine line_through(Vector position)
{
    return (VerticalLine){position.x, position.z, -INFINITY, INFINITY};
}

static bool is_better(const Search *search, Support offer)
{
    Support found = search->found;
    if (found.water == NO_INDEX || offer.water == search->preferred) return true;
    if (found.water == search->preferred) return false;
    if (offer.y == found.y) return offer.water < found.water;
    bool both_beneath = min_double(offer.y, found.y) >= search->position.y;
    return both_beneath == (offer.y < found.y);
}

static void offer_basin(void *context, int water)
{
    Search *search = context;
    const Water *settings = ground_water(search->ground, water)->settings;
    search->covered = true;
    if (!water_spans(settings, search->position)) return;
    Support offer = {water, water_floor_y(settings, search->position)};
    if (is_better(search, offer)) search->found = offer;
}

Support ground_under(const Ground *ground, Vector position, int preferred)
{
    Search search = {ground, position, .preferred = preferred, .found = {NO_INDEX, ground->deck_y}};
    if (!ground->is_3d) return search.found;
    water_tree_visit(&ground->tree, line_through(position), offer_basin, &search);
    for (int i = 0, count = search.covered ? 0 : ground->endless_count; i < count; i++)
        offer_basin(&search, ground->endless[i]);
    if (search.found.water == NO_INDEX && ground->lone)
        search.found.y = min_double(search.found.y, water_floor_y(ground->lone, position));
    return search.found;
}

static void offer_first(void *context, int water)
{
    Search *search = context;
    if (search->found.water == NO_INDEX || water < search->found.water) search->found.water = water;
}

static void offer_catch(void *context, int water)
{
    const Search *search = context;
    if (water_catches(ground_water(search->ground, water), search->position, search->old_y))
        offer_first(context, water);
}

int ground_water_at(const Ground *ground, Vector position, double old_y, int only)
{
    if (only != NO_INDEX) {
        const WaterState *water = ground_water(ground, only);
        return water_covers(water->settings, position) && water_catches(water, position, old_y) ? only
                                                                                                : NO_INDEX;
    }
    Search search = {ground, position, old_y, .found.water = NO_INDEX};
    water_tree_visit(&ground->tree, (VerticalLine){position.x, position.z, old_y, position.y}, offer_catch,
                     &search);
    return search.found.water;
}

int ground_water_over(const Ground *ground, Vector position)
{
    Search search = {.found.water = NO_INDEX};
    water_tree_visit(&ground->tree, line_through(position), offer_first, &search);
    return search.found.water;
}
