/* Finds the water under a splash or a probe. */
#include <stdlib.h>

#include "scene/tables.h"

static bool spans(const Water *water, double x) { return rect_contains(water->rect, x, water->rect.y); }

static void report_miss(const Slot *item, double x, const Water *water)
{
    MEMBER_FAULT(item, "x", "%.15g misses the water; \"%s\" spans x from %.15g to %.15g", x, water->name,
                 water->rect.x, water->rect.x + water->rect.width);
}

/* Of the waters that start at or before `left`, the two that reach farthest to the right. */
struct Reach {
    double left;
    const Water *farthest, *runner_up;
};

static double right_edge(const Water *water) { return water ? water->rect.x + water->rect.width : -INFINITY; }

static int compare_reaches(const void *first, const void *second)
{
    const Reach *a = first, *b = second;
    if (a->left != b->left) return a->left < b->left ? -1 : 1;
    return (a->farthest > b->farthest) - (a->farthest < b->farthest);
}

static const Reach *list_reaches(Reader *reader)
{
    int count = reader->scene->water.count;
    const Water *waters = reader->scene->water.items;
    Reach *reaches = ARENA_ARRAY(&reader->scratch, Reach, count);
    for (int i = 0; i < count; i++)
        reaches[i] = (Reach){waters[i].rect.x, &waters[i], NULL};
    qsort(reaches, (size_t)count, sizeof *reaches, compare_reaches);
    for (int i = 1; i < count; i++) {
        const Water *own = reaches[i].farthest, *first = reaches[i - 1].farthest,
                    *second = reaches[i - 1].runner_up;
        if (right_edge(own) > right_edge(first))
            reaches[i].runner_up = first;
        else
            reaches[i] = (Reach){reaches[i].left, first, right_edge(own) > right_edge(second) ? own : second};
    }
    return reaches;
}

static Reach reach_at(Reader *reader, double x)
{
    if (!reader->reaches) reader->reaches = list_reaches(reader);
    int low = 0, high = reader->scene->water.count - 1;
    while (low < high) {
        int middle = high - (high - low) / 2;
        if (reader->reaches[middle].left <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return reader->reaches[low];
}

/* Waters that only touch do not overlap: their shared edge belongs to the one on the right. */
static const Water *water_under(const Slot *item, double x)
{
    Reach reach = reach_at(item->reader, x);
    double rival_edge = right_edge(reach.runner_up);
    if (!spans(reach.farthest, x))
        report_miss(item, x, reach.farthest);
    else if (reach.runner_up && (rival_edge > x || rival_edge == right_edge(reach.farthest)))
        slot_fault(item, "\"%s\" and \"%s\" both lie at x = %.15g; add \"water\" to name one",
                   reach.farthest->name, reach.runner_up->name, x);
    else
        return reach.farthest;
    return NULL;
}

void water_locate(const Slot *item, double x, Reference *water)
{
    const Scene *scene = item->reader->scene;
    const Slot *root = item->parent->parent;
    if (item->reader->water_unknown || !member_is_given(item, "x") || !member_is_sound(item, "x") ||
        !member_is_sound(item, "water"))
        return;
    if (scene->water.count == 0) {
        if (member_is_sound(root, "water"))
            slot_fault(item, "the scene has no water; add \"water\": [{\"model\": \"springs\"}]");
    } else if (water->name) {
        if (!spans(&scene->water.items[water->index], x))
            report_miss(item, x, &scene->water.items[water->index]);
    } else {
        const Water *found = water_under(item, x);
        if (found) *water = (Reference){found->name, (int)(found - scene->water.items)};
    }
}
