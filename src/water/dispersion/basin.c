#include "water/dispersion/basin.h"

#include "water/common/rows.h"
#include "water/dispersion/basin_kernel.h"
#include "water/dispersion/ponds.h"

/* The series' error falls by e with each 0.9·depth/dx terms, as tanh(k·d) has a pole at k = iπ / 2d. */
static const double TERMS_PER_CELL_OF_DEPTH = 6.3;
enum { MIN_TERMS = 8, MAX_TERMS = 4 * BASIN_DEEPEST };
static const double LONGEST_TURN = 2.5; /* radians in a substep; leapfrog fails at π */
enum { CELLS_PER_COST = 4 };            /* a pass is so cheap that a thread needs more cells to be of use */

struct Basin {
    const WaveDomain *domain;
    int substeps, degree;
    float series[MAX_TERMS + 1]; /* of the rise in a substep, for each unit of the stored potential */
    float half_step, kept, smoothing;
    float *diagonal, *sums[2];
    Ponds ponds;
};

/* k for an eigenvalue λ of L. The series of (k·dx)² in λ is the mean of those along an axis and a diagonal.
 */
static double wavenumber_of(double eigenvalue, double cell_size)
{
    return sqrt(eigenvalue * (1 + eigenvalue / 16 + eigenvalue * eigenvalue / 144)) / cell_size;
}

double basin_substeps(const Dispersion *dispersion, double cell_size, double seconds)
{
    return max_double(
        ceil(dispersion_frequency(dispersion, wavenumber_of(8, cell_size)) * seconds / LONGEST_TURN), 1);
}

/* Interpolates at the Chebyshev-Lobatto points. One of them is k = 0, where nothing may rise. */
static void fit_series(Basin *basin, double seconds)
{
    const WaveFieldSetup *setup = basin->domain->setup;
    double cell_size = setup->grid->cell_size, values[MAX_TERMS + 1];
    Dispersion dispersion = setup->dispersion;
    dispersion.depth = min_double(dispersion.depth, BASIN_DEEPEST * cell_size);
    int degree =
        floor_within(MIN_TERMS + TERMS_PER_CELL_OF_DEPTH * dispersion.depth / cell_size, 0, MAX_TERMS);
    for (int node = 0; node <= degree; node++) {
        double wavenumber = wavenumber_of(4 - 4 * cos_turns(0.5 * node / degree), cell_size);
        double chord = 2 * sin_turns(dispersion_frequency(&dispersion, wavenumber) * seconds / 2 / TAU);
        values[node] = chord * chord / (basin->domain->frequency * seconds) / (node == degree ? 2 : 1);
    }
    for (int term = 0; term <= degree; term++) {
        double sum = 0;
        for (int node = 1; node <= degree; node++)
            sum += values[node] * cos_turns(0.5 * term * node / degree);
        basin->series[term] = (float)(sum * (term == 0 || term == degree ? 1 : 2) / degree);
    }
    basin->degree = degree;
}

static int is_water(const WaveDomain *domain, const float *bed, int column, int row)
{
    if (domain->x.wraps) column = wrap_int(column, domain->x.count);
    if (domain->y.wraps) row = wrap_int(row, domain->y.count);
    return bed[row * domain->stride + column] < 0; /* a ghost cell's is zero */
}

static float *diagonal_create(const WaveDomain *domain, const float *bed, Arena *arena)
{
    float *diagonal = domain_array(domain, arena);
    for (int j = 0; j < domain->y.count; j++)
        for (int i = 0; i < domain->stride; i++) {
            float *own = diagonal + j * domain->stride + i;
            *own = -1;
            if (i >= domain->x.count || !is_water(domain, bed, i, j)) continue;
            *own = 2 - 0.5f * (float)(is_water(domain, bed, i - 1, j) + is_water(domain, bed, i + 1, j) +
                                      is_water(domain, bed, i, j - 1) + is_water(domain, bed, i, j + 1));
        }
    return diagonal;
}

const Basin *basin_create(const WaveDomain *domain, const float *bed, Arena *arena)
{
    const WaveFieldSetup *setup = domain->setup;
    Basin *basin = ARENA_ARRAY(arena, Basin, 1);
    basin->domain = domain;
    basin->substeps = floor_within(basin_substeps(&setup->dispersion, setup->grid->cell_size, setup->seconds),
                                   1, INT32_MAX);
    double seconds = setup->seconds / basin->substeps;
    fit_series(basin, seconds);
    basin->half_step = (float)(domain->frequency * seconds / 2);
    /* Only the potential is damped, so at twice the rate. */
    WaveDamping damping = domain_damping(domain);
    basin->kept = (float)portable_exp(-min_double(2 * damping.uniform * seconds, 20));
    basin->smoothing = (float)min_double(2 * damping.viscous * seconds, 1.0 / 8);
    basin->diagonal = diagonal_create(domain, bed, arena);
    for (size_t i = 0; i < COUNT_OF(basin->sums); i++)
        basin->sums[i] = domain_array(domain, arena);
    basin->ponds = ponds_find(domain, bed, arena);
    return basin;
}

static void run_rows(const WaveDomain *domain, RowFunction function, const void *context, ThreadPool *threads)
{
    rows_for_each(divide_up(domain->x.count, CELLS_PER_COST), domain->y.count, function, context, threads);
}

/* Adds to `target` as a BasinPass does, with the potential as the source. */
static void run_pass(const Basin *basin, BasinPass pass, ThreadPool *threads)
{
    pass.domain = basin->domain;
    pass.diagonal = basin->diagonal;
    pass.source = basin->domain->potential;
    run_rows(basin->domain, KERNEL_PICK(basin_pass_row), &pass, threads);
}

/* kept·(1 − smoothing·L)·φ, where L = 4 − 2·(2X). */
static const float *damped_potential(const Basin *basin, ThreadPool *threads)
{
    if (basin->domain->setup->friction == 0) return basin->domain->potential;
    float *const *sums = basin->sums;
    run_pass(basin, (BasinPass){.values = sums[1], .target = sums[0], .source_gain = basin->kept}, threads);
    run_pass(basin,
             (BasinPass){.values = sums[0],
                         .target = sums[1],
                         .gain = 2 * basin->smoothing,
                         .source_gain = basin->kept * (1 - 4 * basin->smoothing)},
             threads);
    return sums[1];
}

/* Clenshaw's sum: b[n] = c[n]·φ + 2X·b[n + 1] − b[n + 2], but with X in place of 2X at n = 0. */
static const float *rise_of_potential(const Basin *basin, ThreadPool *threads)
{
    for (int term = basin->degree; term >= 0; term--)
        run_pass(basin,
                 (BasinPass){.values = basin->sums[(term + 1) % 2],
                             .target = basin->sums[term % 2],
                             .source_gain = basin->series[term],
                             .gain = term == basin->degree ? 0
                                     : term                ? 1
                                                           : 0.5f,
                             .target_gain = term + 2 <= basin->degree},
                 threads);
    return basin->sums[0];
}

void basin_step(const Basin *basin, ThreadPool *threads)
{
    const WaveDomain *domain = basin->domain;
    for (int substep = 0; substep < basin->substeps; substep++) {
        BasinKick kick = {domain, damped_potential(basin, threads), basin->half_step};
        run_rows(domain, KERNEL_PICK(basin_kick_row), &kick, threads);
        /* A pond's mean potential moves nothing. It would only grow, and its rounding would add volume. */
        ponds_remove_means(&basin->ponds, domain->potential);
        kick.input = rise_of_potential(basin, threads);
        run_rows(domain, KERNEL_PICK(basin_drift_row), &kick, threads);
    }
}
