#include "base/math/maths.h"

static const double LN_2 = 0.69314718055994530942;

/* The Taylor series to x^21 by Horner's rule, after reducing the angle to a quarter turn. */
double sin_turns(double turns)
{
    double t = turns - floor(turns + 0.5);
    if (fabs(t) > 0.25) t = (t > 0 ? 0.5 : -0.5) - t;
    if (fabs(t) == 0.25) return 4 * t;
    double x = t * TAU, series = 1;
    for (int k = 20; k > 0; k -= 2)
        series = 1 - series * (x * x / (k * (k + 1)));
    return x * series;
}

double cos_turns(double turns) { return sin_turns(0.25 - fabs(turns - floor(turns + 0.5))); }

/* For a tangent from 0 to 1. Halving the angle twice, by tan(a/2) = tan a / (1 + sqrt(1 + tan² a)), brings it
 * to where the Taylor series converges fast. */
static double atan_turns(double tangent)
{
    for (int halving = 0; halving < 2; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double series = 0;
    for (int k = 23; k > 0; k -= 2)
        series = 1.0 / k - series * tangent * tangent;
    return 4 * tangent * series / TAU;
}

double atan2_turns(double y, double x)
{
    double run = fabs(x), rise = fabs(y);
    if (run == 0 && rise == 0) return 0;
    double turns = rise <= run ? atan_turns(rise / run) : 0.25 - atan_turns(run / rise);
    if (x < 0) turns = 0.5 - turns;
    return y < 0 ? -turns : turns;
}

/* e^x = 2^n · e^r, where x = n·ln 2 + r, with the Taylor series for e^r. */
double portable_exp(double x)
{
    x = clamp_double(x, -750, 709);
    double n = floor(x / LN_2 + 0.5), r = x - n * LN_2, series = 1;
#pragma GCC unroll 13
    for (int k = 13; k > 0; k--)
        series = 1 + series * (r / k);
    /* The same as ldexp, which is slow, for the usual small powers. */
    if (n <= 0 && n > -63) return series * 0x1p-62 * (double)((int64_t)1 << (62 + (int)n));
    return ldexp(series, (int)n);
}

/* ln(m·2^e) = 2·artanh(s) + e·ln 2, where s = (m - 1) / (m + 1) and m is within a factor √2 of 1. */
double portable_log(double x)
{
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    double s = (mantissa - 1) / (mantissa + 1), series = 0;
    for (int k = 21; k > 0; k -= 2)
        series = 1.0 / k + series * s * s;
    return 2 * s * series + exponent * LN_2;
}

double portable_pow(double base, double exponent)
{
    if (base <= 0) return exponent == 0 ? 1 : 0;
    return portable_exp(exponent * portable_log(base));
}
