/* The white water of a hull under way: a box 2 m by 1 m, half sunk, that goes along y = 4 at 3 m/s. */
#include "support/program.h"
#include "support/simulation.h"

static const char BARGE[] = JSON({
    "tick_rate" : 30,
    "water" :
        [ {"model" : "deep", "rect" : [ 0, 0, 8, 8 ], "cells" : 64, "bed" : -5, "foam" : {"amount" : 0.2}} ],
    "bodies" : [ {"shape" : "box", "size" : [ 2, 1, 1 ], "path" : [ [ 0, 2, 4, 0 ], [ 1, 5, 4, 0 ] ]} ]
});

static size_t droplets_after_three_ticks(Scene *scene)
{
    Simulation run = simulation_run(scene, 3);
    size_t count = run.snapshot->particles.count;
    simulation_end(&run);
    return count;
}

/* At 1.3 m/s the bow sweeps 0.5 m² a second beyond the least speed, so it throws 2,500 droplets. */
TEST(the_bow_throws_spray_ahead_in_proportion_to_its_speed)
{
    Simulation run = simulation_run(SCENE(BARGE, "tick_rate=240", "bodies.0.path.1.1=3.3"), 48);
    Particles spray = run.snapshot->particles;
    assert_between((double)spray.count, 0.8 * 500, 1.2 * 500);
    for (size_t i = 0; i < spray.count; i++) {
        assert_between(spray.x[i], run.snapshot->bodies[0].position.x + 0.98, 4);
        assert_between(spray.velocity_z[i], -1, 3.3 * 1.4);
    }
    simulation_end(&run);
}

TEST(a_fast_hull_throws_it_only_half_its_length_high)
{
    Simulation run = simulation_run(SCENE(BARGE, "bodies.0.path.1.0=0.3"), 12);
    double highest = 0;
    for (size_t i = 0; i < run.snapshot->particles.count; i++)
        highest = fmax(highest, run.snapshot->particles.z[i]);
    assert_between(highest, 0.6, 1.1);
    simulation_end(&run);
}

TEST(a_slow_hull_or_one_without_droplets_throws_none)
{
    assert_true(droplets_after_three_ticks(SCENE(BARGE)) > 100);
    assert_int_equal(droplets_after_three_ticks(SCENE(BARGE, "bodies.0.path.1.1=2.7")), 0);
    assert_int_equal(droplets_after_three_ticks(SCENE(BARGE, "bodies.0.droplets=false")), 0);
}

/* 0.69 m from the trail's middle, the round footprint alone would leave 7% of the middle's foam. */
TEST(foam_lies_along_both_sides)
{
    Simulation run = simulation_run(SCENE(BARGE, "bodies.0.droplets=false"), 30);
    const float *foam = run.snapshot->surfaces->foam + 28;
    assert_between(foam[26 * 64] / foam[31 * 64], 0.35, 0.6);
    assert_between(foam[37 * 64] / foam[32 * 64], 0.35, 0.6);
    simulation_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_bow_throws_spray_ahead_in_proportion_to_its_speed),
        FOLDER_TEST(a_fast_hull_throws_it_only_half_its_length_high),
        FOLDER_TEST(a_slow_hull_or_one_without_droplets_throws_none),
        FOLDER_TEST(foam_lies_along_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
