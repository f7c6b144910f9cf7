/* Crowds of swimmers on flat water. */
#pragma once

#include "sim/world.h"

void crowds_create(World *world);
void crowds_free(World *world);
/* Brings in those whose start has come. */
void crowds_start(World *world);
void crowds_step(World *world);

/* If `for_blend`, the swimmers of a tick ago, as though no edge had wrapped them since. */
void crowds_publish(const World *world, Snapshot *snapshot, bool for_blend);
