/* The crust of lava. */
#include "render/side/presets/lanes_preset.h"

typedef struct {
    Floats gap;  /* to the nearest crack, in cells */
    Floats tilt; /* toward the plate's upper left */
    Floats tone; /* each plate's own, from 0 to 1 */
} CrustPlate;

enum { NEIGHBOURS = 9 };

/* The centres of the plates in and around a cell, from its corner. Most rows lie in the cell of the last. */
typedef struct {
    Ints column, row;
    Floats x[NEIGHBOURS], y[NEIGHBOURS], tone[NEIGHBOURS];
} Neighbourhood;

static void find_neighbours(Neighbourhood *around, LatticeSpan u, Ints line, int count, uint32_t seed)
{
    Ints columns[] = {u.before - 1 + (count & (u.before == 0)), u.before, u.after};
    around->column = u.after;
    around->row = line;
#pragma GCC unroll 9
    for (int i = 0; i < NEIGHBOURS; i++) {
        int row = i / 3 - 1, column = i % 3 - 1;
        Words bits = lanes_hash(columns[column + 1], line + row, seed);
        around->x[i] = lanes_hash_slice(bits, 0) * 0.8f + (0.1f + (float)column);
        around->y[i] = lanes_hash_slice(bits, 1) * 0.8f + (0.1f + (float)row);
        around->tone[i] = lanes_hash_slice(bits, 2);
    }
}

/* Worley noise (1996), repeating every `count` columns. The gap is F2 - F1. */
LANES_INLINE CrustPlate plate_at(Neighbourhood *around, Floats x, Floats y, int count, uint32_t seed)
{
    LatticeSpan u = lattice_span(x, count), v = lattice_span(y, 0);
    if (!lanes_all((u.after == around->column) & (v.before == around->row)))
        find_neighbours(around, u, v.before, count, seed);
    Floats nearest = splat(9), second = splat(9);
    CrustPlate plate = {splat(0), splat(0), splat(0)};
#pragma GCC unroll 9
    for (int i = 0; i < NEIGHBOURS; i++) {
        Floats to_x = around->x[i] - u.fraction, to_y = around->y[i] - v.fraction;
        Floats square = to_x * to_x + to_y * to_y;
        plate.tilt = lanes_select(square < nearest, to_x * 0.5f + to_y, plate.tilt);
        plate.tone = lanes_select(square < nearest, around->tone[i], plate.tone);
        second = lanes_min(second, lanes_max(nearest, square));
        nearest = lanes_min(nearest, square);
    }
    plate.gap = lanes_sqrt(second) - lanes_sqrt(nearest);
    return plate;
}

/* Plates knead past each other. */
static void find_plates(const Column *column, const Floats *grain, CrustPlate *plates)
{
    float slow = column->frame->cycles.slow;
    int count = count_across(column, 40);
    Floats long_waves = features_across(column, 150), short_waves = features_across(column, 110);
    Floats x[TILE_HEIGHT], y[TILE_HEIGHT];
    for (int i = 0; i < column->rows; i++) {
        Floats down = column->down[i];
        x[i] = column->across * (float)count + wave_at(long_waves, down, 0.011f, slow) * 0.2f +
               grain[i] * 0.045f;
        y[i] = down * (1 / 27.0f) + wave_at(short_waves, down, -0.006f, -slow) * 0.17f - grain[i] * 0.05f;
    }
    Neighbourhood around = {.column = splat_int(-1)};
    for (int i = 0; i < column->rows; i++)
        plates[i] = plate_at(&around, x[i], y[i], count, column->frame->seed);
}

/* They melt away near the surface and where the heat wells up. */
static void find_melt(const Column *column, Floats *melt)
{
    ColumnNoise noise;
    column_noise_start(&noise, column, 120, 2);
    Floats waves = features_across(column, 260);
    float phase = 2 * column->frame->cycles.slow;
    for (int i = 0; i < column->rows; i++) {
        Floats depth = column->depth[i], down = column->down[i];
        Floats welling =
            column_noise_at(&noise, down * (1 / 70.0f)) + wave_at(waves, down, 0.004f, phase) * 0.3f;
        melt[i] = lanes_saturate(0.15f + welling * 0.42f) + 1.1f / (1.0f + depth * depth * 0.0013f);
    }
}

/* Each step has a loop of its own, so that the CPU works on several rows at once. */
void KERNEL(add_crust)(Column *column)
{
    Floats grains[TILE_HEIGHT], melts[TILE_HEIGHT], heats[TILE_HEIGHT], reliefs[TILE_HEIGHT];
    CrustPlate plates[TILE_HEIGHT];
    ColumnNoise noise;
    int rows = column->rows;
    column_noise_start(&noise, column, 9, 1);
    for (int i = 0; i < rows; i++)
        grains[i] = column_noise_at(&noise, column->down[i] * (1 / 8.0f));
    find_plates(column, grains, plates);
    find_melt(column, melts);
    for (int i = 0; i < rows; i++) {
        CrustPlate plate = plates[i];
        Floats melt = melts[i], grain = grains[i];
        Floats crack = lanes_saturate(1.0f - (plate.gap - melt * 0.12f) / (0.085f + melt * 0.2f));
        Floats warmth = lanes_square(lanes_positive(1.0f - plate.gap * 1.7f)) * (0.16f + melt * 0.24f);
        Floats heat = warmth + melt * melt * (0.2f + plate.tone * 0.22f) +
                      crack * crack * (0.36f + lanes_min(melt, splat(0.5f)) * 0.3f);
        heats[i] = lanes_max(heat, 0.85f - lanes_smoothstep(2, 26, column->depth[i] + grain * 2.0f));
        reliefs[i] = (plate.tilt * 0.9f + plate.tone * 0.4f + grain * 0.4f) * (1.0f - crack);
    }
    for (int i = 0; i < rows; i++) {
        Rgb color =
            rgb_add_scaled(color_of_heat(column->layer, heats[i]), rgb_of(0.1f, 0.085f, 0.085f), reliefs[i]);
        column->albedos[i].color =
            rgb_mix(column->albedos[i].color, color, lanes_smoothstep(3, 9, column->depth[i]));
    }
}
