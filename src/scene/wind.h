/* The wind over a water, and the spectrum of the sea that it raises. Frequencies are in radians a second. */
#pragma once

typedef struct {
    double speed;     /* m/s at 10 m; 0 for no wind */
    double direction; /* degrees: 0 blows toward +x, and 90 toward +y */
    double fetch;     /* metres */
    double spread;    /* degrees by which the longest waves stray from `direction` */
} Wind;

/* JONSWAP (Hasselmann et al. 1973): S(ω) = α·g²·ω⁻⁵·exp(−1.25·(ωp/ω)⁴)·3.3^r. */
typedef struct {
    double gravity, alpha;
    double peak;          /* ωp */
    double concentration; /* of directions at the peak: 1 / spread² */
} WindSpectrum;

/* The wind's speed and the gravity must be above 0. */
WindSpectrum wind_spectrum(const Wind *wind, double gravity);
/* ωp² / g: the wavenumber at the peak, in deep water. Its motion dies away with depth at this rate. */
double wind_peak_wavenumber(const Wind *wind, double gravity);
/* S(ω): the variance of height, in m², for each unit of frequency. */
double wind_variance_density(const WindSpectrum *spectrum, double frequency);
/* Four times the RMS height of the whole spectrum, in metres. */
double wind_significant_height(const WindSpectrum *spectrum);

/* Directions follow von Mises' distribution, exp(κ·cos θ) / (2π·I₀(κ)), at an angle θ from the wind. This is
 * κ, which falls for shorter waves. */
double wind_concentration(const WindSpectrum *spectrum, double frequency);
/* That distribution's density for each radian. */
double wind_spreading(double concentration, double cosine);
