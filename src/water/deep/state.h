/* What deep water holds. */
#pragma once

#include "water/dispersion/wave_field.h"

typedef struct {
    WaterState water;
    WaveField *waves;
    double resting_volume;
    float *foam; /* row by row, with no padding; NULL until there is some */
    bool foamy;  /* it may not be all zero */
    double seconds;
    Arena arena;
} Deep;
