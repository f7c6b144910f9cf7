/* Arithmetic on colours of any scale or encoding, on lanes. */
#pragma once

#include "base/simd/lanes_maths.h"

typedef struct {
    Floats red, green, blue;
} Rgb;

LANES_INLINE Rgb rgb_of(float red, float green, float blue)
{
    return (Rgb){splat(red), splat(green), splat(blue)};
}
LANES_INLINE Rgb rgb_grey(Floats level) { return (Rgb){level, level, level}; }
LANES_INLINE Rgb rgb_add(Rgb a, Rgb b) { return (Rgb){a.red + b.red, a.green + b.green, a.blue + b.blue}; }
LANES_INLINE Rgb rgb_subtract(Rgb a, Rgb b)
{
    return (Rgb){a.red - b.red, a.green - b.green, a.blue - b.blue};
}
LANES_INLINE Floats rgb_dot(Rgb a, Rgb b) { return a.red * b.red + a.green * b.green + a.blue * b.blue; }
LANES_INLINE Rgb rgb_multiply(Rgb a, Rgb b)
{
    return (Rgb){a.red * b.red, a.green * b.green, a.blue * b.blue};
}
LANES_INLINE Rgb rgb_scale(Rgb a, Floats factor) { return rgb_multiply(a, rgb_grey(factor)); }
LANES_INLINE Rgb rgb_add_scaled(Rgb a, Rgb b, Floats factor) { return rgb_add(a, rgb_scale(b, factor)); }

LANES_INLINE Rgb rgb_mix(Rgb a, Rgb b, Floats t)
{
    return (Rgb){lanes_mix(a.red, b.red, t), lanes_mix(a.green, b.green, t), lanes_mix(a.blue, b.blue, t)};
}

LANES_INLINE Rgb rgb_select(Ints mask, Rgb yes, Rgb no)
{
    return (Rgb){lanes_select(mask, yes.red, no.red), lanes_select(mask, yes.green, no.green),
                 lanes_select(mask, yes.blue, no.blue)};
}
