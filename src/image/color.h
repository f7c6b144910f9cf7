/* A colour as scenes write it. */
#pragma once

#include <stdint.h>

/* sRGB with straight alpha. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Color;
