/* What the views need to know of a river's bed. */
#pragma once

#include "render/water/water_constants.h"

/* Sets what the constants hold about a river and boulders, if the water has either. */
void river_bed_describe(WaterConstants *constants, const Scene *scene, Arena *arena);
