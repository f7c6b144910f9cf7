/* The ground's albedo in each tile of one view, kept from the first frame that shows it. Frames on any
 * thread may share it. */
#pragma once

#include <stdatomic.h>

#include "base/memory.h"
#include "render/core/tile.h"
#include "render/core/viewport.h"

typedef struct {
    Viewport view;
    atomic_int *states;
    float (*albedos)[3][TILE_PIXELS]; /* NULL for a picture that is too large to keep */
} GroundCache;

GroundCache ground_cache_create(Viewport view, Arena *arena);
bool ground_cache_serves(const GroundCache *cache, const Viewport *view);

/* Fills the colour of `tile`, unless it has not been kept yet. */
bool ground_cache_read(const GroundCache *cache, Tile *tile);
void ground_cache_keep(const GroundCache *cache, const Tile *tile);
