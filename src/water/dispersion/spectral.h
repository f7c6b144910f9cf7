/* Steps waves in a rectangle: each Fourier mode turns by its own ω·dt, which is exact at any dt. The height
 * and the potential go through one transform together, as η + i·φ. */
#pragma once

#include "water/dispersion/domain.h"

typedef struct Spectral Spectral;

const Spectral *spectral_create(const WaveDomain *domain, Arena *arena);
void spectral_step(const Spectral *spectral, ThreadPool *threads);
