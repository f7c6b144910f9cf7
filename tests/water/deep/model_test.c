#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char POND[] =
    JSON({"water" : [ {"model" : "deep", "rect" : [ 0, 0, 5.3, 4.1 ], "cells" : 53} ]});

#define SPLASH SET(splashes, [ {"x" : 2.65, "y" : 2.05, "speed" : 4, "droplets" : false} ])
#define ISLAND "water.0.islands=[{\"circle\": [1, 1, 0.5]}]"

TEST(the_bits_are_the_same_with_any_lanes_and_threads)
{
    static const char *const SHAPES[][3] = {
        {"water.0.cells=191", "water.0.edges=wrap", "water.0.bed=-1"},
        {"water.0.cells=53", "water.0.edges=[\"open\", \"wall\", \"wrap\", \"wrap\"]", "water.0.bed=-1"},
        {"water.0.cells=53", "water.0.edges=[\"wrap\", \"wrap\", \"wall\", \"open\"]", ISLAND},
        {"water.0.cells=421", "water.0.bed=-0.02", ISLAND},
    };
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        uint64_t hashes[2];
        double energies[2];
        for (int wide = 0; wide < 2; wide++) {
            simd_use(wide ? simd_best() : SIMD_SCALAR);
            Simulation run = simulation_begin(
                SCENE(POND, SPLASH, SET(crowds, [ {"count" : 2} ]), SHAPES[i][0], SHAPES[i][1], SHAPES[i][2]),
                wide ? 3 : 1);
            hashes[wide] = snapshot_hash(simulation_at(&run, 5));
            energies[wide] = run.snapshot->surfaces[0].energy;
            simulation_end(&run);
        }
        assert_int_equal(hashes[0], hashes[1]);
        assert_true(energies[0] > 0 && energies[0] == energies[1]);
    }
}

TEST(friction_brings_it_exactly_to_rest)
{
    for (int land = 0; land < 2; land++) {
        Simulation run = simulation_run(SCENE(POND, SPLASH, "water.0.friction=2", "water.0.foam.life=1",
                                              "tick_rate=15", land ? ISLAND : "water.0.edges=wall"),
                                        15);
        assert_true(run.snapshot->surfaces[0].peak > 1e-3);
        uint64_t hash = snapshot_hash(simulation_at(&run, 450));
        assert_true(run.snapshot->surfaces[0].peak == 0 && run.snapshot->surfaces[0].energy == 0);
        assert_int_equal(snapshot_hash(simulation_at(&run, 451)), hash);
        simulation_end(&run);
    }
}

/* Land far from a splash must not change it, though it changes how the water is stepped. */
TEST(both_steps_make_the_same_rings)
{
    Simulation plain = simulation_run(SCENE(POND, SPLASH, "water.0.cells=106"), 60);
    Simulation beside = simulation_run(
        SCENE(POND, SPLASH, "water.0.cells=106", "water.0.islands=[{\"circle\": [0, 0, 0.1]}]"), 60);
    const Surface *own = &plain.snapshot->surfaces[0], *other = &beside.snapshot->surfaces[0];
    for (size_t cell = 0; cell < surface_size(own); cell++)
        assert_near(other->height[cell], own->height[cell], 0.05 * own->peak);
    assert_near(other->energy, own->energy, 0.05 * own->energy);
    simulation_end(&plain);
    simulation_end(&beside);
}

/* No wave's energy travels slower than 0.178 m/s, so a drop leaves a calm disc. */
TEST(a_drop_leaves_a_calm_centre)
{
    Simulation run = simulation_run(
        SCENE(POND, "water.0.rect=[-0.2, -0.2, 0.4, 0.4]", "water.0.cells=128", "water.0.friction=0",
              "water.0.edges=open",
              SET(splashes, [ {"x" : 0, "y" : 0, "speed" : 4, "mass" : 3e-5, "droplets" : false} ])),
        36);
    const Surface *surface = &run.snapshot->surfaces[0];
    const float *radius = surface->height + 64 * 128 + 64;
    int rings = 0;
    for (int i = 0; i < 63; i++) {
        if (i * 0.4 / 128 < 0.6 * 0.178 * 0.6) assert_near(radius[i], 0, 0.02 * surface->peak);
        rings += radius[i] > 0.1 * surface->peak && radius[i] > radius[i - 1] && radius[i] > radius[i + 1];
    }
    assert_true(rings >= 3);
    simulation_end(&run);
}

/* At the surface of a standing wave a·cos(k·x), the flow peaks at a·g·k / ω a quarter of a period on. */
TEST(the_flow_is_that_of_the_waves)
{
    Scene *scene = SCENE(POND, "water.0.friction=0");
    double wavenumber = TAU / 5.3, frequency = sqrt(9.81 * wavenumber * tanh(wavenumber));
    float *heights = ARENA_ARRAY(&scene->arena, float, 53 * 41);
    for (int cell = 0; cell < 53 * 41; cell++)
        heights[cell] = (float)(0.01 * cos(wavenumber * (cell % 53 + 0.5) * 0.1));
    scene->water.items[0].initial.height = (Map){.values = heights, .lowest = -0.01, .highest = 0.01};
    Simulation run = simulation_run(scene, floor(60 * TAU / frequency / 4 + 0.5));
    const Surface *surface = &run.snapshot->surfaces[0];
    double exact = 0.01 * 9.81 * wavenumber / frequency;
    assert_near(surface->flow_x[20 * 53 + 13], exact, 0.01 * exact);
    assert_near(surface->flow_y[20 * 53 + 13], 0, 1e-3 * exact);
    assert_near(surface->energy, 9.81 / 4 * 1e-4 * 5.3 * 4.1, 1e-6);
    simulation_end(&run);
}

/* A ring from the start would be abeam of it, where the wake never reaches. */
TEST(a_body_that_starts_at_full_speed_sheds_no_ring)
{
    Simulation run =
        simulation_run(SCENE(POND, "water.0.edges=open", "water.0.friction=0",
                             SET(bodies, [ {"size" : 0.3, "path" : [ [ 0, 1, 1, 0 ], [ 4, 5, 1, 0 ] ]} ])),
                       150);
    const Surface *surface = &run.snapshot->surfaces[0];
    for (int cell = 25 * 53; cell < 41 * 53; cell++)
        assert_near(surface->height[cell], 0, 0.02 * surface->peak);
    simulation_end(&run);
}

TEST(a_floating_body_comes_to_rest)
{
    Simulation run = simulation_run(
        SCENE(POND, "water.0.edges=wrap", "water.0.friction=0.5",
              SET(bodies, [ {"position" : [ 1, 2, 0 ], "velocity" : [ 2, 0, 0 ], "density" : 0.4} ])),
        30);
    assert_true(run.snapshot->surfaces[0].peak > 1e-3);
    simulation_at(&run, 1800);
    assert_between(vector_length(run.snapshot->bodies[0].velocity), 0, 0.01);
    assert_between(run.snapshot->surfaces[0].peak, 0, 1e-4);
    simulation_end(&run);
}

TEST(a_bed_above_the_level_is_land)
{
    Simulation run = simulation_run(
        SCENE(POND, SPLASH, "water.0.bed={\"shape\": \"slope\", \"from\": -1, \"to\": 0.25}"), 120);
    const Surface *surface = &run.snapshot->surfaces[0];
    for (int i = 0; i < 53; i++) {
        bool land = run.scene->water.items[0].bed.values[i] > 0;
        assert_int_equal(surface->height[20 * 53 + i] == 0 && surface->depth[20 * 53 + i] == 0, land);
        assert_true(surface->wetness[20 * 53 + i] == (land ? 0 : 1));
    }
    simulation_end(&run);
}

TEST(the_keys_of_pools_are_refused)
{
    assert_contains(SCENE_MESSAGES(POND, "water.0.initial.flow_x=1"), "applies only to the pool models");
    assert_contains(SCENE_MESSAGES(POND, "water.0.manning=0.03"), "applies only to the pool models");
    assert_contains(SCENE_MESSAGES(POND, "water.0.edges={\"level\": 0}"), "only the pool models take");
    assert_contains(SCENE_MESSAGES(POND, "water.0.layer={}"), "applies only to");
    assert_contains(
        SCENE_MESSAGES(POND, SET(wave_machines, [ {"rect" : [ 0, 0, 1, 1 ], "period" : 1, "stroke" : 0.1} ])),
        "needs a pool");
    assert_contains(SCENE_MESSAGES(POND, "gravity=0"), "deep water's waves cannot be followed");
    assert_contains(
        SCENE_MESSAGES(POND, ISLAND, "water.0.surface_tension=1000", "water.0.cells=1000", "tick_rate=10"),
        "lower cells or surface_tension");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_are_the_same_with_any_lanes_and_threads),
        cmocka_unit_test(friction_brings_it_exactly_to_rest),
        cmocka_unit_test(both_steps_make_the_same_rings),
        cmocka_unit_test(a_drop_leaves_a_calm_centre),
        cmocka_unit_test(the_flow_is_that_of_the_waves),
        cmocka_unit_test(a_body_that_starts_at_full_speed_sheds_no_ring),
        cmocka_unit_test(a_floating_body_comes_to_rest),
        cmocka_unit_test(a_bed_above_the_level_is_land),
        cmocka_unit_test(the_keys_of_pools_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
