/* The sRGB transfer function (IEC 61966-2-1). */
#pragma once

#include "base/math/maths.h"

static inline float srgb_to_linear(float value)
{
    return value <= 0.04045f ? value / 12.92f : (float)portable_pow((value + 0.055) / 1.055, 2.4);
}
