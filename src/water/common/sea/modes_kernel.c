#include "water/common/sea/modes_kernel.h"

#include "base/fft/lanes_complex.h"
#include "base/math/maths.h"
#include "base/simd/lanes_maths.h"
#include "water/common/lanes_unpadded.h"

static float row_wavenumber(const Sea *sea, int row)
{
    return (float)(TAU * fft_cycles(FFT_PERIODIC, sea->settings.rows, row) / sea->settings.height);
}

LANES_INLINE Complexes unit_phasor(Floats turns)
{
    return (Complexes){lanes_sin_turns(turns + 0.25f), lanes_sin_turns(turns)};
}

/* Waves that cross the wind count as this many times shorter, so that whitecaps lie along the crests. */
static const float CREST_ASPECT = 3;

/* The compression for each metre of height. */
LANES_INLINE Floats compression_gain(const Sea *sea, Floats k_x, float k_y, Floats reach)
{
    Floats along = k_x * sea->wind_x + k_y * sea->wind_y, across = k_x * sea->wind_y - k_y * sea->wind_x;
    Floats beyond = (lanes_square(along) + lanes_square(across * CREST_ASPECT)) *
                    (1 / (sea->breaking_wavenumber * sea->breaking_wavenumber));
    return (k_x * k_x + k_y * k_y) * reach / (1.0f + beyond * beyond);
}

LANES_INLINE Floats table_at(const float *table, Floats position)
{
    Ints index = lanes_to_ints(position);
    IntPairs pair = lanes_gather_pairs(table, index);
    return lanes_mix((Floats)pair.first, (Floats)pair.second, position - lanes_to_floats(index));
}

/* In turns, at the first cell's centre. A wave's phase follows from how it fits the tile, so that more cells
 * add detail to the same sea. `sign` is −1 for the waves that run the other way. */
LANES_INLINE Floats random_phases(const SeaSettings *settings, int column, int row, int sign)
{
    int cycles_y = sign * (int)fft_cycles(FFT_PERIODIC, settings->rows, row);
    RandomKey key = random_branch(settings->key, (uint64_t)cycles_y);
    int32_t cycles_x[LANES], draws[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        cycles_x[lane] = sign * (int)fft_cycles(FFT_PERIODIC, settings->columns, column + lane);
        draws[lane] = (int32_t)(random_branch(key, (uint64_t)cycles_x[lane]) >> 40);
    }
    return lanes_to_floats(lanes_load_ints(draws)) * 0x1p-24f +
           lanes_to_floats(lanes_load_ints(cycles_x)) * (0.5f / (float)settings->columns) +
           (float)cycles_y * (0.5f / (float)settings->rows);
}

void KERNEL(sea_fill_row)(const void *modes_fill, int row)
{
    const ModesFill *fill = modes_fill;
    const Sea *sea = fill->sea;
    const SeaSettings *settings = &sea->settings;
    const RadialTables *tables = &fill->tables;
    float k_y = row_wavenumber(sea, row), start = (float)settings->band_start;
    float end =
        (float)(sea_band_end(settings) * (1 - 1e-6)); /* short of Nyquist's mode, which cannot travel */
    float sums[3][MAX_LANES] = {0};
    for (int column = 0; column < (int)sea->stride; column += LANES) {
        size_t at = (size_t)row * sea->stride + (size_t)column;
        Floats k_x = lanes_load(sea->wavenumbers_x + column), k_squared = k_x * k_x + k_y * k_y;
        Floats k = lanes_sqrt(k_squared);
        Ints in_band = (k > 0.0f) & (k >= start) & (k < end);
        k = lanes_select(in_band, k, splat(end));
        Floats position = lanes_sqrt(k / end) * (float)(tables->size - 2);
        Floats amplitude = lanes_keep(in_band, table_at(tables->amplitude, position));
        Floats half_kappa = 0.5f * table_at(tables->concentration, position);
        Floats cosine = lanes_clamp((k_x * sea->wind_x + k_y * sea->wind_y) / k, -1, 1);
        Floats ahead = lanes_snap_tiny(amplitude * lanes_exp(half_kappa * (cosine - 1.0f)), 1e-12f);
        Floats behind = lanes_snap_tiny(amplitude * lanes_exp(half_kappa * (-cosine - 1.0f)), 1e-12f);
        Complexes with = unit_phasor(random_phases(settings, column, row, 1));
        Complexes against = unit_phasor(random_phases(settings, column, row, -1));
        Floats reach = 1.0f / (k * table_at(tables->depth_factor, position));
        lanes_store(sea->ahead_real + at, ahead * with.real);
        lanes_store(sea->ahead_imaginary + at, ahead * with.imaginary);
        lanes_store(sea->behind_real + at, behind * against.real);
        lanes_store(sea->behind_imaginary + at, behind * -against.imaginary);
        lanes_store(sea->reach + at, reach);
        lanes_store_ints(sea->repeats + at,
                         lanes_to_ints(lanes_clamp(table_at(tables->repeats, position) + 0.5f, 1, 1e9f)));

        Floats variance = ahead * ahead + behind * behind;
        Floats terms[] = {variance, variance * k_squared,
                          variance * lanes_square(compression_gain(sea, k_x, k_y, reach))};
        for (size_t i = 0; i < COUNT_OF(terms); i++) {
            float *sum = sums[i] + column % MAX_LANES;
            lanes_store(sum, lanes_load(sum) + terms[i]);
        }
    }
    for (int lane = 0; lane < MAX_LANES; lane++) {
        fill->variances[row].height += sums[0][lane];
        fill->variances[row].slope += sums[1][lane];
        fill->variances[row].compression += sums[2][lane];
    }
}

/* The two waves of each mode at one time. */
typedef struct {
    Complexes ahead, behind;
} WavePair;

/* Whole numbers wrap exactly, so the phase is as good after a day as at the start. */
LANES_INLINE WavePair waves_at(const Sea *sea, size_t at, uint32_t phase)
{
    Words turned = (Words)lanes_load_ints(sea->repeats + at) * phase;
    Complexes turn = unit_phasor(lanes_to_floats((Ints)(turned >> 8)) * 0x1p-24f);
    Complexes ahead = {lanes_load(sea->ahead_real + at), lanes_load(sea->ahead_imaginary + at)};
    Complexes behind = {lanes_load(sea->behind_real + at), lanes_load(sea->behind_imaginary + at)};
    return (WavePair){complex_multiply(ahead, (Complexes){turn.real, -turn.imaginary}),
                      complex_multiply(behind, turn)};
}

LANES_INLINE Complexes quantity_of(const Sea *sea, size_t at, SeaQuantity quantity, WavePair waves,
                                   Floats k_x, float k_y)
{
    Complexes height = complex_add(waves.ahead, waves.behind), quarter = {-height.imaginary, height.real};
    Floats reach = lanes_load(sea->reach + at);
    switch (quantity) {
    case SEA_HEIGHT: return height;
    case SEA_SLOPE_X: return complex_weigh(quarter, k_x);
    case SEA_SLOPE_Y: return complex_scale(quarter, k_y);
    case SEA_SHIFT_X: return complex_weigh(quarter, k_x * reach * (float)sea->settings.choppiness);
    case SEA_SHIFT_Y: return complex_weigh(quarter, k_y * reach * (float)sea->settings.choppiness);
    case SEA_COMPRESSION: return complex_weigh(height, compression_gain(sea, k_x, k_y, reach));
    default: {
        Floats frequency =
            lanes_to_floats(lanes_load_ints(sea->repeats + at)) * (float)(TAU / sea->settings.period);
        Complexes falling = complex_subtract(waves.ahead, waves.behind);
        return complex_weigh((Complexes){falling.imaginary, -falling.real}, reach * frequency);
    }
    }
}

void KERNEL(sea_turn_row)(const void *modes_turn, int row)
{
    const ModesTurn turn = *(const ModesTurn *)modes_turn;
    const Sea sea = *turn.sea;
    int columns = sea.settings.columns;
    ptrdiff_t first = (ptrdiff_t)row * columns;
    float k_y = row_wavenumber(&sea, row);
    for (int column = 0; column < columns; column += LANES) {
        size_t at = (size_t)row * sea.stride + (size_t)column;
        Floats k_x = lanes_load(sea.wavenumbers_x + column);
        WavePair waves = waves_at(&sea, at, turn.phases[0]);
        Complexes both = quantity_of(&sea, at, turn.fields[0].quantity, waves, k_x, k_y);
        if (turn.count == 2) {
            if (turn.phases[1] != turn.phases[0]) waves = waves_at(&sea, at, turn.phases[1]);
            both = complex_add_i(both, quantity_of(&sea, at, turn.fields[1].quantity, waves, k_x, k_y));
        }
        row_store(turn.fields[0].values + first, column, columns, both.real);
        row_store(turn.fields[1].values + first, column, columns, both.imaginary);
    }
}
