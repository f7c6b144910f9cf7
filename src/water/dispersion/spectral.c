#include "water/dispersion/spectral.h"

#include "base/fft/fft.h"
#include "water/common/rows.h"
#include "water/dispersion/spectral_kernel.h"

struct Spectral {
    const Fft *fft;
    ModeTurns turns;
    int rows; /* of the tables: the others mirror these */
};

static FftBasis basis_of(DomainAxis axis) { return axis.wraps ? FFT_PERIODIC : FFT_COSINE; }

/* In radians a cell. */
static double mode_wavenumber(DomainAxis axis, int mode)
{
    return TAU * fft_cycles(basis_of(axis), axis.count, mode) / axis.count;
}

/* Its weight in Parseval's sum. */
static double mode_weight(DomainAxis axis, int mode)
{
    return (axis.wraps || mode == 0 ? 1 : 2) * axis.count;
}

static void set_turn(const ModeTurns *turns, WaveDamping damping, int column, int row)
{
    const WaveDomain *domain = turns->domain;
    const WaveFieldSetup *setup = domain->setup;
    double x = mode_wavenumber(domain->x, column), y = mode_wavenumber(domain->y, row),
           squared = x * x + y * y;
    double scale = 1 / ((double)domain->x.count * domain->y.count); /* the transforms leave this out */
    ptrdiff_t at = row * domain->stride + column;
    if (squared == 0) {
        turns->cosine[at] = (float)scale;
        turns->pull[at] = (float)(scale * domain->frequency * setup->seconds);
        return;
    }
    double frequency = dispersion_frequency(&setup->dispersion, sqrt(squared) / setup->grid->cell_size);
    double angle = frequency * setup->seconds / TAU, ratio = frequency / domain->frequency;
    scale *= portable_exp(-min_double((damping.uniform + damping.viscous * squared) * setup->seconds, 20));
    double sine = scale * sin_turns(angle);
    turns->cosine[at] = (float)(scale * cos_turns(angle));
    turns->lift[at] = (float)(sine * ratio);
    turns->pull[at] = (float)(sine / ratio);
    turns->inertia[at] =
        (float)(ratio * ratio * mode_weight(domain->x, column) * mode_weight(domain->y, row));
}

const Spectral *spectral_create(const WaveDomain *domain, Arena *arena)
{
    Spectral *spectral = ARENA_ARRAY(arena, Spectral, 1);
    spectral->fft =
        fft_create(domain->x.count, domain->y.count, basis_of(domain->x), basis_of(domain->y), arena);
    spectral->rows = domain->y.wraps ? domain->y.count / 2 + 1 : domain->y.count;
    ModeTurns *turns = &spectral->turns;
    turns->domain = domain;
    float **tables[] = {&turns->cosine, &turns->lift, &turns->pull, &turns->inertia};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        *tables[i] = ARENA_ARRAY(arena, float, spectral->rows * domain->stride);
    WaveDamping damping = domain_damping(domain);
    for (int row = 0; row < spectral->rows; row++)
        for (int column = 0; column < domain->x.count; column++)
            set_turn(turns, damping, column, row);
    return spectral;
}

void spectral_step(const Spectral *spectral, ThreadPool *threads)
{
    const WaveDomain *domain = spectral->turns.domain;
    ComplexGrid grid = {domain->height, domain->potential, (size_t)domain->stride};
    fft_forward(spectral->fft, grid, threads);
    rows_for_each(domain->x.count, spectral->rows, KERNEL_PICK(modes_turn_row), &spectral->turns, threads);
    /* With no sponge to feel it, the mean potential would only grow and cost precision. */
    if (!domain->x.sponge && !domain->y.sponge) domain->potential[0] = 0;
    fft_inverse(spectral->fft, grid, threads);
}
