/* The whole grid that a wave field steps: its rect, and a sponge beyond each open edge. */
#pragma once

#include "water/common/cells.h"
#include "water/common/sweep.h"
#include "water/dispersion/wave_field.h"

typedef struct {
    int count, before; /* cells: all of them, and those of the sponge ahead of the rect */
    bool wraps;
    const float *sponge; /* what a step leaves of the waves in each cell; NULL with no open edge */
} DomainAxis;

/* For cells_within. */
static inline CellAxis domain_cells(DomainAxis axis)
{
    return (CellAxis){.count = axis.count, .wraps = axis.wraps};
}

/* Smaller heights and potentials become zero: ahead of a wave they would turn subnormal, and slow. */
#define NEGLIGIBLE_WAVE 1e-18f

/* Each array has a ghost cell on every side, and zeros from there to the end of the row. */
typedef struct {
    const WaveFieldSetup *setup;
    DomainAxis x, y;
    ptrdiff_t stride;
    float *height, *potential;
    double frequency; /* the potential is stored as φ·frequency / g */
    RowSums kinetic;  /* twice the energy of motion, over g and a cell's area */
} WaveDomain;

const WaveDomain *wave_field_domain(const WaveField *field);

WaveDomain domain_create(const WaveFieldSetup *setup, Arena *arena);
/* Zeroed, and laid out as the heights are. */
float *domain_array(const WaveDomain *domain, Arena *arena);
RowSums domain_sums(const WaveDomain *domain, Arena *arena);
double domain_total(const WaveDomain *domain, RowSums sums);

/* Friction takes the amplitude at the rate uniform + viscous·(k·dx)², a second. */
typedef struct {
    double uniform, viscous;
} WaveDamping;

WaveDamping domain_damping(const WaveDomain *domain);
