/* How much of each cell is white, from 0 to 1. Foam never acts on the water. */
#pragma once

#include "water/pool/swe/tile_cache.h"
#include "water/pool/tracers/foam_kernel.h"

typedef struct {
    const Water *settings;
    const SweState *flow;
    const SweState *carrier; /* a coarser flow that moves the foam too, or NULL */
    FoamArrays arrays;
    bool started; /* `old_height` is set */
    bool added;   /* since the last step */
} Foam;

/* It only allocates. */
Foam foam_create(const Water *settings, const SweState *flow, Backend *backend);
void foam_add(Foam *foam, TileCache *cache, double x, double y, double radius, double amount);
/* Carries, fades and makes foam, after the flow's own step. */
void foam_step(Foam *foam, double seconds, Backend *backend);
