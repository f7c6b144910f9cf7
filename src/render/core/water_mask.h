/* The mask pass of one water and its droplets, which confines an effect. */
#pragma once

#include "image/image.h"

typedef struct {
    int water;
    Image image; /* without samples until it is drawn */
} WaterMask;
