/* A complex number in each lane. */
#pragma once

#include "base/simd/lanes.h"

typedef struct {
    Floats real, imaginary;
} Complexes;

LANES_INLINE Complexes complex_add(Complexes a, Complexes b)
{
    return (Complexes){a.real + b.real, a.imaginary + b.imaginary};
}

LANES_INLINE Complexes complex_subtract(Complexes a, Complexes b)
{
    return (Complexes){a.real - b.real, a.imaginary - b.imaginary};
}

LANES_INLINE Complexes complex_scale(Complexes a, float k)
{
    return (Complexes){a.real * k, a.imaginary * k};
}

LANES_INLINE Complexes complex_weigh(Complexes a, Floats k)
{
    return (Complexes){a.real * k, a.imaginary * k};
}

LANES_INLINE Complexes complex_multiply(Complexes a, Complexes b)
{
    return (Complexes){a.real * b.real - a.imaginary * b.imaginary,
                       a.real * b.imaginary + a.imaginary * b.real};
}

/* a + i·b, and a − i·b. */
LANES_INLINE Complexes complex_add_i(Complexes a, Complexes b)
{
    return (Complexes){a.real - b.imaginary, a.imaginary + b.real};
}

LANES_INLINE Complexes complex_subtract_i(Complexes a, Complexes b)
{
    return (Complexes){a.real + b.imaginary, a.imaginary - b.real};
}
