/* States between two snapshots. */
#pragma once

#include "snapshot/snapshot.h"

/* A new snapshot `share` of the way from `earlier` to `later`, which lists the same particles. */
Snapshot *snapshot_blend(const Snapshot *earlier, const Snapshot *later, double share);
/* Moves `own` that share of the way to the same water in another run, whose shores may lie elsewhere. Either
 * may gain a `wetness` from `arena`. */
void surface_mix(Surface *own, Surface *other, float share, Arena *arena);
