/* The furrow that a moving body ploughs in flat water. */
#pragma once

#include "sim/water.h"

/* For a body of `size` whose centre goes from `from` to `to`, all in section, in the tick at `time`. */
void wake_plough(WaterState *water, Vector size, Vector from, Vector to, double time, double tick_rate);
