#include "sim/liquid_set.h"

#include <stdlib.h>

LiquidSet liquid_set_create(WaterState *const *waters, int count)
{
    LiquidSet set = {0};
    set.items = ARENA_ARRAY(&set.arena, LiquidEntry, count);
    Rect *boxes = ARENA_ARRAY(&set.arena, Rect, count);
    for (int i = 0; i < count; i++) {
        if (!waters[i]->solver->liquid) continue;
        boxes[set.count] = waters[i]->solver->liquid->bounds(waters[i]);
        set.items[set.count++] = (LiquidEntry){.water = waters[i], .index = i};
    }
    set.tree = box_tree_create(boxes, set.count, &set.arena);
    return set;
}

void liquid_set_free(LiquidSet *set)
{
    for (int i = 0; i < set->count; i++)
        free(set->items[i].near.indices);
    arena_free(&set->arena);
}

static void entry_add(LiquidEntry *entry, int collider)
{
    NearColliders *near = &entry->near;
    near->indices = memory_reserve(near->indices, &entry->capacity, (size_t)near->count + 1, sizeof(int));
    near->indices[near->count++] = collider;
}

void liquid_set_find_near(LiquidSet *set, Colliders colliders, bool with_still, double seconds)
{
    for (int i = 0; i < set->count; i++)
        set->items[i].near = (NearColliders){colliders.items, set->items[i].near.indices, 0};
    for (int i = 0; set->count > 0 && i < colliders.count; i++) {
        const Collider *collider = &colliders.items[i];
        if (collider->still && !with_still) continue;
        Rect box = rect_expand(collider_bounds(collider), vector_length(collider->velocity) * seconds);
        for (int cursor = 0, k; (k = box_tree_next(&set->tree, box, &cursor)) >= 0;)
            if (collider->water == NO_INDEX || collider->water == set->items[k].index)
                entry_add(&set->items[k], i);
    }
}
