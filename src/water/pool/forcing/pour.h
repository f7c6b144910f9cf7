/* Sources and drains: volume added to the cells under a rect, or taken from them. */
#pragma once

#include "water/pool/swe/tile_cache.h"
#include "water/solver.h"

/* `unpoured` is the depth of one cell, in metres, that rounding has kept from the sources so far. */
void pour_apply(SweState *flow, TileCache *cache, const Water *settings, const VolumeSource *source,
                double *unpoured);
