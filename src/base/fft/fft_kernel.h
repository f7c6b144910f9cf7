/* One-dimensional transforms of many lines at once, with a line in each lane. */
#pragma once

#include "base/fft/fft.h"
#include "base/simd/simd.h"

enum {
    FFT_LARGEST_RADIX = 31, /* past this, Bluestein's method is quicker */
    FFT_MAX_STAGES = 32,
    FFT_GROUP = 16, /* lines that are read together: a cache line of columns */
};

typedef struct {
    float real, imaginary;
} Phasor;

typedef struct {
    FftBasis basis;
    int count;
    int length; /* of the transform that the stages make: `count`, or that of Bluestein's convolution */
    int radices[FFT_MAX_STAGES], stages;
    const Phasor *twiddles;     /* exp(−2πi·k / length) */
    const Phasor *chirp;        /* exp(−πi·k² / count); NULL unless `count` has a large prime factor */
    const Phasor *chirp_filter; /* the transform of its conjugate, over `length` */
    const Phasor *half_shifts;  /* exp(−πi·k / 2·count), for the cosine basis */
} FftAxis;

typedef struct {
    const FftAxis *axis;
    ComplexGrid grid;
    bool along_x, inverse;
} FftPass;

/* Transforms the rows or columns from `first` up to `end`. */
KERNEL_DECLARE(void, fft_lines, (const FftPass *pass, int first, int end));
