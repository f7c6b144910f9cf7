/* How fast a water wave of each length swings. */
#pragma once

typedef struct {
    double gravity, depth, surface_tension;
} Dispersion;

/* ω = √((g·k + σ·k³)·tanh(k·d)), in radians a second. */
double dispersion_frequency(const Dispersion *dispersion, double wavenumber);
/* tanh(k·d) */
double dispersion_depth_factor(double kd);
