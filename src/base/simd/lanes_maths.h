/* Everyday maths on lanes, built from exact operations alone. */
#pragma once

#include "base/simd/lanes.h"

/* NaN clamps to `low`. */
LANES_INLINE Floats lanes_clamp(Floats x, float low, float high)
{
    return lanes_min(lanes_max(x, splat(low)), splat(high));
}

LANES_INLINE Floats lanes_saturate(Floats x) { return lanes_clamp(x, 0, 1); }
LANES_INLINE Floats lanes_positive(Floats x) { return lanes_max(x, splat(0)); }
LANES_INLINE Floats lanes_square(Floats x) { return x * x; }
LANES_INLINE Floats lanes_mix(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

LANES_INLINE Floats lanes_smoothstep(float low, float high, Floats x)
{
    Floats t = lanes_saturate((x - low) * (1 / (high - low)));
    return t * t * (3.0f - 2.0f * t);
}

/* x - floor(x). Past 2^23 a float has none, and nor has NaN. */
LANES_INLINE Floats lanes_fraction(Floats x) { return lanes_positive(x - lanes_round_down(x)); }

/* A degree-9 odd polynomial, within 1e-5 of the sine; 1 turn is 360 degrees. */
LANES_INLINE Floats lanes_sin_turns(Floats turns)
{
    Floats t = lanes_abs(lanes_fraction(turns - 0.25f) - 0.5f) - 0.25f, t2 = t * t;
    return t * (6.2831853f + t2 * (-41.341702f + t2 * (81.605249f + t2 * (-76.705860f + t2 * 41.1f))));
}

/* e^x = 2^n · 2^f, where n + f = x / ln 2, with a Taylor series for 2^f. The relative error is under 1e-4.
 * x is clamped to ±80. */
LANES_INLINE Floats lanes_exp(Floats x)
{
    Floats log2_result = lanes_clamp(x, -80, 80) * 1.44269504f;
    Ints n = lanes_floor(log2_result + 0.5f);
    Floats f = log2_result - lanes_to_floats(n);
    Floats series = 1.0f + f * (0.69314718f + f * (0.24022651f + f * (0.05550411f + f * 0.00961813f)));
    return series * lanes_from_bits((n + 127) << 23);
}

/* Mitchell's approximation, from the float's bits: within 0.09 of log2 |x|, and exact at powers of two. */
LANES_INLINE Floats lanes_fast_log2(Floats x)
{
    return lanes_to_floats(lanes_bits(lanes_abs(x))) * 0x1p-23f - 127.0f;
}

/* Flushes values under `tiny` to zero: many CPUs are slow on subnormal floats. */
LANES_INLINE Floats lanes_snap_tiny(Floats x, float tiny) { return lanes_keep(~(lanes_abs(x) < tiny), x); }
