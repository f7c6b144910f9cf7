#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/testing.h"
#include "water/common/sea/sea.h"

static SeaSettings breeze(int cells)
{
    return (SeaSettings){.wind = {.speed = 8, .direction = 30, .fetch = 20000, .spread = 30},
                         .gravity = 9.81,
                         .depth = 200,
                         .choppiness = 1,
                         .width = 200,
                         .height = 200,
                         .columns = cells,
                         .rows = cells,
                         .band_end = INFINITY,
                         .key = 1};
}

typedef struct {
    Arena arena;
    const Sea *sea;
    int side, cells;
} Tile;

static Tile tile_of(SeaSettings settings)
{
    Tile tile = {.side = settings.columns, .cells = settings.columns * settings.rows};
    tile.sea = sea_create(&settings, NULL, &tile.arena);
    return tile;
}

static float *field(Tile *tile, SeaQuantity quantity, double time)
{
    float *values = ARENA_ARRAY(&tile->arena, float, tile->cells);
    sea_evaluate(tile->sea, (SeaField){quantity, time, values}, (SeaField){0}, NULL);
    return values;
}

static double mean_product(const Tile *tile, const float *a, const float *b)
{
    double sum = 0;
    for (int i = 0; i < tile->cells; i++)
        sum += (double)a[i] * b[i];
    return sum / tile->cells;
}

static double rms(const Tile *tile, const float *values) { return sqrt(mean_product(tile, values, values)); }

static float *scaled_difference(Tile *tile, const float *a, const float *b, double scale)
{
    float *values = ARENA_ARRAY(&tile->arena, float, tile->cells);
    for (int i = 0; i < tile->cells; i++)
        values[i] = (float)((a[i] - b[i]) * scale);
    return values;
}

static float *moved(Tile *tile, const float *from, int dx, int dy)
{
    float *values = ARENA_ARRAY(&tile->arena, float, tile->cells);
    for (int i = 0, n = tile->side; i < tile->cells; i++)
        values[i] = from[wrap_int(i / n + dy, n) * n + wrap_int(i % n + dx, n)];
    return values;
}

static float *derivative(Tile *tile, const float *of, int dx, int dy)
{
    return scaled_difference(tile, moved(tile, of, dx, dy), moved(tile, of, -dx, -dy), tile->side / 400.0);
}

static void assert_fields_agree(Tile *tile, const float *a, const float *b, double share)
{
    assert_between(rms(tile, scaled_difference(tile, a, b, 1)) / rms(tile, a), 0, share);
}

TEST(every_seed_has_the_height_of_the_spectrum)
{
    SeaSettings settings = breeze(256);
    for (settings.key = 1; settings.key <= 3; settings.key++) {
        Tile tile = tile_of(settings);
        double height = 4 * rms(&tile, field(&tile, SEA_HEIGHT, 5));
        print_message("significant height %.3f m\n", height);
        assert_near(height, 0.716, 0.01);
        assert_near(4 * sea_deviations(tile.sea).height, height, 0.005);
        arena_free(&tile.arena);
    }
    WindSpectrum spectrum = wind_spectrum(&settings.wind, 9.81);
    assert_near(wind_significant_height(&spectrum), 0.716, 0.002);
}

TEST(slopes_shift_flow_and_compression_belong_to_the_height)
{
    SeaSettings settings = breeze(90);
    settings.band_end = 0.4; /* long enough for central differences, to 6% */
    Tile tile = tile_of(settings);
    float *height = field(&tile, SEA_HEIGHT, 2);
    assert_fields_agree(&tile, field(&tile, SEA_SLOPE_X, 2), derivative(&tile, height, 1, 0), 0.1);
    assert_fields_agree(&tile, field(&tile, SEA_SLOPE_Y, 2), derivative(&tile, height, 0, 1), 0.1);
    for (int axis = 0; axis < 2; axis++) {
        SeaQuantity shift = axis ? SEA_SHIFT_Y : SEA_SHIFT_X;
        assert_fields_agree(
            &tile, derivative(&tile, field(&tile, SEA_POTENTIAL, 2), 1 - axis, axis),
            scaled_difference(&tile, field(&tile, shift, 2.01), field(&tile, shift, 1.99), 50), 0.1);
    }
    float *compression = field(&tile, SEA_COMPRESSION, 2);
    assert_fields_agree(&tile, compression,
                        scaled_difference(&tile, derivative(&tile, field(&tile, SEA_SHIFT_X, 2), -1, 0),
                                          derivative(&tile, field(&tile, SEA_SHIFT_Y, 2), 0, 1), 1),
                        0.1);
    /* The water is drawn toward the crests. */
    assert_between(mean_product(&tile, compression, height) / rms(&tile, compression) / rms(&tile, height),
                   0.95, 1);
    assert_near(rms(&tile, compression) / sea_deviations(tile.sea).compression, 1, 0.02);
    arena_free(&tile.arena);
}

/* A wave that travels has ∂h/∂t = −c·∇h. */
TEST(it_travels_downwind)
{
    Tile tile = tile_of(breeze(96));
    float *fall = scaled_difference(&tile, field(&tile, SEA_HEIGHT, 0), field(&tile, SEA_HEIGHT, 0.01), 1);
    double heading = 360 * atan2_turns(mean_product(&tile, fall, field(&tile, SEA_SLOPE_Y, 0)),
                                       mean_product(&tile, fall, field(&tile, SEA_SLOPE_X, 0)));
    assert_near(heading, 30, 1);
    arena_free(&tile.arena);
}

TEST(bands_add_up_and_more_cells_keep_the_same_waves)
{
    SeaSettings settings = breeze(35);
    Tile coarse = tile_of(settings);
    double nyquist = sea_band_end(&settings);
    settings = breeze(105);
    Tile whole = tile_of(settings);
    settings.band_start = nyquist;
    Tile fine = tile_of(settings);
    float *rest = scaled_difference(&whole, field(&whole, SEA_HEIGHT, 1), field(&fine, SEA_HEIGHT, 1), 1);
    float *centres = ARENA_ARRAY(&coarse.arena, float, coarse.cells);
    for (int i = 0; i < coarse.cells; i++)
        centres[i] = rest[(i / 35 * 3 + 1) * 105 + i % 35 * 3 + 1];
    assert_fields_agree(&coarse, field(&coarse, SEA_HEIGHT, 1), centres, 0.01);
    arena_free(&coarse.arena);
    arena_free(&whole.arena);
    arena_free(&fine.arena);
}

TEST(a_shallow_bed_lowers_the_waves_and_no_gravity_leaves_none)
{
    SeaSettings settings = breeze(64);
    Tile deep = tile_of(settings);
    settings.depth = 1;
    Tile shallow = tile_of(settings);
    settings.gravity = 0;
    Tile flat = tile_of(settings);
    assert_between(sea_deviations(shallow.sea).height / sea_deviations(deep.sea).height, 0.3, 0.6);
    assert_true(rms(&flat, field(&flat, SEA_SHIFT_X, 1)) == 0);
    arena_free(&deep.arena);
    arena_free(&shallow.arena);
    arena_free(&flat.arena);
}

TEST(every_build_gives_the_same_bits)
{
    simd_use(SIMD_SCALAR);
    Tile first = tile_of(breeze(37));
    float *expected = field(&first, SEA_POTENTIAL, 1e5);
    for (int level = SIMD_BASELINE; level <= (int)simd_best(); level++) {
        simd_use((SimdLevel)level);
        Tile tile = tile_of(breeze(37));
        assert_memory_equal(field(&tile, SEA_POTENTIAL, 1e5), expected, 37 * 37 * sizeof(float));
        assert_true(sea_deviations(tile.sea).slope == sea_deviations(first.sea).slope);
        arena_free(&tile.arena);
    }
    arena_free(&first.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_has_the_height_of_the_spectrum),
        cmocka_unit_test(slopes_shift_flow_and_compression_belong_to_the_height),
        cmocka_unit_test(it_travels_downwind),
        cmocka_unit_test(bands_add_up_and_more_cells_keep_the_same_waves),
        cmocka_unit_test(a_shallow_bed_lowers_the_waves_and_no_gravity_leaves_none),
        cmocka_unit_test(every_build_gives_the_same_bits),
    };
    simd_use(simd_best());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
