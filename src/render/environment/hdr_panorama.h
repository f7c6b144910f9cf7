/* The panorama of an HDR sky. Its texels keep their range: each has three mantissas and a shared exponent, as
 * OpenGL's RGB9_E5 has. A value is mantissa * 2^(exponent - EXPONENT_BIAS). */
#pragma once

#include "render/environment/panorama.h"

enum { MANTISSA_BITS = 9, MANTISSA_MASK = (1 << MANTISSA_BITS) - 1, EXPONENT_BIAS = 24, MAX_EXPONENT = 31 };

/* Fills every level. */
void hdr_panorama_paint(EnvironmentMap *environment, ThreadPool *pool);
