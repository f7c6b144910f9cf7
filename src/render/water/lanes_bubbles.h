/* Single bubbles, scattered over a plane: at most one in each unit square. */
#pragma once

#include "render/texture/lanes_noise.h"

typedef struct {
    Floats coverage;
    Floats x, y; /* from its centre, in radii */
} Bubble;

/* `fraction` of the squares have one, and most are small. Those that near the size of `pixel` fade out. */
LANES_INLINE Bubble bubble_at(Floats x, Floats y, Floats fraction, Floats pixel, uint32_t seed)
{
    x = lanes_clamp(x, -1e6f, 1e6f);
    y = lanes_clamp(y, -1e6f, 1e6f);
    Ints column = lanes_floor(x), row = lanes_floor(y);
    Words bits = lanes_hash(column, row, seed);
    Floats size = lanes_hash_slice(bits, 0), radius = 0.1f + 0.32f * size * size * size,
           room = 1.0f - 2.0f * radius;
    Floats across = x - lanes_to_floats(column) - radius - room * lanes_hash_slice(bits, 1);
    Floats down = y - lanes_to_floats(row) - radius - room * lanes_hash_slice(bits, 2);
    Floats inside = (radius - lanes_sqrt(across * across + down * down)) / pixel;
    Floats present = lanes_saturate((fraction - lanes_fraction(size * 61.7f)) * 8.0f),
           per_radius = 1.0f / radius;
    return (Bubble){lanes_saturate(inside) * present, across * per_radius, down * per_radius};
}

/* A bubble is clear in the middle, and mirrors at its rim: from 0 to 1. */
LANES_INLINE Floats bubble_rim(Bubble bubble)
{
    return lanes_smoothstep(0.15f, 0.7f, bubble.x * bubble.x + bubble.y * bubble.y);
}

/* The glint of a light that lies along (x, y): from 0 to 1. */
LANES_INLINE Floats bubble_glint(Bubble bubble, Floats x, Floats y)
{
    return lanes_positive(1.0f -
                          9.0f * (lanes_square(bubble.x - 0.5f * x) + lanes_square(bubble.y - 0.5f * y)));
}
