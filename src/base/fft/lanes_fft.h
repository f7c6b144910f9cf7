/* Stockham's self-sorting FFT, by decimation in frequency, on a line in each lane. */
#pragma once

#include "base/fft/fft_kernel.h"
#include "base/fft/lanes_complex.h"

LANES_INLINE Complexes complex_turn(Complexes a, Phasor w)
{
    return complex_multiply(a, (Complexes){splat(w.real), splat(w.imaginary)});
}

/* Each butterfly is the transform of `radix` values that lie `gap` apart. */
LANES_INLINE void butterfly_4(const Complexes *in, ptrdiff_t gap, Complexes *out)
{
    Complexes even_sum = complex_add(in[0], in[2 * gap]), even = complex_subtract(in[0], in[2 * gap]);
    Complexes odd_sum = complex_add(in[gap], in[3 * gap]), odd = complex_subtract(in[gap], in[3 * gap]);
    out[0] = complex_add(even_sum, odd_sum);
    out[1] = complex_subtract_i(even, odd);
    out[2] = complex_subtract(even_sum, odd_sum);
    out[3] = complex_add_i(even, odd);
}

/* Inputs j and radix − j share a cosine and a sine, and so do those outputs. */
LANES_INLINE void butterfly_odd(const Complexes *in, ptrdiff_t gap, int radix, const Phasor *twiddles,
                                Complexes *out)
{
    Complexes sums[FFT_LARGEST_RADIX / 2 + 1], differences[FFT_LARGEST_RADIX / 2 + 1];
    out[0] = in[0];
#pragma GCC unroll 2
    for (int j = 1; 2 * j < radix; j++) {
        sums[j] = complex_add(in[j * gap], in[(radix - j) * gap]);
        differences[j] = complex_subtract(in[j * gap], in[(radix - j) * gap]);
        out[0] = complex_add(out[0], sums[j]);
    }
#pragma GCC unroll 2
    for (int k = 1; 2 * k < radix; k++) {
        Complexes even = in[0], odd = {0};
        int power = 0;
#pragma GCC unroll 2
        for (int j = 1; 2 * j < radix; j++) {
            power += power + k < radix ? k : k - radix;
            even = complex_add(even, complex_scale(sums[j], twiddles[power * gap].real));
            odd = complex_add(odd, complex_scale(differences[j], twiddles[power * gap].imaginary));
        }
        out[k] = complex_add_i(even, odd);
        out[radix - k] = complex_subtract_i(even, odd);
    }
}

/* `done` is the product of the earlier stages' radices. The last stage's twiddles are all 1. */
LANES_INLINE void fft_stage(const FftAxis *axis, int radix, ptrdiff_t done, const Complexes *restrict from,
                            Complexes *restrict to)
{
    const Phasor *twiddles = axis->twiddles;
    ptrdiff_t gap = axis->length / radix;
    for (ptrdiff_t block = 0; block < gap; block += done)
        for (ptrdiff_t i = 0; i < done; i++) {
            const Complexes *in = from + block + i;
            Complexes out[FFT_LARGEST_RADIX], *target = to + radix * block + i;
            if (radix == 4) {
                butterfly_4(in, gap, out);
            } else if (radix == 2) {
                out[0] = complex_add(in[0], in[gap]);
                out[1] = complex_subtract(in[0], in[gap]);
            } else {
                butterfly_odd(in, gap, radix, twiddles, out);
            }
            target[0] = out[0];
#pragma GCC unroll 4
            for (int k = 1; k < radix; k++)
                target[k * done] = block ? complex_turn(out[k], twiddles[k * block]) : out[k];
        }
}

/* Returns whichever of the two arrays holds the result. */
static inline Complexes *fft_stages(const FftAxis *axis, Complexes *values, Complexes *spare)
{
    ptrdiff_t done = 1;
    for (int stage = 0; stage < axis->stages; done *= axis->radices[stage++]) {
        switch (axis->radices[stage]) { /* a constant radix unrolls */
        case 2: fft_stage(axis, 2, done, values, spare); break;
        case 3: fft_stage(axis, 3, done, values, spare); break;
        case 4: fft_stage(axis, 4, done, values, spare); break;
        case 5: fft_stage(axis, 5, done, values, spare); break;
        default: fft_stage(axis, axis->radices[stage], done, values, spare);
        }
        Complexes *written = spare;
        spare = values;
        values = written;
    }
    return values;
}
