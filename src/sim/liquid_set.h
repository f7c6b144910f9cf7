/* A world's liquids, each with the colliders near it, so that time does not grow as their product. */
#pragma once

#include "base/math/box_tree.h"
#include "water/liquid_solver.h"

typedef struct {
    WaterState *water;
    int index; /* among the waters */
    NearColliders near;
    size_t capacity;
} LiquidEntry;

typedef struct {
    LiquidEntry *items;
    int count;
    BoxTree tree; /* of their bounds */
    Arena arena;
} LiquidSet;

LiquidSet liquid_set_create(WaterState *const *waters, int count);
void liquid_set_free(LiquidSet *set);
/* Gives each liquid the colliders that may reach it within `seconds`, not counting how they turn. */
void liquid_set_find_near(LiquidSet *set, Colliders colliders, bool with_still, double seconds);
