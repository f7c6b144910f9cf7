/* A bounding volume hierarchy over rects. Any number of threads may search it at once. */
#pragma once

#include "base/math/geometry.h"
#include "base/memory.h"

typedef struct BoxTreeNode BoxTreeNode;

typedef struct {
    const BoxTreeNode *nodes;
    int count; /* of items */
} BoxTree;

/* An item is an index into `boxes`, which need not outlive the call. */
BoxTree box_tree_create(const Rect *boxes, int count, Arena *arena);
/* Of all the items; zero if there are none. */
Rect box_tree_bounds(const BoxTree *tree);

/* Calls `visit` with each item whose box meets or touches `box`, in an order that only the tree sets. */
void box_tree_visit(const BoxTree *tree, Rect box, void (*visit)(void *context, int item), void *context);
/* The same items one at a time, and then -1. `*cursor` starts at 0. */
int box_tree_next(const BoxTree *tree, Rect box, int *cursor);
/* The item for which `square_distance` is least, or -1 if none is under `reach` squared. An item is never
 * nearer than its box. */
int box_tree_nearest(const BoxTree *tree, Vector point, double reach,
                     double (*square_distance)(const void *context, int item, Vector point),
                     const void *context);
