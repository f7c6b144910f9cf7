#include "water/dispersion/dispersion.h"

#include "base/math/maths.h"

double dispersion_frequency(const Dispersion *dispersion, double wavenumber)
{
    double kd = wavenumber * dispersion->depth, falloff = portable_exp(-2 * min_double(kd, 50));
    double tanh_kd = kd < 1e-4 ? kd : (1 - falloff) / (1 + falloff);
    return sqrt((dispersion->gravity + dispersion->surface_tension * wavenumber * wavenumber) * wavenumber *
                tanh_kd);
}
