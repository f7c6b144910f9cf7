/* Balls and boxes that fall, splash, float and sink, or follow a path. */
#pragma once

#include "sim/world.h"

void bodies_create(World *world);
/* Brings in those whose start has come. */
void bodies_start(World *world);
void bodies_step(World *world);

/* In world coordinates. If `for_blend`, as though no edge had wrapped it in the last tick. */
BodyState body_publish(const World *world, int index, bool for_blend);
