#include "render/water/detail.h"

#include <stdlib.h>

#include "base/simd/lanes_maths.h"

enum { HALF = WAVELET_SIDE / 2, PARITIES = 4 };

typedef struct {
    float sine[HALF], cosine[HALF];
    float padding[WIDE_LANES]; /* keeps the tables out of each other's cache sets */
} SineTable;

static void fill_table(SineTable *table, int cycles, float phase)
{
    for (int i = 0; i < HALF; i += LANES) {
        Floats turns = lanes_to_floats(lanes_count_from(i)) * ((float)cycles / (float)WAVELET_SIDE) + phase;
        lanes_store(table->sine + i, lanes_sin_turns(turns));
        lanes_store(table->cosine + i, lanes_sin_turns(turns + 0.25f));
    }
}

/* cos(a + b) splits into a table along x and one along y. */
typedef struct {
    SineTable across, down;
    float slope_x, slope_y;
} SplitWavelet;

enum { ROWS_AT_ONCE = 4 }; /* their sums stay in registers */

/* Half a repeat on, a wave with an odd number of cycles has changed its sign. So the sums of each parity
 * along x and y, in one quarter of the field, give all four quarters. */
LANES_INLINE void store_quarters(float *field, const Floats sums[PARITIES])
{
    const ptrdiff_t below = (ptrdiff_t)HALF * WAVELET_SIDE;
    lanes_store(field, (sums[0] + sums[1]) + (sums[2] + sums[3]));
    lanes_store(field + HALF, (sums[0] - sums[1]) + (sums[2] - sums[3]));
    lanes_store(field + below, (sums[0] + sums[1]) - (sums[2] + sums[3]));
    lanes_store(field + below + HALF, (sums[0] - sums[1]) - (sums[2] - sums[3]));
}

static void sum_block(SplitWavelet *const starts[PARITIES + 1], int x, int y, float *slope_x, float *slope_y)
{
    Floats sums_x[ROWS_AT_ONCE][PARITIES], sums_y[ROWS_AT_ONCE][PARITIES];
    for (int parity = 0; parity < PARITIES; parity++) {
        Floats sum_x[ROWS_AT_ONCE] = {0}, sum_y[ROWS_AT_ONCE] = {0};
        for (const SplitWavelet *split = starts[parity]; split < starts[parity + 1]; split++) {
            Floats cosine = lanes_load(split->across.cosine + x), sine = lanes_load(split->across.sine + x);
#pragma GCC unroll 4
            for (int row = 0; row < ROWS_AT_ONCE; row++) {
                Floats wave = cosine * split->down.cosine[y + row] - sine * split->down.sine[y + row];
                sum_x[row] += wave * split->slope_x;
                sum_y[row] += wave * split->slope_y;
            }
        }
#pragma GCC unroll 4
        for (int row = 0; row < ROWS_AT_ONCE; row++) {
            sums_x[row][parity] = sum_x[row];
            sums_y[row][parity] = sum_y[row];
        }
    }
    for (int row = 0, at = y * WAVELET_SIDE + x; row < ROWS_AT_ONCE; row++, at += WAVELET_SIDE) {
        store_quarters(slope_x + at, sums_x[row]);
        store_quarters(slope_y + at, sums_y[row]);
    }
}

void KERNEL(wavelets_sum)(const Wavelet *wavelets, float *slope_x, float *slope_y)
{
    SplitWavelet *starts[PARITIES + 1] = {memory_allocate(WAVELET_COUNT, sizeof(SplitWavelet))};
    for (int parity = 0; parity < PARITIES; parity++) {
        SplitWavelet *split = starts[parity];
        for (const Wavelet *wavelet = wavelets; wavelet < wavelets + WAVELET_COUNT; wavelet++) {
            if ((wavelet->cycles_x & 1) + 2 * (wavelet->cycles_y & 1) != parity) continue;
            fill_table(&split->across, wavelet->cycles_x, 0);
            fill_table(&split->down, wavelet->cycles_y, wavelet->phase);
            split->slope_x = wavelet->slope_x;
            split++->slope_y = wavelet->slope_y;
        }
        starts[parity + 1] = split;
    }
    for (int y = 0; y < HALF; y += ROWS_AT_ONCE)
        for (int x = 0; x < HALF; x += LANES)
            sum_block(starts, x, y, slope_x, slope_y);
    free(starts[0]);
}
