/* A pool on its layer's cells. */
#pragma once

#include "water/pool/grid/grid.h"
#include "water/pool/layer/upsample_kernel.h"

/* The settings of the layer's grid: the pool's on finer cells, and at rest. */
Water *upsample_settings(const Water *coarse, Arena *arena);

/* Fills `carrier` from a pool that has been fetched. */
void upsample_carrier(const PoolGrid *pool, const Ripples *ripples, Carrier *carrier);

/* `surface` has the layer's size and figures. This adds the pool's figures, and gives it the channels of
 * their sum. */
void upsample_read_back(const PoolGrid *pool, const Ripples *ripples, SurfaceDetail detail, Surface *surface,
                        Arena *arena);
