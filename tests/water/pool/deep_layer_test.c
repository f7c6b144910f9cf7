#include <stdlib.h>

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char POOL[] = JSON({
    "water" : [ {
        "model" : "pipes",
        "rect" : [ 0, 0, 4, 4 ],
        "cells" : 24,
        "bed" : -0.5,
        "friction" : 0,
        "layer" : {"model" : "deep"}
    } ],
    "splashes" : [ {"x" : 1, "y" : 2, "speed" : 3, "width" : 0.5, "droplets" : false} ]
});
static const char SHALLOW[] = "water.0.model=shallow", WRAP[] = "water.0.edges=wrap";
static const char BEACH[] =
    "water.0.bed=" JSON({"shape" : "slope", "from" : -0.5, "to" : 0.1, "span" : [ 0.4, 1 ]});
static const char ISLAND[] = "water.0.islands=" JSON([ {"circle" : [ 2, 3, 0.5 ]} ]);
static const char WIND[] = "water.0.layer.wind=" JSON({"speed" : 4});

static const Surface *surface_at(Simulation *simulation, double tick)
{
    return &simulation_at(simulation, tick)->surfaces[0];
}

/* Of the standing wave with so many half waves along x. */
static double mode_amplitude(const Surface *surface, int mode)
{
    double sum = 0;
    for (size_t i = 0; i < surface_size(surface); i++)
        sum += surface->height[i] *
               cos_turns(mode * ((double)(i % (size_t)surface->columns) + 0.5) / (2 * surface->columns));
    return sum;
}

/* From its first six zero crossings. It frees the scene. */
static double mode_period(Scene *scene, int mode)
{
    Simulation pool = simulation_begin(scene, 1);
    double first = 0, last = 0, before = mode_amplitude(surface_at(&pool, 2), mode);
    int crossings = 0;
    for (int tick = 3; crossings < 6 && tick < 600; tick++) {
        double now = mode_amplitude(surface_at(&pool, tick), mode);
        if (now * before < 0) {
            last = tick - now / (now - before);
            if (crossings++ == 0) first = last;
        }
        before = now;
    }
    simulation_end(&pool);
    return (last - first) / 60 * 2 / 5;
}

static double exact_period(int mode, double depth)
{
    double k = mode * PI / 4;
    return TAU / sqrt((9.81 * k + 7.3e-5 * k * k * k) * tanh(k * depth));
}

TEST(standing_ripples_follow_the_dispersion_relation)
{
    for (int mode = 4; mode <= 12; mode += 4) {
        assert_near(mode_period(SCENE(POOL), mode) / exact_period(mode, 0.5), 1, 0.001);
        assert_near(mode_period(SCENE(POOL, SHALLOW, "water.0.cells=48", "water.0.layer.factor=1"), mode) /
                        exact_period(mode, 0.5),
                    1, 0.001);
    }
}

TEST(ripples_feel_the_present_depth_of_water_far_above_its_level)
{
    Scene *scene = SCENE(POOL, "water.0.bed=30", "water.0.initial.height=30.35");
    assert_near(mode_period(scene, 4) / exact_period(4, 0.35), 1, 0.001);
}

TEST(a_current_carries_rings_without_smearing_them)
{
    const char *finer = "water.0.layer.factor=4", *middle = "splashes.0.x=2";
    Simulation still = simulation_begin(SCENE(POOL, WRAP, finer, middle), 1);
    Simulation river = simulation_begin(
        SCENE(POOL, WRAP, finer, middle, "water.0.initial.flow_x=3", "water.0.initial.flow_y=-0.5"), 1);
    const Surface *expected = surface_at(&still, 60), *surface = surface_at(&river, 60);
    double errors = 0, squares = 0;
    for (int j = 0; j < 96; j++)
        for (int i = 0; i < 96; i++) {
            double height = expected->height[j * 96 + i];
            double error = surface->height[wrap_int(j - 12, 96) * 96 + wrap_int(i + 72, 96)] - height;
            errors += error * error;
            squares += height * height;
        }
    print_message("RMS error after 72 cells: %.2f%%\n", 100 * sqrt(errors / squares));
    assert_between(sqrt(errors / squares), 0, 0.02);
    simulation_end(&still);
    simulation_end(&river);
}

typedef struct {
    double ahead;   /* the share of the slope energy from 1 to 4 m away */
    double bearing; /* degrees from astern, at which there is most from 3 to 6 m away */
} Wake;

/* Of a ball that is towed at 1.2 m/s to (9, 4). */
static Wake wake_of(const char *water)
{
    const char *scene = JSON({
        "tick_rate" : 30,
        "water" :
            [ {"model" : "pipes", "rect" : [ 0, 0, 12, 8 ], "cells" : 72, "bed" : -1.5, "edges" : "open"} ],
        "bodies" : [ {"size" : 0.5, "droplets" : false, "path" : [ [ 0, 0.6, 4, 0 ], [ 8, 10.2, 4, 0 ] ]} ]
    });
    Simulation pool = simulation_begin(SCENE(scene, water), 1);
    const Surface *surface = surface_at(&pool, 210);
    double cell_size = 12.0 / surface->columns, ahead = 0, all = 0, bearings[91] = {0};
    for (int j = 1; j < surface->rows - 1; j++)
        for (int i = 1; i < surface->columns - 1; i++) {
            const float *height = surface->height + (ptrdiff_t)j * surface->columns + i;
            double slope_x = height[1] - height[-1],
                   slope_y = height[surface->columns] - height[-surface->columns];
            double energy = slope_x * slope_x + slope_y * slope_y;
            double x = (i + 0.5) * cell_size - 9, y = (j + 0.5) * cell_size - 4, distance = hypot(x, y);
            if (distance > 3 && distance < 6) bearings[(int)(atan2(fabs(y), -x) * 90 / PI)] += energy;
            if (distance < 1 || distance > 4) continue;
            all += energy;
            ahead += x > 0 ? energy : 0;
        }
    int most = 0;
    for (int i = 0; i < 91; i++)
        if (bearings[i] > bearings[most]) most = i;
    simulation_end(&pool);
    return (Wake){ahead / all, 2 * most + 1};
}

TEST(a_towed_body_leaves_its_wake_behind_it)
{
    Wake deep = wake_of("water.0.layer=" JSON({"model" : "deep"})), plain = wake_of("water.0.cells=72");
    print_message("ahead: %.1f%%, and %.1f%% with no layer; steepest at %.0f degrees\n", 100 * deep.ahead,
                  100 * plain.ahead, deep.bearing);
    assert_between(deep.ahead, 0, 0.05);
    assert_between(deep.bearing, 15, 21);
    assert_between(plain.ahead, 0.25, 1);
}

static double drawn_volume(const Surface *surface)
{
    double sum = 0;
    for (size_t i = 0; i < surface_size(surface); i++)
        sum += surface->depth[i];
    return sum * 16 / (double)surface_size(surface);
}

TEST(ripples_add_no_volume)
{
    const char *stirred = "water.0.initial.height=" JSON({"shape" : "slope", "from" : 0.05, "to" : -0.05});
    const char *beds[] = {"water.0.bed=-0.5", BEACH};
    for (size_t i = 0; i < COUNT_OF(beds); i++) {
        Simulation pool = simulation_begin(SCENE(POOL, beds[i], ISLAND, stirred, "splashes.0.every=0.2"), 1);
        double volume = surface_at(&pool, 0)->volume, drawn = drawn_volume(surface_at(&pool, 0));
        for (int tick = 20; tick <= 180; tick += 20) {
            assert_near(surface_at(&pool, tick)->volume / volume, 1, 1e-6);
            assert_near(drawn_volume(surface_at(&pool, tick)) / drawn, 1, 0.003);
        }
        simulation_end(&pool);
    }
}

/* The share of a splash's energy that is left after 8 s. It frees the scene. */
static double energy_left(Scene *scene)
{
    Simulation pool = simulation_begin(scene, 1);
    double first = surface_at(&pool, 2)->energy, last = surface_at(&pool, 480)->energy;
    simulation_end(&pool);
    return last / first;
}

TEST(walls_and_islands_reflect_ripples_and_beaches_take_them)
{
    assert_near(energy_left(SCENE(POOL)), 1, 0.01);
    assert_near(energy_left(SCENE(POOL, ISLAND)), 1, 0.01);
    assert_between(energy_left(SCENE(POOL, BEACH)), 0.1, 0.7);
}

TEST(no_ripple_passes_a_wall)
{
    const char *wall =
        "water.0.islands=" JSON([ {"polygon" : [ [ 2, -1 ], [ 2.17, -1 ], [ 2.17, 5 ], [ 2, 5 ] ]} ]);
    Simulation pool = simulation_begin(SCENE(POOL, wall), 1);
    const Surface *surface = surface_at(&pool, 120);
    assert_between(surface_peak(surface), 1e-3, 1);
    for (size_t i = 0; i < surface_size(surface); i++)
        if (i % 48 >= 26) assert_near(surface->height[i], 0, 0);
    simulation_end(&pool);
}

/* The RMS of the height's second difference along x, which long waves hardly have, in the right quarter. */
static double roughness(const Surface *surface)
{
    double sum = 0;
    for (int j = 0; j < 48; j++)
        for (int i = 35; i < 47; i++) {
            const float *height = surface->height + (ptrdiff_t)j * 48 + i;
            double bend = height[-1] - 2 * height[0] + height[1];
            sum += bend * bend;
        }
    return sqrt(sum / (48 * 12));
}

TEST(ripples_spread_over_land_that_has_flooded)
{
    const char *dam = "water.0.initial.height=" JSON({"shape" : "dam", "from" : 0.5, "to" : -0.5});
    const char *late = "splashes.0.time=6", *calming = "water.0.friction=1";
    Simulation calm = simulation_begin(SCENE(POOL, dam, calming, "splashes=[]"), 1);
    Simulation struck = simulation_begin(SCENE(POOL, dam, calming, late, "splashes.0.x=2.2"), 1);
    assert_near(surface_at(&struck, 0)->depth[47], 0, 0);
    double before = roughness(surface_at(&calm, 450)), after = roughness(surface_at(&struck, 450));
    assert_between(after, max_double(5 * before, 1e-4), 1);
    simulation_end(&calm);
    simulation_end(&struck);
}

TEST(a_splash_much_wider_than_the_depth_goes_to_the_pool)
{
    const char *thin = "water.0.bed=-0.2", *wide = "splashes.0.width=1.2",
               *none = "water.0=" JSON(
                   {"model" : "pipes", "rect" : [ 0, 0, 4, 4 ], "cells" : 24, "friction" : 0});
    Simulation layered = simulation_begin(SCENE(POOL, thin, wide), 1);
    Simulation plain = simulation_begin(SCENE(POOL, none, thin, wide), 1);
    assert_between(surface_at(&plain, 30)->energy, 1e-5, 1);
    assert_near(surface_at(&layered, 30)->energy, surface_at(&plain, 30)->energy, 0);
    simulation_end(&layered);
    simulation_end(&plain);
}

static double rms_difference(const float *a, const float *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)(a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(sum / (double)count);
}

TEST(wind_raises_ripples_of_its_spectrum_that_loop)
{
    enum { CELLS = 96 * 96 };
    static const float LEVEL[CELLS];
    Simulation once = simulation_begin(SCENE(POOL, WIND, "water.0.layer.factor=4", "splashes=[]"), 1);
    const Wind *wind = &once.scene->water.items->layer_wind;
    WindSpectrum spectrum = wind_spectrum(wind, 9.81);
    assert_near(TAU * 9.81 / (spectrum.peak * spectrum.peak), 6 * 4.0 / 96, 0.005);
    double deviation = wind_significant_height(&spectrum) / 4;
    assert_near(rms_difference(surface_at(&once, 7)->height, LEVEL, CELLS) / deviation, 1, 0.06);
    assert_near(surface_at(&once, 7)->energy / (9.81 * deviation * deviation * 16), 1, 0.12);
    simulation_end(&once);

    /* A loop is a blend of two runs, which would be 29% lower halfway unless they had the same ripples. */
    Simulation loop = simulation_begin(
        SCENE(POOL, WIND, "water.0.layer.factor=4", "splashes=[]", "loop=true", "duration=1"), 1);
    for (int tick = 0; tick < 60; tick += 10)
        assert_near(rms_difference(surface_at(&loop, tick)->height, LEVEL, CELLS) / deviation, 1, 0.06);
    simulation_end(&loop);
}

TEST(keys_default_by_the_pool_and_errors_name_the_cure)
{
    Scene *pipes = SCENE(POOL, "water.0.layer={}"), *shallow = SCENE(POOL, SHALLOW, "water.0.layer={}");
    assert_int_equal(pipes->water.items->layer_model, LAYER_SHALLOW);
    assert_int_equal(shallow->water.items->layer_model, LAYER_DEEP);
    scene_free(pipes);
    scene_free(shallow);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.layer=" JSON({"factor" : 1})), "set it from 2 to 8");
    assert_contains(SCENE_MESSAGES(POOL, "water.0.layer=" JSON({"wind" : {"speed" : 4}})), "a deep layer");
}

static Scene *busy_scene(void)
{
    return SCENE(POOL, BEACH, ISLAND, WIND, "tick_rate=12", "water.0.bed.from=-0.1", "water.0.cells=61",
                 "water.0.layer.factor=3", "water.0.initial.flow_x=0.3",
                 "water.0.edges=" JSON([ "open", "wall", "wrap", "wrap" ]), SET(crowds, [ {"count" : 2} ]));
}

TEST(it_has_the_same_bits_at_any_threads_and_simd)
{
    SimdLevel before = simd_level();
    uint64_t expected = simulation_hash(busy_scene(), 1, 4.5);
    for (int level = SIMD_SCALAR; level <= SIMD_AVX2; level++) {
        if (!simd_supported((SimdLevel)level)) continue;
        simd_use((SimdLevel)level);
        assert_int_equal(simulation_hash(busy_scene(), level + 2, 4.5), expected);
    }
    simd_use(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standing_ripples_follow_the_dispersion_relation),
        cmocka_unit_test(ripples_feel_the_present_depth_of_water_far_above_its_level),
        cmocka_unit_test(a_current_carries_rings_without_smearing_them),
        cmocka_unit_test(a_towed_body_leaves_its_wake_behind_it),
        cmocka_unit_test(ripples_add_no_volume),
        cmocka_unit_test(walls_and_islands_reflect_ripples_and_beaches_take_them),
        cmocka_unit_test(no_ripple_passes_a_wall),
        cmocka_unit_test(ripples_spread_over_land_that_has_flooded),
        cmocka_unit_test(a_splash_much_wider_than_the_depth_goes_to_the_pool),
        cmocka_unit_test(wind_raises_ripples_of_its_spectrum_that_loop),
        cmocka_unit_test(keys_default_by_the_pool_and_errors_name_the_cure),
        cmocka_unit_test(it_has_the_same_bits_at_any_threads_and_simd),
    };
    simd_use(simd_best());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
