/* Steps waves in water of any shape. Between upright walls the modes are those of the Laplacian L with no
 * flow through the walls, and k² is each one's eigenvalue. So ω² is a function of L, and a Chebyshev series
 * in L applies it without finding the modes. L joins only neighbouring cells of water: no wave passes a wall,
 * however thin, and each basin keeps its volume. (A Fourier step with a mask does neither.)
 *
 * Time goes by leapfrog, with ω² replaced by (2 − 2·cos(ω·dt)) / dt², which makes every period exact. */
#pragma once

#include "water/dispersion/domain.h"

/* Cells. The series needs terms in proportion to the depth, so deeper water counts as this deep. */
enum { BASIN_DEEPEST = 32 };

typedef struct Basin Basin;

/* Into how many parts a step must be cut to follow the shortest waves. */
double basin_substeps(const Dispersion *dispersion, double cell_size, double seconds);
/* `bed` is a WaveField's, from the domain's first cell. */
const Basin *basin_create(const WaveDomain *domain, const float *bed, Arena *arena);
void basin_step(const Basin *basin, ThreadPool *threads);
