/* Tone mapping, on lanes: from linear radiance to sRGB. */
#pragma once

#include "render/core/lanes_color.h"

static const float WHITE_POINT = 2.25f; /* the radiance that maps to white */

/* The tone curve and the sRGB encoding in one fitted polynomial in sqrt(L), for each channel alone. It is
 * within four levels in 255 of sRGB up to L = 0.6, and then has a shoulder, as film does, rather than
 * clipping. */
LANES_INLINE Floats tone_curve(Floats light)
{
    light = lanes_clamp(light, 0, WHITE_POINT);
    return lanes_sqrt(light) * (0.9046f - 1.3846f * light) + light * (0.9727f + 0.4203f * light);
}

LANES_INLINE Rgb tonemap(Rgb light)
{
    return (Rgb){tone_curve(light.red), tone_curve(light.green), tone_curve(light.blue)};
}

/* The radiance that tone_curve takes to `shown`, by Newton's method in sqrt(L). */
LANES_INLINE Floats tone_curve_inverse(Floats shown)
{
    shown = lanes_saturate(shown);
    Floats root = shown;
    for (int step = 0; step < 5; step++)
        root -= (root * (0.9046f + root * (0.9727f + root * (-1.3846f + root * 0.4203f))) - shown) /
                (0.9046f + root * (1.9454f + root * (-4.1538f + root * 1.6812f)));
    return root * root;
}

LANES_INLINE Rgb inverse_tonemap_of(Rgb shown)
{
    return (Rgb){tone_curve_inverse(shown.red), tone_curve_inverse(shown.green),
                 tone_curve_inverse(shown.blue)};
}
