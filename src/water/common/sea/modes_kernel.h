/* The sea's Fourier modes. Each is H = ahead·exp(−iωt) + behind·exp(iωt): the wave that runs along its
 * wavevector, and the conjugate of the one that runs against it. */
#pragma once

#include "base/fft/fft.h"
#include "base/simd/simd.h"
#include "water/common/sea/sea.h"

/* What depends on the wavenumber k alone. Each table is evenly spaced in √k, up to the band's end. */
typedef struct {
    int size;
    float *amplitude;     /* half that of a wave that runs with the wind */
    float *concentration; /* of directions */
    float *repeats;       /* in the sea's period */
    float *depth_factor;  /* tanh(k·d) */
} RadialTables;

struct Sea {
    SeaSettings settings;
    const Fft *fft;
    size_t stride;
    const float *wavenumbers_x; /* of each column */
    float wind_x, wind_y;       /* a unit vector */
    float breaking_wavenumber;
    float *ahead_real, *ahead_imaginary, *behind_real, *behind_imaginary;
    float *reach;     /* 1 / (k·tanh(k·d)): the shift for each unit of slope */
    int32_t *repeats; /* in `settings.period` */
    SeaDeviations deviations;
};

typedef struct {
    Sea *sea;
    RadialTables tables;
    SeaDeviations *variances; /* of each row */
} ModesFill;

typedef struct {
    const Sea *sea;
    SeaField fields[2];
    uint32_t phases[2]; /* of their times in the period, in 2⁻³² turns */
    int count;
} ModesTurn;

KERNEL_DECLARE(void, sea_fill_row, (const void *modes_fill, int row));
/* Writes the transform of the first field plus i times the second over their values. */
KERNEL_DECLARE(void, sea_turn_row, (const void *modes_turn, int row));
