#include "water/common/dispersion.h"

#include "base/math/maths.h"

double dispersion_depth_factor(double kd)
{
    double falloff = portable_exp(-2 * min_double(kd, 50));
    return kd < 1e-4 ? kd : (1 - falloff) / (1 + falloff);
}

double dispersion_frequency(const Dispersion *dispersion, double wavenumber)
{
    return sqrt((dispersion->gravity + dispersion->surface_tension * wavenumber * wavenumber) * wavenumber *
                dispersion_depth_factor(wavenumber * dispersion->depth));
}
