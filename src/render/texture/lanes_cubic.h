/* One segment of a cubic curve over evenly spaced points, on lanes. */
#pragma once

#include "base/simd/lanes_maths.h"

/* The coefficients of a polynomial in t, which runs from 0 at the second of four points to 1 at the third. */
typedef struct {
    Floats constant, linear, square, cube;
} Cubic;

/* The Catmull-Rom spline (1974), which passes through the points, with tangents (c - a) / 2 and (d - b) /
 * 2. The points lie `stride` floats apart. */
LANES_INLINE Cubic cubic_catmull_rom(const float *points, size_t stride)
{
    Floats a = lanes_load(points), b = lanes_load(points + stride);
    Floats c = lanes_load(points + 2 * stride), d = lanes_load(points + 3 * stride);
    Floats linear = (c - a) * 0.5f, cube = (b - c) * 1.5f + (d - a) * 0.5f;
    return (Cubic){b, linear, c - b - linear - cube, cube};
}

/* The uniform cubic B-spline, which stays within the points' range and has a continuous second derivative:
 *     6 p(t) = (a + 4b + c) + 3 (c - a) t + 3 (a - 2b + c) t^2 + (d - a + 3b - 3c) t^3 */
LANES_INLINE Cubic cubic_bspline(Floats a, Floats b, Floats c, Floats d)
{
    Floats square = ((a - b) + (c - b)) * 0.5f;
    return (Cubic){b + square * (1.0f / 3), (c - a) * 0.5f, square, (d - a) * (1.0f / 6) + (b - c) * 0.5f};
}

LANES_INLINE Floats cubic_value(Cubic c, Floats t)
{
    return c.constant + t * (c.linear + t * (c.square + t * c.cube));
}

LANES_INLINE Floats cubic_slope(Cubic c, Floats t)
{
    return c.linear + t * (2.0f * c.square + (3.0f * t) * c.cube);
}
