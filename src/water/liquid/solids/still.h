/* The walls and the solids that never move. Their distance is sampled once, every half cell: the sample at
 * (i / 2, j / 2) is still_distance[j * still_stride + i]. */
#pragma once

#include "water/liquid/state.h"

/* Distances are held only up to this many cells, either way. */
#define STILL_REACH 4.0f

static inline int still_stride(const Liquid *liquid) { return 2 * liquid->columns + 2; }

/* Sets `still_distance`, `room` and the openings. */
void still_solids_build(Liquid *liquid, const NearColliders *colliders);
/* In cells, at a point of the grid. */
double still_distance_at(const Liquid *liquid, double x, double y);
/* Cuts short the particle's move from where it is to where `spare` has it. It needs `still_distance`. */
void still_solids_stop(const Liquid *liquid, int index, float clearance);
