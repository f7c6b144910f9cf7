/* Sources, drains, droplets and splashes. Lengths are pixels, and a particle's area is 4. */
#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "sim/probe.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char TANK[] = JSON({
    "size" : [ 200, 200 ],
    "duration" : 20,
    "water" :
        [ {"model" : "liquid", "fill" : [ {"rect" : [ 0, 140, 200, 60 ]} ], "whitewater" : {"amount" : 0}} ]
});
static const char EMPTY[] = "water.0.fill=[]";

static double volume_at(Scene *scene, double tick)
{
    Simulation run = simulation_run(scene, tick);
    double volume = run.snapshot->surfaces->volume;
    simulation_end(&run);
    return volume;
}

static double area_within(const Snapshot *snapshot, Rect rect)
{
    const Particles *particles = &snapshot->surfaces->particles;
    double area = 0;
    for (size_t i = 0; i < particles->count; i++)
        area += 4 * rect_contains(rect, particles->x[i], particles->y[i]);
    return area;
}

TEST(a_source_gives_its_whole_rate_from_its_start_to_its_stop)
{
    const char *const sources[] = {
        SET(sources, [ {"rect" : [ 10, 10, 10, 20 ], "rate" : 2000, "velocity" : [ 100, 0 ]} ]),
        SET(sources, [ {"rect" : [ 90, 10, 30, 30 ], "rate" : 2000} ]),
        SET(sources, [ {"rect" : [ 100, 180, 2, 2 ], "rate" : 2000} ]),
        SET(sources, [ {"rect" : [ -50, 60, 60, 20 ], "rate" : 2000, "velocity" : [ 90, -90 ]} ]),
        SET(sources, [ {"rect" : [ 140, 30, 30, 20 ], "rate" : 2000, "velocity" : [ -100, 0 ]} ]),
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Simulation run = simulation_run(SCENE(TANK, sources[i], "sources.0.start=0.25", "sources.0.stop=1.25",
                                              SET(solids, [ {"rect" : [ 150, 0, 50, 70 ]} ])),
                                        15);
        assert_near(run.snapshot->surfaces->volume, 12000, 0);
        assert_near(simulation_at(&run, 45)->surfaces->volume, 13000, 4);
        assert_near(simulation_at(&run, 90)->surfaces->volume, 14000, 4);
        assert_near(area_within(run.snapshot, (Rect){151, 0, 50, 69}), 0, 0);
        simulation_end(&run);
    }
}

TEST(a_source_under_water_raises_the_level_and_crowds_nothing)
{
    const char *const velocities[] = {"sources.0.velocity=[0,0]", "sources.0.velocity=[150,0]"};
    for (size_t i = 0; i < COUNT_OF(velocities); i++) {
        Simulation run = simulation_run(
            SCENE(TANK, SET(sources, [ {"rect" : [ 40, 170, 20, 20 ], "rate" : 3000} ]), velocities[i]), 120);
        assert_near(area_within(run.snapshot, (Rect){0, 140, 200, 60}), 12000, 240);
        assert_near(area_within(run.snapshot, (Rect){36, 166, 28, 28}), 28 * 28, 100);
        simulation_end(&run);
    }
}

TEST(a_jet_is_full_even_and_as_narrow_as_its_rate_asks)
{
    Simulation run = simulation_run(
        SCENE(TANK, EMPTY, "gravity=0",
              SET(sources, [ {"rect" : [ 10, 80, 10, 40 ], "rate" : 2400, "velocity" : [ 150, 0 ]} ])),
        60);
    for (int x = 10; x < 150; x += 6)
        assert_near(area_within(run.snapshot, (Rect){x, 91.5, 6, 17}), 6 * 16, 8);
    assert_near(sqrt(2 * run.snapshot->surfaces->energy / 2400), 150, 1);
    simulation_end(&run);
}

TEST(a_jet_on_an_open_edge_is_not_swollen)
{
    Simulation run = simulation_run(
        SCENE(TANK, EMPTY, "gravity=0",
              SET(sources, [ {"rect" : [ 90, 0, 20, 16 ], "rate" : 3000, "velocity" : [ 0, 150 ]} ])),
        60);
    const Particles *particles = &run.snapshot->surfaces->particles;
    assert_near((double)particles->count, 750, 1);
    for (size_t i = 0; i < particles->count; i++)
        assert_near(hypot(particles->velocity_x[i], particles->velocity_y[i] - 150.0), 0, 2);
    simulation_end(&run);
}

TEST(a_source_at_rest_pours_an_unbroken_stream)
{
    Simulation run = simulation_run(SCENE(TANK, EMPTY, "water.0.edges=open",
                                          SET(sources, [ {"rect" : [ 70, 10, 60, 20 ], "rate" : 3000} ])),
                                    60);
    /* A band holds the rate times the time to cross it, after a fall from the middle of the rect. */
    for (int y = 40; y < 180; y += 20)
        assert_near(area_within(run.snapshot, (Rect){85, y, 30, 20}) /
                        (20 * 3000 / sqrt(2 * 980.0 * (y - 10))),
                    1, 0.2);
    simulation_end(&run);
}

TEST(a_source_stops_once_a_sealed_tank_is_full)
{
    const char *tap = SET(sources, [ {"rect" : [ 90, 170, 20, 20 ], "rate" : 12000} ]);
    Scene *scenes[] = {
        SCENE(TANK, tap, "water.0.edges=wall"),
        SCENE(TANK, tap, SET(solids, [ {"rect" : [ -9, 60, 218, 20 ]} ])),
        SCENE(TANK, "water.0.edges=wall",
              SET(sources, [ {"rect" : [ 90, 0, 40, 20 ], "rate" : 12000, "velocity" : [ 0, 300 ]} ]))};
    const double room[] = {40000, 24000, 40000};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Simulation run = simulation_run(scenes[i], 240);
        double full = run.snapshot->surfaces->volume, energy = run.snapshot->surfaces->energy;
        assert_near(full / room[i], 1, 0.03);
        assert_near(simulation_at(&run, 360)->surfaces->volume / full, 1, 0.002);
        assert_between(run.snapshot->surfaces->energy, 0, energy);
        simulation_end(&run);
    }
}

TEST(a_drain_takes_its_rate_or_else_what_is_there)
{
    const char *drain = SET(sources, [ {"rect" : [ 80, 184, 40, 16 ], "rate" : -3000} ]);
    Simulation run = simulation_run(SCENE(TANK, drain), 90);
    assert_near(run.snapshot->surfaces->volume, 7500, 4);
    assert_near(area_within(run.snapshot, (Rect){0, 170, 200, 30}), 6000, 180);
    assert_between(simulation_at(&run, 480)->surfaces->volume, 0, 400);
    simulation_end(&run);
    assert_near(volume_at(SCENE(TANK, drain, "sources.0.rect=[80,10,40,40]"), 30), 12000, 0);
    assert_between(volume_at(SCENE(TANK, drain, "sources.0.rate=-1e9"), 30), 4000, 11000);
}

TEST(droplets_that_fill_add_their_discs_wherever_they_land)
{
    const char *rain =
        SET(emitters, [ {"position" : [ 100, 20 ], "area" : [ 120, 10 ], "burst" : 50, "radius" : 3} ]);
    const double discs = 50 * PI * 9;
    assert_near(volume_at(SCENE(TANK, rain), 50), 12000 + discs, 4);
    assert_near(volume_at(SCENE(TANK, rain, EMPTY), 50), discs, 4);
    assert_near(volume_at(SCENE(TANK, rain, EMPTY,
                                SET(solids, [ {"line" : [ [ 0, 60 ], [ 200, 90 ] ], "thickness" : 8} ])),
                          30),
                discs, 4);
    assert_near(
        volume_at(SCENE(TANK, rain, "gravity=0", "emitters.0.velocity=[0,-200]",
                        "emitters.0.position=[100,150]",
                        "water.0.fill=" JSON([ {"rect" : [ 0, 40, 200, 60 ]} ]), "water.0.edges=wall"),
                  40),
        12000 + discs, 4);
    assert_near(volume_at(SCENE(TANK, rain, EMPTY, "water.0.edges=open"), 50), 0, 0);
}

TEST(droplets_that_do_not_fill_stir_the_liquid_and_end)
{
    const char *rain =
        SET(emitters, [ {"position" : [ 100, 20 ], "area" : [ 120, 10 ], "burst" : 20, "fills" : false} ]);
    Simulation struck = simulation_run(SCENE(TANK, rain), 40),
               spared = simulation_run(SCENE(TANK, rain, "emitters.0.impact=0"), 40);
    assert_int_equal(struck.snapshot->particles.count + spared.snapshot->particles.count, 0);
    assert_near(struck.snapshot->surfaces->volume, 12000, 0);
    assert_between(struck.snapshot->surfaces->energy, 100 * spared.snapshot->surfaces->energy + 1e5,
                   INFINITY);
    simulation_end(&struck);
    simulation_end(&spared);
}

static double dent(const char *water, const char *splash)
{
    Simulation run = simulation_run(
        SCENE(JSON({"probes" : [ {"x" : 400} ]}), water, splash, "splashes.0.droplets=false"), 0);
    double rest = probe_height(run.scene, run.scene->probes.items, run.snapshot), deepest = 0;
    for (int tick = 1; tick < 25; tick++)
        deepest =
            fmax(deepest, rest - probe_height(run.scene, run.scene->probes.items, simulation_at(&run, tick)));
    simulation_end(&run);
    return deepest;
}

TEST(a_splash_digs_about_as_deep_as_in_a_spring_row)
{
    const char *const splashes[] = {SET(splashes, [ {"x" : 400, "speed" : 300} ]),
                                    SET(splashes, [ {"x" : 400, "speed" : 200, "mass" : 5} ]),
                                    SET(splashes, [ {"x" : 400, "speed" : 500, "width" : 80} ])};
    for (size_t i = 0; i < COUNT_OF(splashes); i++)
        assert_near(dent(SET(water, [ {"model" : "liquid", "rect" : [ 200, 0, 400, 480 ]} ]), splashes[i]) /
                        dent(SET(water, [ {"model" : "springs"} ]), splashes[i]),
                    1, 0.25);
}

TEST(a_splash_on_dry_ground_throws_nothing)
{
    const char *splash = SET(splashes, [ {"x" : 100, "speed" : 400} ]);
    Simulation dry = simulation_run(SCENE(TANK, splash, EMPTY), 2),
               wet = simulation_run(SCENE(TANK, splash), 2);
    assert_int_equal(dry.snapshot->particles.count, 0);
    assert_between((double)wet.snapshot->particles.count, 10, 100);
    assert_near(simulation_at(&wet, 90)->surfaces->volume, 12000, 0);
    simulation_end(&dry);
    simulation_end(&wet);
}

TEST(a_misplaced_source_is_told_the_cure)
{
    const char *tap = SET(sources, [ {"rect" : [ 90, 10, 20, 20 ], "rate" : 100} ]);
    const char *two = SET(water, [ {"model" : "liquid"}, {"name" : "oil", "model" : "liquid"} ]);
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.rect=[300,0,9,9]"),
                    "move it into the rect of a liquid");
    assert_contains(SCENE_MESSAGES(TANK, tap, SET(water, [ {"model" : "springs"} ])),
                    "a source needs a liquid");
    assert_contains(SCENE_MESSAGES(TANK, tap, two), "add \"water\" to name one");
    assert_string_equal(SCENE_MESSAGES(TANK, tap, two, "sources.0.water=oil"), "");
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.rate=1e9"), "more than fill");
    assert_contains(SCENE_MESSAGES(TANK, tap, "sources.0.stop=-1"), "before the start");
    assert_contains(SCENE_MESSAGES(TANK, tap, SET(solids, [ {"circle" : [ 100, 20, 30 ]} ])),
                    "wholly inside a solid");
}

TEST(a_drain_under_water_opens_no_hole)
{
    Simulation run =
        simulation_begin(SCENE(TANK, "water.0.fill.0.rect=[0,40,200,160]",
                               SET(sources, [ {"rect" : [ 80, 180, 40, 20 ], "rate" : -15000} ])),
                         1);
    for (int tick = 20; tick <= 60; tick += 10)
        assert_near(area_within(simulation_at(&run, tick), (Rect){80, 180, 40, 20}), 800, 160);
    simulation_end(&run);
}

TEST(light_rain_only_ripples_a_pool)
{
    Simulation run = simulation_begin(SCENE(TANK, SET(emitters, [ {
                                                          "position" : [ 100, 0 ],
                                                          "area" : [ 180, 0 ],
                                                          "rate" : 30,
                                                          "radius" : 2,
                                                          "velocity" : [ 0, 200 ]
                                                      } ])),
                                      1);
    for (int tick = 60; tick <= 180; tick += 10)
        assert_between(area_within(simulation_at(&run, tick), (Rect){0, 0, 200, 120}), 0, 16);
    simulation_end(&run);
}

TEST(a_splash_throws_droplets_from_its_rim_and_then_a_jet_with_no_cap)
{
    Simulation run = simulation_run(SCENE(TANK, "size=[400,300]", "water.0.fill.0.rect=[0,150,400,150]",
                                          SET(splashes, [ {"x" : 200, "speed" : 600} ])),
                                    6);
    const Particles *droplets = &run.snapshot->particles;
    assert_between((double)droplets->count, 10, 100);
    for (size_t i = 0; i < droplets->count; i++)
        assert_between(fabs(droplets->x[i] - 200.0), 40, 100);
    const Snapshot *jet = simulation_at(&run, 52);
    assert_between(area_within(jet, (Rect){140, 130, 120, 10}), 100, INFINITY);
    for (int y = 130; y > 60; y -= 10)
        assert_between(area_within(jet, (Rect){140, y - 10, 120, 10}), 0,
                       area_within(jet, (Rect){140, y, 120, 10}));
    simulation_end(&run);
}

TEST(each_liquid_has_its_own_sources_solids_and_bodies)
{
    Simulation run = simulation_run(
        SCENE(JSON({
            "water" : [
                {"model" : "liquid", "rect" : [ 0, 0, 80, 80 ]},
                {"model" : "liquid", "rect" : [ 400, 0, 80, 80 ]}
            ],
            "sources" : [
                {"rect" : [ 402, 10, 8, 8 ], "rate" : 200}, {"rect" : [ 2, 10, 8, 8 ], "rate" : 800},
                {"rect" : [ 470, 10, 8, 8 ], "rate" : 200}
            ],
            "solids" : [ {"rect" : [ 400, 60, 20, 20 ]} ],
            "bodies" : [ {"shape" : "box", "size" : 20, "density" : 0.5, "position" : [ 440, 40 ]} ]
        })),
        30);
    assert_near(run.snapshot->surfaces[0].volume, 3200 + 400, 8);
    assert_near(run.snapshot->surfaces[1].volume, 3200 - 400 - 200 + 200, 16);
    assert_near(run.snapshot->bodies[0].position.y, 38, 4);
    simulation_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_gives_its_whole_rate_from_its_start_to_its_stop),
        cmocka_unit_test(a_source_under_water_raises_the_level_and_crowds_nothing),
        cmocka_unit_test(a_jet_is_full_even_and_as_narrow_as_its_rate_asks),
        cmocka_unit_test(a_jet_on_an_open_edge_is_not_swollen),
        cmocka_unit_test(a_source_at_rest_pours_an_unbroken_stream),
        cmocka_unit_test(a_source_stops_once_a_sealed_tank_is_full),
        cmocka_unit_test(a_drain_takes_its_rate_or_else_what_is_there),
        cmocka_unit_test(droplets_that_fill_add_their_discs_wherever_they_land),
        cmocka_unit_test(droplets_that_do_not_fill_stir_the_liquid_and_end),
        cmocka_unit_test(a_splash_digs_about_as_deep_as_in_a_spring_row),
        cmocka_unit_test(a_splash_on_dry_ground_throws_nothing),
        cmocka_unit_test(a_misplaced_source_is_told_the_cure),
        cmocka_unit_test(a_drain_under_water_opens_no_hole),
        cmocka_unit_test(light_rain_only_ripples_a_pool),
        cmocka_unit_test(a_splash_throws_droplets_from_its_rim_and_then_a_jet_with_no_cap),
        cmocka_unit_test(each_liquid_has_its_own_sources_solids_and_bodies),
    };
    simd_use(simd_best());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
