/* Bodies and props as obstacles to the flow of a pool. */
#pragma once

#include "sim/rigid_3d/body.h"

/* If it reaches far enough toward the bed of its water. */
void rigid_block_flow(const Ground *ground, const RigidBody *body, double seconds);

/* What a prop covers of one water, worked out once for each cell. */
typedef struct {
    WaterState *water;
    Rect bounds;
    int columns, rows;
    HeightSpan *spans;
} PropCover;

/* False if it stands in no water that has currents there. */
bool prop_cover_create(PropCover *cover, const RigidBody *prop, WaterState *water, Arena *arena);
void prop_block_flow(const PropCover *cover, double seconds);
