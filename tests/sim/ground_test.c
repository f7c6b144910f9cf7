/* Solid things are solid: decks, islands, walls and floors. */
#include "base/math/maths.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char ISLAND[] = JSON({
    "water" : [ {
        "model" : "pipes",
        "cells" : 32,
        "outline" : {"circle" : [ 5, 5, 4.5 ]},
        "islands" : [ {"circle" : [ 5, 5, 2 ]} ]
    } ],
    "bodies" : [ {"position" : [ 5, 5, 2 ], "size" : 1, "density" : 0.5} ]
});

static BodyState body_at(Scene *scene, double seconds)
{
    Simulation simulation = simulation_run(scene, round(seconds * scene->tick_rate));
    BodyState body = simulation.snapshot->bodies[0];
    simulation_end(&simulation);
    return body;
}

TEST(a_body_rests_on_an_island_and_on_the_deck)
{
    const char *places[] = {
        "bodies.0.position=" JSON([ 5, 5, 2 ]), "bodies.0.position=" JSON([ 0.8, 9.2, 2 ]),
        "bodies.0.position=" JSON([ 11, 6, 2 ]), "bodies.0.position=" JSON([ 5, 5, -0.3 ]),
        "bodies.0.position=" JSON([ -40, 70, 9 ])};
    const char *kinds[] = {"bodies.0.density=3", "bodies.0.shape=box", "water.0.model=shallow",
                           "bodies.0.velocity=[0, 0, -900]"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            BodyState body = body_at(SCENE(ISLAND, places[i], kinds[k], "water.0.freeboard=0.4"), 2);
            assert_near(body.position.z, 0.9, 1e-9);
            assert_near(body.velocity.z, 0, 0);
            assert_near(body.entry.speed, 0, 0);
        }
    assert_near(body_at(SCENE(ISLAND, SET(water, [ {"model" : "grid", "cells" : 8, "level" : 3} ]),
                              "bodies.0.position=" JSON([ 12, 5, 5 ])),
                        2)
                    .position.z,
                3.65, 1e-9);
}

TEST(a_body_too_wide_for_a_gap_rests_across_it)
{
    const char *slot = "water.0=" JSON({
        "model" : "pipes",
        "cells" : 64,
        "islands" : [
            {"polygon" : [ [ 3, 3 ], [ 4.8, 3 ], [ 4.8, 7 ], [ 3, 7 ] ]},
            {"polygon" : [ [ 5.2, 3 ], [ 7, 3 ], [ 7, 7 ], [ 5.2, 7 ] ]}
        ]
    });
    assert_near(body_at(SCENE(ISLAND, slot), 2).position.z, 0.65, 1e-9);
    assert_near(body_at(SCENE(ISLAND, slot, "bodies.0.size=0.2", "bodies.0.density=3"), 4).position.z, -0.9,
                1e-9);
    const char *trough = "water.0=" JSON({"model" : "grid", "cells" : 4, "rect" : [ 4.7, 0, 0.6, 10 ]});
    assert_near(body_at(SCENE(ISLAND, trough), 2).position.z, 0.65, 1e-9);
}

TEST(a_body_slides_off_the_deck_and_floats)
{
    Simulation simulation = simulation_begin(
        SCENE(ISLAND, "bodies.0.position=" JSON([ 6, 5, 0.65 ]), "bodies.0.velocity=" JSON([ 4, 0, 0 ])), 1);
    double x = 6;
    for (int tick = 1; tick <= 360; tick++) {
        BodyState body = simulation_at(&simulation, tick)->bodies[0];
        assert_near(body.position.x, x, 0.12); /* no jump at the rim */
        x = body.position.x;
    }
    assert_between(simulation.snapshot->bodies[0].position.x, 7.45, 9.05);
    assert_near(simulation.snapshot->bodies[0].position.z, 0, 0.05);
    simulation_end(&simulation);
}

TEST(a_wall_stops_a_body_below_its_top_and_no_higher)
{
    static const char THROW[] = JSON({
        "water" : [ {"model" : "grid", "cells" : 16} ],
        "bodies" : [ {"position" : [ 8, 5, 1.5 ], "velocity" : [ 8, 0, 0 ], "size" : 0.5} ]
    });
    assert_between(body_at(SCENE(THROW, "water.0.freeboard=3"), 2).position.x, 5, 9.75);
    BodyState over = body_at(SCENE(THROW), 2);
    assert_between(over.position.x, 12, 16);
    assert_near(over.position.z, 0.4, 1e-9);
    BodyState leaper = body_at(
        SCENE(THROW, "bodies.0.position=" JSON([ 8, 5, 0.1 ]), "bodies.0.velocity=" JSON([ 6, 0, 9 ])), 4);
    assert_between(leaper.position.x, 11, 25);
    assert_near(leaper.position.z, 0.4, 1e-9);
}

TEST(a_float_drifts_out_of_an_open_edge)
{
    static const char SEA[] = JSON({
        "water" : [
            {"model" : "pipes", "cells" : 32, "edges" : "open", "friction" : 0, "initial" : {"flow_x" : 3}}
        ],
        "bodies" : [ {"position" : [ 8, 5, 0 ], "density" : 0.5} ]
    });
    BodyState body = body_at(SCENE(SEA), 3);
    assert_between(body.position.x, 10.1, 20);
    assert_near(body.position.z, 0, 0.5);
    assert_near(body_at(SCENE(SEA, "bodies.0.position=" JSON([ 5, -30, 2 ])), 12).position.z, 0, 0.02);
    assert_between(
        body_at(SCENE(SEA, "water.0.edges=" JSON([ "open", "wall", "open", "open" ])), 3).position.x, 0,
        9.75);
}

TEST(a_body_that_comes_down_past_a_wrapped_edge_lands_in_the_water)
{
    BodyState body = body_at(SCENE(JSON({
                                 "water" : [ {"model" : "grid", "cells" : 16, "edges" : "wrap"} ],
                                 "bodies" : [ {"position" : [ 13, 5, 2 ], "density" : 0.5} ]
                             })),
                             6);
    assert_near(body.position.x, 3, 1e-9);
    assert_near(body.position.z, 0, 0.05);
}

TEST(a_body_crosses_a_wrapped_row_before_it_lands)
{
    BodyState body =
        body_at(SCENE(JSON({
                    "water" : [ {"model" : "springs", "edges" : "wrap"} ],
                    "bodies" : [ {"position" : [ 780, 100 ], "velocity" : [ 100, 0 ], "density" : 0.5} ]
                })),
                8);
    assert_between(body.position.x, 20, 200);
    assert_near(body.position.y, 240, 5);
}

TEST(a_ball_in_the_air_flies_from_one_pond_to_the_next)
{
    BodyState body =
        body_at(SCENE(JSON({
                    "water" : [
                        {"model" : "springs", "rect" : [ 0, 240, 300, 240 ]},
                        {"model" : "springs", "rect" : [ 400, 240, 400, 240 ]}
                    ],
                    "bodies" : [ {"position" : [ 200, 245 ], "velocity" : [ 500, -700 ], "size" : 30} ]
                })),
                6);
    assert_between(body.position.x, 415, 785);
    assert_near(body.position.y, 465, 0);
    assert_between(body.entry.speed, 300, 700);
}

/* The largest height, flow or foam right of x = 5.2 m, in two seconds. */
static double stir_behind_wall(Scene *scene)
{
    Simulation simulation = simulation_begin(scene, 1);
    double most = 0, near = 0;
    for (int tick = 1; tick <= 120; tick += 7) {
        const Surface *surface = simulation_at(&simulation, tick)->surfaces;
        for (size_t cell = 0; cell < surface_size(surface); cell++) {
            double x = ((double)(cell % (size_t)surface->columns) + 0.5) * 10 / surface->columns;
            double stir = fabsf(surface->height[cell]) + fabsf(surface->flow_x[cell]) + surface->foam[cell];
            if (x > 5.2 && surface->depth[cell] > 0) most = max_double(most, stir);
            if (x < 4.8) near = max_double(near, stir);
        }
    }
    simulation_end(&simulation);
    assert_true(near > 0.01);
    return most;
}

TEST(nothing_reaches_through_a_wall)
{
    static const char HALVES[] = JSON({
        "water" : [ {
            "model" : "pipes",
            "cells" : 64,
            "islands" : [ {"polygon" : [ [ 4.8, -1 ], [ 5.2, -1 ], [ 5.2, 11 ], [ 4.8, 11 ] ]} ]
        } ]
    });
    const char *causes[] = {
        SET(splashes, [ {"x" : 4.3, "y" : 5, "speed" : 5, "width" : 2, "droplets" : false} ]),
        SET(emitters, [ {"position" : [ 4.7, 5, 0.5 ], "rate" : 5, "impact" : 30} ]),
        SET(bodies, [ {"size" : 2, "droplets" : false, "path" : [ [ 0, 4.2, 2, 0 ], [ 2, 4.2, 8, 0 ] ]} ]),
    };
    const char *kinds[] = {"water.0.model=shallow", "water.0.edges=" JSON([ "wall", "wall", "wrap", "wrap" ]),
                           "water.0.layer=" JSON({})};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        for (size_t k = 0; k < COUNT_OF(kinds); k++)
            assert_near(stir_behind_wall(SCENE(HALVES, causes[i], kinds[k])), 0, 0);
    const char *thirsty = SET(wave_machines, [ {"rect" : [ 0, 0, 1, 10 ], "period" : 1, "stroke" : 0.5} ]);
    assert_near(stir_behind_wall(SCENE(HALVES, "water.0.bed=-0.2", thirsty)), 0, 0);
    const char *dyke = "water.0=" JSON({
        "model" : "pipes",
        "cells" : 64,
        "bed" : {"shape" : "hump", "from" : -1, "to" : 2, "radius" : [ 0.2, 1000 ]}
    });
    assert_near(stir_behind_wall(SCENE(HALVES, dyke, causes[0])), 0, 0);
}

static double peak_at(Scene *scene, double tick)
{
    Simulation simulation = simulation_run(scene, tick);
    double peak = surface_peak(simulation.snapshot->surfaces);
    simulation_end(&simulation);
    return peak;
}

TEST(only_a_particle_that_crosses_the_surface_dents_it)
{
    static const char JET[] = JSON({
        "water" : [ {"model" : "springs"} ],
        "emitters" : [ {"position" : [ 400, 440 ], "velocity" : [ 300, 0 ], "rate" : 20} ]
    });
    assert_near(peak_at(SCENE(JET), 60), 0, 0);
    assert_near(peak_at(SCENE(JET, "emitters.0.velocity.1=-500"), 100), 0, 0);
    assert_near(peak_at(SCENE(JET, "emitters.0.position=" JSON([ -30, 300 ])), 60), 0, 0);
    assert_true(peak_at(SCENE(JET, "emitters.0.velocity=" JSON([ 0, -800 ])), 100) > 0.1);
    const char *fountain =
        SET(emitters, [ {"position" : [ 5, 5, -0.5 ], "velocity" : [ 0, 0, 2 ], "rate" : 20} ]);
    const char *pond = SET(water, [ {"model" : "shallow", "cells" : 16} ]);
    assert_near(peak_at(SCENE("{}", pond, fountain), 60), 0, 0);
    assert_true(peak_at(SCENE("{}", pond, fountain, "emitters.0.velocity.2=5"), 80) > 0);
}

TEST(a_machine_that_began_before_the_world_follows_its_formula)
{
    Simulation simulation = simulation_begin(
        SCENE(JSON({
            "water" : [ {"model" : "pipes", "rect" : [ 0, 0, 4, 4 ], "cells" : 16} ],
            "wave_machines" :
                [ {"rect" : [ 0, 0, 4, 4 ], "period" : 4, "stroke" : 0.1, "start" : -2, "phase" : 90} ]
        })),
        1);
    assert_near(simulation_at(&simulation, 0)->surfaces->volume, 16 + 1.6 * 0.5, 1e-5);
    assert_near(simulation_at(&simulation, 120)->surfaces->volume, 16 - 1.6, 1e-5);
    simulation_end(&simulation);
}

TEST(what_cannot_begin_before_the_world_is_warned_of)
{
    const char *early = SET(emitters, [ {"position" : [ 5, 5, 1 ], "burst" : 3, "start" : -2} ]);
    assert_contains(SCENE_MESSAGES(ISLAND, "bodies.0.start=-1"),
                    "only begins to move then; set warmup to 1 or more");
    assert_contains(SCENE_MESSAGES(ISLAND, early), "its burst never happens");
    assert_string_equal(SCENE_MESSAGES(ISLAND, "bodies.0.start=-1", early, "warmup=2"), "");
}

static void count_visit(void *context, int water) { ((int *)context)[water]++; }

TEST(the_tree_finds_the_waters_at_a_point_and_no_others)
{
    enum { SIDE = 12 };
    Text text = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        text_printf(&text, "%s{\"model\": \"springs\", \"rect\": [%d, %d, 40, 30]}",
                    i ? "," : "{\"water\": [", i * 7 % SIDE * 30, i / SIDE * 50);
    text_append(&text, "]}");
    Scene *scene = SCENE(text_string(&text));
    World *world = world_create(scene, NULL);
    for (int x = -5; x < 400; x += 13)
        for (int y = -5; y < 620; y += 17) {
            int visits[SIDE * SIDE] = {0};
            water_tree_visit(&world->ground.tree, (VerticalLine){x, 0, y, y}, count_visit, visits);
            for (int i = 0; i < SIDE * SIDE; i++)
                assert_int_equal(visits[i], rect_contains(scene->water.items[i].rect, x, y));
        }
    world_free(world);
    scene_free(scene);
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_rests_on_an_island_and_on_the_deck),
        cmocka_unit_test(a_body_too_wide_for_a_gap_rests_across_it),
        cmocka_unit_test(a_body_crosses_a_wrapped_row_before_it_lands),
        cmocka_unit_test(a_body_slides_off_the_deck_and_floats),
        cmocka_unit_test(a_wall_stops_a_body_below_its_top_and_no_higher),
        cmocka_unit_test(a_float_drifts_out_of_an_open_edge),
        cmocka_unit_test(a_body_that_comes_down_past_a_wrapped_edge_lands_in_the_water),
        cmocka_unit_test(a_ball_in_the_air_flies_from_one_pond_to_the_next),
        cmocka_unit_test(nothing_reaches_through_a_wall),
        cmocka_unit_test(only_a_particle_that_crosses_the_surface_dents_it),
        cmocka_unit_test(a_machine_that_began_before_the_world_follows_its_formula),
        cmocka_unit_test(what_cannot_begin_before_the_world_is_warned_of),
        cmocka_unit_test(the_tree_finds_the_waters_at_a_point_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
