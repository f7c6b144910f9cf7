/* Sources, drains and emitters that fill, on both pool models. The lines that begin with | are for
 * docs/physics.md. */
#include <stdio.h>

#include "base/math/maths.h"
#include "support/pictures.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char *const MODELS[] = {"water.0.model=pipes", "water.0.model=shallow"};
#define FOR_MODELS for (const char *const *model = MODELS; model < MODELS + COUNT_OF(MODELS); model++)

static const char TANK[] = JSON(
    {"water" : [ {"model" : "pipes", "rect" : [ 0, 0, 4, 4 ], "cells" : 16, "bed" : -0.5, "friction" : 0} ]});
static const char BOWL[] = "water.0.bed=" JSON({"shape" : "bowl", "from" : 1.1, "to" : 0.1});
static const char TAP_THEN_DRAIN[] = SET(sources, [
    {"rect" : [ 0.3, 0.4, 0.6, 0.45 ], "rate" : 0.5, "velocity" : [ 1, 0.5 ], "stop" : 2},
    {"rect" : [ 2.6, 2.6, 0.7, 0.7 ], "rate" : -0.25, "start" : 2, "stop" : 5}
]);
static const double LIMIT = 1e-3;

static double volume_at(Simulation *run, double seconds)
{
    return simulation_at(run, 60 * seconds)->surfaces[0].volume;
}

/* As a fraction of the 1 m³ that is added. */
static double tap_and_drain_error(Scene *scene)
{
    Simulation run = simulation_begin(scene, 1);
    double start = volume_at(&run, 0), worst = 0;
    for (int step = 1; step <= 12; step++) {
        double time = step / 2.0, added = 0.5 * min_double(time, 2) - 0.25 * clamp_double(time - 2, 0, 3);
        worst = max_double(worst, fabs(volume_at(&run, time) - start - added));
    }
    simulation_end(&run);
    return worst;
}

/* The particles fly at the bowl's slopes. */
static double emitter_error(const char *model)
{
    Simulation run = simulation_begin(SCENE(TANK, model, BOWL, SET(emitters, [ {
                                                                       "position" : [ 2, 2, 0.6 ],
                                                                       "velocity" : [ 2.5, 0, 1 ],
                                                                       "cone" : 90,
                                                                       "rate" : 500,
                                                                       "stop" : 2,
                                                                       "radius" : 0.04,
                                                                       "fills" : true
                                                                   } ])),
                                      1);
    assert_near(volume_at(&run, 0), 0, 0);
    double error = fabs(volume_at(&run, 4) / (1000 * 4 * PI / 3 * 0.04 * 0.04 * 0.04) - 1);
    assert_int_equal(run.snapshot->particles.count, 0);
    simulation_end(&run);
    return error;
}

TEST(the_volume_follows_the_rates)
{
    double taps[2], drops[2];
    for (int i = 0; i < 2; i++) {
        assert_between(taps[i] = tap_and_drain_error(SCENE(TANK, MODELS[i], TAP_THEN_DRAIN)), 0, LIMIT);
        assert_between(drops[i] = emitter_error(MODELS[i]), 0, LIMIT);
    }
    printf("| Filling | Worst error of volume, a source and then a drain | 0 | 1e-3 | %.0e | %.0e |\n",
           taps[0], taps[1]);
    printf("|  | The same for an emitter over a dry bowl | 0 | 1e-3 | %.0e | %.0e |\n", drops[0], drops[1]);
}

TEST(a_layer_or_an_island_loses_none)
{
    assert_between(tap_and_drain_error(SCENE(TANK, TAP_THEN_DRAIN, "water.0.layer={}")), 0, LIMIT);
    assert_between(tap_and_drain_error(SCENE(TANK, TAP_THEN_DRAIN,
                                             "water.0.islands=" JSON([ {"circle" : [ 0.3, 0.3, 0.4 ]} ]))),
                   0, LIMIT);
}

TEST(a_trickle_adds_up_far_from_the_level)
{
    /* Each tick adds 1e-6 m, an eighth of the step between floats at this height. */
    Simulation run =
        simulation_begin(SCENE(TANK, "water.0.cells=1", "water.0.bed=100", "water.0.initial.height=100.5",
                               SET(sources, [ {"rect" : [ 0, 0, 4, 4 ], "rate" : 1e-3} ])),
                         1);
    assert_near(simulation_at(&run, 60)->surfaces[0].height[0], 100.5 + 1e-3 / 16, 8e-6);
    simulation_end(&run);
}

TEST(a_drain_takes_only_what_is_there)
{
    FOR_MODELS
    {
        Simulation run = simulation_begin(SCENE(TANK, *model,
                                                SET(sources,
                                                    [
                                                        {"rect" : [ -1, -1, 6, 6 ], "rate" : -16, "stop" : 1},
                                                        {"rect" : [ 1, 1, 1, 1 ], "rate" : 0.5, "start" : 1}
                                                    ])),
                                          1);
        assert_near(volume_at(&run, 0.25), 4, 1e-4);
        assert_near(volume_at(&run, 1), 0, 1e-6);
        assert_near(volume_at(&run, 2), 0.5, 0.5 * LIMIT);
        simulation_end(&run);
    }
}

TEST(a_source_brings_its_momentum)
{
    FOR_MODELS
    {
        /* As much again as is there, so the whole moves at half its velocity. */
        Simulation run = simulation_begin(
            SCENE(TANK, *model, "water.0.edges=wrap",
                  SET(sources, [ {"rect" : [ 0, 0, 4, 4 ], "rate" : 8, "velocity" : [ 1, -0.4 ]} ])),
            1);
        const Surface *surface = simulation_at(&run, 60)->surfaces;
        for (size_t cell = 0; cell < surface_size(surface); cell++) {
            assert_near(surface->flow_x[cell], 0.5, 1e-4);
            assert_near(surface->flow_y[cell], -0.2, 1e-4);
        }
        simulation_end(&run);
    }
}

TEST(a_float_rises_grounds_and_floats_again)
{
    const char *taps = SET(sources, [
        {"rect" : [ 0, 0, 4, 4 ], "rate" : 8, "stop" : 2},
        {"rect" : [ 0, 0, 4, 4 ], "rate" : -9, "start" : 5, "stop" : 7},
        {"rect" : [ 0, 0, 4, 4 ], "rate" : 4, "start" : 8, "stop" : 10}
    ]);
    const char *box =
        SET(bodies, [ {"shape" : "box", "size" : 0.2, "density" : 0.5, "position" : [ 2, 2, 0.1 ]} ]);
    const char *levels[] = {"water.0.level=-1", "water.0.level=0", "water.0.level=2"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Simulation run =
            simulation_begin(SCENE(TANK, "water.0.cells=8", "water.0.bed=0", "water.0.initial.height=-2",
                                   levels[i], taps, box, "duration=14"),
                             1);
        assert_near(simulation_at(&run, 299)->bodies[0].position.z, 1, 0.02);
        assert_near(simulation_at(&run, 479)->bodies[0].position.z, 0.1, 1e-6);
        assert_near(simulation_at(&run, 800)->bodies[0].position.z, 0.5, 0.02);
        simulation_end(&run);
    }
}

TEST(a_loop_repeats_its_filling)
{
    const char *taps = SET(sources, [
        {"rect" : [ 0, 0, 1, 1 ], "rate" : 1, "stop" : 0.5},
        {"rect" : [ 2, 2, 2, 2 ], "rate" : -1, "start" : 0.5, "stop" : 1}
    ]);
    FOR_MODELS
    {
        Simulation run = simulation_begin(
            SCENE(TANK, *model, taps, "loop=true", "duration=1", "water.0.friction=5", "water.0.cells=8"), 1);
        assert_near(volume_at(&run, 0), 8, LIMIT);
        assert_near(volume_at(&run, 0.5), 8.5, LIMIT);
        assert_near(volume_at(&run, 59.0 / 60), 8 + 1.0 / 60, LIMIT);
        simulation_end(&run);
    }
}

TEST(the_deck_stands_above_the_fullest_water)
{
    Scene *scene = SCENE(TANK, TAP_THEN_DRAIN, "duration=6");
    assert_near(scene->water.items->freeboard, 0.15 + 1.0 / 16, 1e-6);
    scene_free(scene);
}

/* The surface is at z = 0 and the deck at 1 in each, whatever its `level`. Rounding may decide
 * whether a pixel counts as an edge, so edges are left hard. */
TEST(a_pool_far_from_its_level_looks_like_one_at_it)
{
    const char *still = SET(sources, [ {"rect" : [ 0, 0, 4, 4 ], "rate" : 0} ]);
    const char *ball = SET(bodies, [ {"size" : 0.6, "path" : [[ 0, 2, 2, 0.1 ]]} ]);
    const char *views[] = {
        "camera={}",
        SET(camera, {"view" : "perspective", "position" : [ 2, 6, 3 ], "target" : [ 2, 2, -0.3 ]})};
    const char *moved[][3] = {
        {"water.0.level=-1.5", "water.0.initial.height=1.5", "water.0.freeboard=2.5"},
        {"water.0.level=0.75", "water.0.initial.height=-0.75", "water.0.freeboard=0.25"}};
    for (size_t view = 0; view < COUNT_OF(views); view++) {
        Image at_level =
            picture_at(SCENE(TANK, "size=[96,64]", "antialias=false", "water.0.floor.pattern=tiles",
                             views[view], still, ball, "water.0.freeboard=1"),
                       0);
        for (size_t i = 0; i < COUNT_OF(moved); i++) {
            Image image =
                picture_at(SCENE(TANK, "size=[96,64]", "antialias=false", "water.0.floor.pattern=tiles",
                                 views[view], still, ball, moved[i][0], moved[i][1], moved[i][2]),
                           0);
            assert_between(picture_difference(&at_level, &image), 0, 2);
            image_free(&image);
        }
        image_free(&at_level);
    }
}

TEST(a_mistake_is_told_the_cure)
{
    const char *tap = SET(sources, [ {"rect" : [ 1, 1, 1, 1 ], "rate" : 1} ]);
    const char *rain = SET(emitters, [ {"position" : [ 1, 1, 1 ], "rate" : 1, "fills" : true} ]);
    const char *grid = SET(water, [ {"model" : "grid"} ]);
    assert_string_equal(SCENE_MESSAGES(TANK, tap, BOWL, "sources.0.velocity=[1,0,0]"), "");
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.velocity=[1,0,-2]"), "the z does nothing");
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.rect=[5,0,1,1]"), "move it into a pool");
    assert_contains(SCENE_MESSAGES(TANK, tap, "water.0.outline.circle=[3,3,0.5]"), "move it into a pool");
    assert_contains(SCENE_MESSAGES(TANK, tap, grid), "a source needs a pool");
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.rate=1e6"), "make it 60000 or less");
    assert_contains(SCENE_MESSAGES(TANK, tap, "loop=true"), "for ever");
    assert_contains(SCENE_MESSAGES(TANK, rain, "loop=true"), "for ever");
    assert_string_equal(
        SCENE_MESSAGES(TANK, tap, "loop=true", "water.0.edges=" JSON([ "wall", "wall", "open", "wall" ])),
        "");
    assert_contains(SCENE_MESSAGES(TANK, rain, grid), "a liquid or a pool");
    assert_contains(SCENE_MESSAGES(TANK, rain, SET(water, [ {"model" : "grid"}, {"model" : "pipes"} ]),
                                   "emitters.0.water=water0"),
                    "cannot be filled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_volume_follows_the_rates),
        cmocka_unit_test(a_layer_or_an_island_loses_none),
        cmocka_unit_test(a_trickle_adds_up_far_from_the_level),
        cmocka_unit_test(a_drain_takes_only_what_is_there),
        cmocka_unit_test(a_source_brings_its_momentum),
        cmocka_unit_test(a_float_rises_grounds_and_floats_again),
        cmocka_unit_test(a_loop_repeats_its_filling),
        cmocka_unit_test(the_deck_stands_above_the_fullest_water),
        cmocka_unit_test(a_pool_far_from_its_level_looks_like_one_at_it),
        cmocka_unit_test(a_mistake_is_told_the_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
