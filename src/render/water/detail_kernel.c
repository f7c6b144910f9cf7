#include "render/water/detail.h"

#include <stdlib.h>

#include "base/simd/lanes_maths.h"

typedef struct {
    float sine[WAVELET_SIDE], cosine[WAVELET_SIDE];
    float padding[WIDE_LANES]; /* keeps the tables out of each other's cache sets */
} SineTable;

static void fill_table(SineTable *table, int cycles, float phase)
{
    for (int i = 0; i < WAVELET_SIDE; i += LANES) {
        Floats turns = lanes_to_floats(lanes_count_from(i)) * ((float)cycles / (float)WAVELET_SIDE) + phase;
        lanes_store(table->sine + i, lanes_sin_turns(turns));
        lanes_store(table->cosine + i, lanes_sin_turns(turns + 0.25f));
    }
}

enum { ROWS_AT_ONCE = 4 }; /* their sums stay in registers */

/* cos(a + b) splits into a table along x and one along y. */
void KERNEL(wavelets_sum)(const Wavelet *wavelets, float *slope_x, float *slope_y)
{
    SineTable *across = NEW_ARRAY(SineTable, 2 * WAVELET_COUNT), *down = across + WAVELET_COUNT;
    for (int i = 0; i < WAVELET_COUNT; i++) {
        fill_table(&across[i], wavelets[i].cycles_x, 0);
        fill_table(&down[i], wavelets[i].cycles_y, wavelets[i].phase);
    }
    for (int y = 0; y < WAVELET_SIDE; y += ROWS_AT_ONCE)
        for (int x = 0; x < WAVELET_SIDE; x += LANES) {
            Floats sum_x[ROWS_AT_ONCE] = {0}, sum_y[ROWS_AT_ONCE] = {0};
            for (int i = 0; i < WAVELET_COUNT; i++) {
                Floats cosine = lanes_load(across[i].cosine + x), sine = lanes_load(across[i].sine + x);
#pragma GCC unroll 4
                for (int row = 0; row < ROWS_AT_ONCE; row++) {
                    Floats wave = cosine * down[i].cosine[y + row] - sine * down[i].sine[y + row];
                    sum_x[row] += wave * wavelets[i].slope_x;
                    sum_y[row] += wave * wavelets[i].slope_y;
                }
            }
#pragma GCC unroll 4
            for (int row = 0; row < ROWS_AT_ONCE; row++) {
                int at = (y + row) * WAVELET_SIDE + x;
                lanes_store(slope_x + at, sum_x[row]);
                lanes_store(slope_y + at, sum_y[row]);
            }
        }
    free(across);
}
