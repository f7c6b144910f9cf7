#include "render/objects/bvh.h"

#include <stdlib.h>

/* Below SPATIAL_DEPTH items are split by their number, which keeps a tree within BVH_MAX_DEPTH. */
enum { BINS = 16, SPATIAL_DEPTH = 32, ITEMS_WORTH_A_TASK = 1 << 14 };

typedef struct {
    Aabb box;
    uint32_t index;
} Item;

/* While it is built, a subtree of n items has 2n - 1 nodes to itself, so no task waits for another. */
typedef struct {
    BvhNode *nodes;
    Item *items;
    size_t leaf_size;
    ThreadPool *pool;
    size_t root, first, count;
    int depth;
    size_t used; /* nodes, once built */
} Subtree;

static float twice_center(const Item *item, int axis) { return item->box.low[axis] + item->box.high[axis]; }

static float half_area(const Aabb *box)
{
    float x = box->high[0] - box->low[0], y = box->high[1] - box->low[1], z = box->high[2] - box->low[2];
    return x * y + y * z + z * x;
}

typedef struct {
    int axis;
    float low, scale;
} Binning;

static int bin_of(Binning binning, const Item *item)
{
    float at = (twice_center(item, binning.axis) - binning.low) * binning.scale;
    return at > 0 ? (int)min_float(at, BINS - 1) : 0;
}

/* Along the widest spread of the centres. */
static Binning binning_of(const Item *items, size_t count)
{
    Aabb centers = EMPTY_AABB;
    for (const Item *item = items; item < items + count; item++) {
        float center[] = {twice_center(item, 0), twice_center(item, 1), twice_center(item, 2)};
        aabb_include(&centers, center, center);
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (centers.high[other] - centers.low[other] > centers.high[axis] - centers.low[axis]) axis = other;
    return (Binning){axis, centers.low[axis],
                     (float)BINS / (centers.high[axis] - centers.low[axis] + 1e-30f)};
}

/* The first bin of the second child, by the surface area heuristic (Wald, "On fast Construction of SAH-based
 * Bounding Volume Hierarchies", 2007). */
static int cheapest_split(const Item *items, size_t count, Binning binning)
{
    Aabb boxes[BINS], below = EMPTY_AABB, above = EMPTY_AABB;
    size_t counts[BINS] = {0}, seen = 0;
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = EMPTY_AABB;
    for (const Item *item = items; item < items + count; item++) {
        int bin = bin_of(binning, item);
        aabb_include(&boxes[bin], item->box.low, item->box.high);
        counts[bin]++;
    }
    float cost_above[BINS], least = INFINITY;
    for (int bin = BINS - 1; bin > 0; bin--) {
        aabb_include(&above, boxes[bin].low, boxes[bin].high);
        seen += counts[bin];
        cost_above[bin] = seen ? half_area(&above) * (float)seen : INFINITY;
    }
    int best = 0;
    seen = 0;
    for (int bin = 1; bin < BINS; bin++) {
        aabb_include(&below, boxes[bin - 1].low, boxes[bin - 1].high);
        seen += counts[bin - 1];
        float cost = half_area(&below) * (float)seen + cost_above[bin];
        if (!(cost < least)) continue;
        least = cost;
        best = bin;
    }
    return best;
}

/* Returns how many items come first. */
static size_t partition(Item *items, size_t count, Binning binning)
{
    int split = cheapest_split(items, count, binning);
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        if (bin_of(binning, &items[i]) >= split) continue;
        Item moved = items[i];
        items[i] = items[before];
        items[before++] = moved;
    }
    return before == 0 || before == count ? count / 2 : before;
}

static void subtree_build(void *subtrees, size_t which)
{
    Subtree *tree = (Subtree *)subtrees + which;
    Item *items = tree->items + tree->first;
    BvhNode *node = &tree->nodes[tree->root];
    if (tree->count <= tree->leaf_size) {
        *node = (BvhNode){EMPTY_AABB, (uint32_t)tree->first, (uint16_t)tree->count, 0};
        for (size_t i = 0; i < tree->count; i++)
            aabb_include(&node->box, items[i].box.low, items[i].box.high);
        tree->used = 1;
        return;
    }
    Binning binning = binning_of(items, tree->count);
    size_t before = tree->depth < SPATIAL_DEPTH ? partition(items, tree->count, binning) : tree->count / 2;
    Subtree children[] = {*tree, *tree};
    children[0].root++;
    children[0].count = before;
    children[1].root += 2 * before;
    children[1].first += before;
    children[1].count -= before;
    children[0].depth = children[1].depth = tree->depth + 1;
    if (tree->count >= ITEMS_WORTH_A_TASK) {
        thread_pool_run(tree->pool, 2, subtree_build, children);
    } else {
        subtree_build(children, 0);
        subtree_build(children, 1);
    }
    const BvhNode *second = &tree->nodes[children[1].root];
    *node = (BvhNode){node[1].box, (uint32_t)children[1].root, 0, (uint16_t)binning.axis};
    aabb_include(&node->box, second->box.low, second->box.high);
    tree->used = 1 + children[0].used + children[1].used;
}

/* Copies a subtree without its gaps, and returns the index after it. */
static uint32_t pack(const BvhNode *nodes, uint32_t from, BvhNode *packed, uint32_t to)
{
    packed[to] = nodes[from];
    if (nodes[from].count) return to + 1;
    packed[to].index = pack(nodes, from + 1, packed, to + 1);
    return pack(nodes, nodes[from].index, packed, packed[to].index);
}

Bvh bvh_create(const Aabb *boxes, size_t count, size_t leaf_size, ThreadPool *pool, Arena *arena)
{
    if (count == 0) return (Bvh){0};
    Subtree tree = {.nodes = NEW_ARRAY(BvhNode, 2 * count - 1),
                    .items = NEW_ARRAY(Item, count),
                    .leaf_size = leaf_size,
                    .pool = pool,
                    .count = count};
    for (size_t i = 0; i < count; i++)
        tree.items[i] = (Item){boxes[i], (uint32_t)i};
    subtree_build(&tree, 0);
    BvhNode *nodes = ARENA_ARRAY(arena, BvhNode, tree.used);
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    pack(tree.nodes, 0, nodes, 0);
    for (size_t i = 0; i < count; i++)
        order[i] = tree.items[i].index;
    free(tree.nodes);
    free(tree.items);
    return (Bvh){nodes, order};
}

static bool subtree_touches(const BvhNode *nodes, uint32_t root, const Aabb *box)
{
    const BvhNode *node = &nodes[root];
    for (int axis = 0; axis < 3; axis++)
        if (node->box.low[axis] > box->high[axis] || node->box.high[axis] < box->low[axis]) return false;
    return node->count || subtree_touches(nodes, root + 1, box) || subtree_touches(nodes, node->index, box);
}

bool bvh_touches(const Bvh *bvh, const Aabb *box)
{
    return bvh->nodes && subtree_touches(bvh->nodes, 0, box);
}
