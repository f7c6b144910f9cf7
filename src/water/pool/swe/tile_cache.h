/* The host's copy of the heights, velocities and foam of a grid that lives on a device. Sources and samples
 * name the cells that they need, and only the tiles that hold those are moved. For a grid on the CPU the
 * cache is NULL, and there is nothing to do. */
#pragma once

#include "water/common/backend.h"
#include "water/common/connected.h"
#include "water/pool/swe/state.h"

typedef struct TileCache TileCache;

typedef enum { TILE_STALE, TILE_FETCHED, TILE_READ, TILE_EDITED } TileState;

/* It only allocates. */
TileCache *tile_cache_create(Backend *backend, const SweState *flow, float *foam);

void tile_cache_use(TileCache *cache, CellSpan across, CellSpan down, TileState use);

/* Brings those cells, and the faces round them, up to date. Any number of threads may call it at once. */
static inline void tile_cache_read(TileCache *cache, CellSpan across, CellSpan down)
{
    if (cache) tile_cache_use(cache, across, down, TILE_READ);
}

/* The same, before changing them. */
static inline void tile_cache_edit(TileCache *cache, CellSpan across, CellSpan down)
{
    if (cache) tile_cache_use(cache, across, down, TILE_EDITED);
}

/* Sends what has been changed to the device. */
void tile_cache_flush(TileCache *cache);
/* Says that the device has moved on. */
void tile_cache_invalidate(TileCache *cache);
