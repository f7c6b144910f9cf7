#include "image/stored_number.h"

#include <float.h>
#include <math.h>

static double half_from_bits(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023) / 1024;
    double size = exponent ? (1 + fraction) * (1u << exponent) / 32768 : fraction / 16384;
    if (exponent == 31) size = fraction > 0 ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

double stored_float(uint64_t bits, size_t count)
{
    if (count == 2) return half_from_bits(bits);
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return count == 4 ? narrow.value : wide.value;
}

float narrow_to_float(double value)
{
    if (fabs(value) > FLT_MAX) return value < 0 ? -INFINITY : INFINITY;
    return (float)value + 0.0f;
}
