/* Fourier and cosine transforms of a grid of any size, in place. Every build and thread count gives the same
 * bits. */
#pragma once

#include "base/memory.h"
#include "base/os/thread_pool.h"

typedef enum {
    FFT_PERIODIC, /* X[k] = Σ x[n]·exp(−2πi·n·k/N) */
    FFT_COSINE,   /* X[k] = Σ x[n]·cos(π·(n + ½)·k/N): the DCT-II, for an axis between walls */
} FftBasis;

/* Rows are `stride` floats apart, and need no padding. Two real grids can be transformed at once, as a + i·b.
 * With Z* the conjugate of the mode that runs the other way, A = (Z + Z*) / 2 and B = (Z − Z*) / 2i. */
typedef struct {
    float *real, *imaginary;
    size_t stride;
} ComplexGrid;

typedef struct Fft Fft;

/* It lasts as long as the arena, and any number of threads may use it at once. */
const Fft *fft_create(int columns, int rows, FftBasis along_x, FftBasis along_y, Arena *arena);
void fft_forward(const Fft *fft, ComplexGrid grid, ThreadPool *threads);
/* Undoes fft_forward, but for a factor: the grid comes back multiplied by columns·rows. */
void fft_inverse(const Fft *fft, ComplexGrid grid, ThreadPool *threads);

/* How many waves of a mode fit along an axis of `count` cells. Negative in a periodic axis's second half. */
static inline double fft_cycles(FftBasis basis, int count, int mode)
{
    return basis == FFT_COSINE ? mode / 2.0 : 2 * mode > count ? mode - count : mode;
}
