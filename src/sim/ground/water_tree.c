#include "sim/ground/water_tree.h"

#include <stdlib.h>

#include "base/math/maths.h"

/* In depth-first order: a branch is followed by its first child. */
struct WaterTreeNode {
    Vector low, high;
    int water; /* NO_INDEX in a branch */
    int next;  /* the first node that is not under this one */
};

typedef struct {
    double key;
    Rect rect;
    int water;
} Leaf;

static int compare_leaves(const void *first, const void *second)
{
    const Leaf *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return a->water - b->water;
}

/* Sorts them along the axis over which they are spread the most. */
static void leaves_sort(Leaf *leaves, int count)
{
    Vector low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
    for (const Leaf *leaf = leaves; leaf < leaves + count; leaf++) {
        low = (Vector){min_double(low.x, leaf->rect.x), min_double(low.y, leaf->rect.y), 0};
        high = (Vector){max_double(high.x, leaf->rect.x), max_double(high.y, leaf->rect.y), 0};
    }
    for (Leaf *leaf = leaves; leaf < leaves + count; leaf++)
        leaf->key = high.x - low.x >= high.y - low.y ? leaf->rect.x : leaf->rect.y;
    qsort(leaves, (size_t)count, sizeof *leaves, compare_leaves);
}

/* A median split. */
static void subtree_build(WaterTreeNode *nodes, int root, Leaf *leaves, int count)
{
    nodes[root] =
        (WaterTreeNode){.water = count == 1 ? leaves->water : NO_INDEX, .next = root + 2 * count - 1};
    if (count == 1) return;
    leaves_sort(leaves, count);
    int half = count / 2;
    subtree_build(nodes, root + 1, leaves, half);
    subtree_build(nodes, root + 2 * half, leaves + half, count - half);
}

WaterTree water_tree_create(WaterState *const *waters, int count)
{
    WaterTree tree = {waters, count, NEW_ARRAY(WaterTreeNode, 2 * count)};
    Leaf *leaves = NEW_ARRAY(Leaf, count);
    for (int i = 0; i < count; i++)
        leaves[i] = (Leaf){.rect = waters[i]->settings->rect, .water = i};
    if (count > 0) subtree_build(tree.nodes, 0, leaves, count);
    free(leaves);
    water_tree_refit(&tree);
    return tree;
}

void water_tree_free(WaterTree *tree) { free(tree->nodes); }

/* Height fields lie side by side and spring rows one above another, so each has one axis with no bounds. */
static void leaf_fit(WaterTreeNode *node, const WaterState *water)
{
    Rect rect = water->settings->rect;
    bool is_3d = water_is_height_field(water->settings);
    double right = rect.x + rect.width, bottom = rect.y + rect.height;
    node->low =
        is_3d ? (Vector){rect.x, -INFINITY, rect.y} : (Vector){rect.x, rect.y - water->peak, -INFINITY};
    node->high = is_3d ? (Vector){right, INFINITY, bottom} : (Vector){right, bottom, INFINITY};
}

void water_tree_refit(WaterTree *tree)
{
    for (int i = 2 * tree->count - 2; i >= 0; i--) {
        WaterTreeNode *node = &tree->nodes[i];
        if (node->water != NO_INDEX) {
            leaf_fit(node, tree->waters[node->water]);
            continue;
        }
        const WaterTreeNode *a = node + 1, *b = &tree->nodes[a->next];
        node->low = (Vector){min_double(a->low.x, b->low.x), min_double(a->low.y, b->low.y),
                             min_double(a->low.z, b->low.z)};
        node->high = (Vector){max_double(a->high.x, b->high.x), max_double(a->high.y, b->high.y),
                              max_double(a->high.z, b->high.z)};
    }
}

void water_tree_visit(const WaterTree *tree, VerticalLine line, void (*visit)(void *context, int water),
                      void *context)
{
    for (int i = 0; i < 2 * tree->count - 1;) {
        const WaterTreeNode *node = &tree->nodes[i];
        bool meets = line.x >= node->low.x && line.x <= node->high.x && line.z >= node->low.z &&
                     line.z <= node->high.z && line.bottom >= node->low.y && line.top <= node->high.y;
        if (meets && node->water != NO_INDEX) visit(context, node->water);
        i = meets ? i + 1 : node->next;
    }
}
