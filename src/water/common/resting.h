/* The depth of a flat water at rest. */
#pragma once

#include "scene/water.h"

/* 0 on land. */
double resting_depth(const Water *water, size_t cell);
double resting_volume(const Water *water);
/* Over the wet cells; DRY_DEPTH if there are none. */
double resting_mean_depth(const Water *water);
