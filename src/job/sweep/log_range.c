#include "job/sweep/log_range.h"

#include "base/math/maths.h"

/* Few digits keep the labels short. Past the most, the logarithms' rounding would show. */
enum { MIN_DIGITS = 6, MAX_DIGITS = 12 };

static const double LN_10 = 2.302585092994045684;

/* Of its magnitude. */
static double log10_of(Decimal number)
{
    return portable_log(fabs((double)number.units)) / LN_10 + number.exponent;
}

static double power_of_ten(int exponent)
{
    double power = 1;
    for (; exponent > 0; exponent--)
        power *= 10;
    return power;
}

const char *log_range_prepare(LogRange *range)
{
    if (!range->start.units || !range->stop.units || (range->start.units < 0) != (range->stop.units < 0))
        return "reaches 0, which no ratio does; give START and STOP the same sign, and list 0 on its own, "
               "as in 0,log:0.01:1:3";
    if (range->count < 2) return "needs a COUNT of 2 or more, since both ends are included";
    double step = fabs(log10_of(range->stop) - log10_of(range->start)) * LN_10 / (double)(range->count - 1);
    for (range->digits = MIN_DIGITS; range->digits <= MAX_DIGITS; range->digits++)
        if (step * power_of_ten(range->digits - 1) >= 2) return NULL; /* so neighbours never round alike */
    return "has values too close to tell apart in 12 digits; use fewer, or ends that are further apart";
}

Decimal log_range_value(const LogRange *range, int64_t position)
{
    if (position == 0) return range->start;
    if (position == range->count - 1) return range->stop;
    double power = mix_double(log10_of(range->start), log10_of(range->stop),
                              (double)position / (double)(range->count - 1));
    double decade = floor(power);
    int64_t units =
        (int64_t)floor(portable_exp((power - decade) * LN_10) * power_of_ten(range->digits - 1) + 0.5);
    return (Decimal){range->start.units < 0 ? -units : units, (int)decade - (range->digits - 1)};
}
