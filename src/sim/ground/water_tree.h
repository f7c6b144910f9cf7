/* A bounding volume hierarchy over the waters, so that finding those at a point takes logarithmic time.
 * Positions are in the simulation frame. */
#pragma once

#include "sim/ground/geometry.h"

typedef struct WaterTreeNode WaterTreeNode;

typedef struct {
    WaterState *const *waters;
    int count;
    WaterTreeNode *nodes;
} WaterTree;

WaterTree water_tree_create(WaterState *const *waters, int count);
void water_tree_free(WaterTree *tree);

/* Takes in how high each surface now stands. */
void water_tree_refit(WaterTree *tree);

/* A vertical line segment, from `top` down to `bottom`. */
typedef struct {
    double x, z;
    double top, bottom;
} VerticalLine;

/* Calls `visit`, in no set order, with each water whose rect lies on the line. It may leave out those whose
 * liquid is wholly above or below it. */
void water_tree_visit(const WaterTree *tree, VerticalLine line, void (*visit)(void *context, int water),
                      void *context);
