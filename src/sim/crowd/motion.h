/* How a bather carries out what it decided. */
#pragma once

#include "sim/crowd/bather.h"

/* One tick. */
void bather_move(Bather *bather, const Venue *venue);
