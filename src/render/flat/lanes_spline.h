/* One segment of a uniform cubic B-spline, on lanes. */
#pragma once

#include "base/lanes_maths.h"

/* Powers of the way from the second of its four points to the third. */
typedef struct {
    Floats constant, linear, square, cube;
} Segment;

LANES_INLINE Segment segment_of(Floats a, Floats b, Floats c, Floats d)
{
    Floats square = ((a - b) + (c - b)) * 0.5f;
    return (Segment){b + square * (1.0f / 3), (c - a) * 0.5f, square, (d - a) * (1.0f / 6) + (b - c) * 0.5f};
}

LANES_INLINE Floats segment_value(Segment s, Floats t)
{
    return s.constant + t * (s.linear + t * (s.square + t * s.cube));
}
LANES_INLINE Floats segment_slope(Segment s, Floats t)
{
    return s.linear + t * (2.0f * s.square + (3.0f * t) * s.cube);
}
LANES_INLINE Floats segment_bend(Segment s, Floats t) { return 2.0f * s.square + (6.0f * t) * s.cube; }
