#include "scene/wind.h"

#include "base/math/maths.h"

static const double FULLY_GROWN_FETCH = 20000; /* g·F/U² */
static const double MIN_SPEED = 1e-3;          /* m/s; keeps the peak finite */
static const double PEAK_ENHANCEMENT = 3.3;
static const double MIN_CONCENTRATION = 0.3; /* of that at the peak */

WindSpectrum wind_spectrum(const Wind *wind, double gravity)
{
    double speed = max_double(wind->speed, MIN_SPEED);
    double fetch = min_double(gravity * wind->fetch / (speed * speed), FULLY_GROWN_FETCH);
    double spread = wind->spread * TAU / 360;
    return (WindSpectrum){.gravity = gravity,
                          .alpha = 0.076 * portable_pow(fetch, -0.22),
                          .peak = 22 * gravity / speed * portable_pow(fetch, -1.0 / 3),
                          .concentration = 1 / (spread * spread)};
}

double wind_peak_wavenumber(const Wind *wind, double gravity)
{
    double peak = wind_spectrum(wind, gravity).peak;
    return peak * peak / gravity;
}

double wind_variance_density(const WindSpectrum *spectrum, double frequency)
{
    double ratio = frequency / spectrum->peak;
    if (!(ratio > 0.25)) return 0;
    double off_peak = (ratio - 1) / (ratio < 1 ? 0.07 : 0.09), square = frequency * frequency;
    double enhancement =
        off_peak < 8 ? portable_pow(PEAK_ENHANCEMENT, portable_exp(-off_peak * off_peak / 2)) : 1;
    return spectrum->alpha * spectrum->gravity * spectrum->gravity / (square * square * frequency) *
           portable_exp(-1.25 / (ratio * ratio * ratio * ratio)) * enhancement;
}

/* ∫ S dω = 0.305·α·g²/ωp⁴ for this enhancement. */
double wind_significant_height(const WindSpectrum *spectrum)
{
    return 4 * sqrt(0.305 * spectrum->alpha) * spectrum->gravity / (spectrum->peak * spectrum->peak);
}

double wind_concentration(const WindSpectrum *spectrum, double frequency)
{
    return spectrum->concentration * clamp_double(spectrum->peak / frequency, MIN_CONCENTRATION, 1);
}

/* I₀(κ) = Σ (κ/2)^2n / n!², summed with the factor exp(−κ) so that it stays in range. */
double wind_spreading(double concentration, double cosine)
{
    double term = portable_exp(-concentration), bessel = term;
    for (int n = 1; n < concentration || term > 1e-9 * bessel; n++) {
        term *= concentration * concentration / (4.0 * n * n);
        bessel += term;
    }
    return portable_exp(concentration * (cosine - 1)) / (TAU * bessel);
}
