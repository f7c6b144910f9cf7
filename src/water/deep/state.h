/* What deep water holds. */
#pragma once

#include "water/common/walls.h"
#include "water/dispersion/wave_field.h"

typedef struct {
    WaterState water;
    WaveField *waves; /* whose land includes the walls */
    Walls walls;      /* to all but the waves, these are water */
    bool has_land;
    double resting_volume;
    float *foam; /* row by row, with no padding; NULL until there is some */
    bool foamy;  /* it may not be all zero */
    double seconds;
    Arena arena;
} Deep;
