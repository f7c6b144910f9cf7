/* What keeps a pool flowing: its river edges, and the push that holds its current. */
#pragma once

#include "water/pool/swe/scheme.h"

/* Gives the state its river edges. Its bed must be filled. */
void river_set_edges(SweState *flow, const Water *settings);

/* Brings the mean flow to the water's current, as far as a push of `seconds` can. The sums are working space.
 */
void river_hold_current(const SweState *flow, const Water *settings, double seconds, RowSums first,
                        RowSums second, Backend *backend);
