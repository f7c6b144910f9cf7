/* How others see deep water. These fit WaterSolver. */
#pragma once

#include "water/solver.h"

WaterSample deep_sample(const WaterState *water, double x, double y);
Surface deep_read_back(const WaterState *water, Arena *arena);
