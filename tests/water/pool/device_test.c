/* Pools on an OpenCL device, against the CPU. An argument picks tests by name. */
#include "sim/world.h"
#include "support/devices.h"
#include "support/simulation.h"
#include "support/testing.h"

#define STIRRED                                                                                              \
    "water.0.initial=" JSON(                                                                                 \
        {"height" : {"shape" : "hump", "to" : 0.3, "radius" : 3}, "flow_x" : 1.5, "flow_y" : -0.7})

static const char POOL[] = JSON({"water" : [ {"model" : "pipes", "rect" : [ 0, 0, 10, 7 ], "cells" : 37} ]});
static const char LAYER[] = "water.0.layer=" JSON({"factor" : 2});
static const char BEACH[] = "water.0.bed=" JSON({"shape" : "slope", "from" : -0.7, "to" : 0.3});
static const char ISLAND[] = "water.0.islands=" JSON([ {"circle" : [ 3, 3, 1.2 ]} ]);
static const char SPLASHES[] = SET(splashes, [
    {"x" : 5, "y" : 5, "speed" : 6, "width" : 2, "mass" : 60},
    {"x" : 0.1, "y" : 6.9, "speed" : 8, "every" : 0.1}
]);
static const char MACHINE[] =
    SET(wave_machines, [ {"rect" : [ 0.1, 1.3, 1.5, 2 ], "period" : 0.2, "stroke" : 0.1, "phase" : 90} ]);
static const char BODIES[] = SET(bodies, [
    {"size" : 1, "position" : [ 2, 5, 0.6 ], "velocity" : [ 2, 0, -5 ]}, {
        "shape" : "box",
        "size" : [ 1, 0.6, 0.3 ],
        "density" : 0.4,
        "position" : [ 0.6, 0.5, 0 ],
        "velocity" : [ -3, -3, 0 ]
    }
]);
static const char CROWD[] = SET(crowds, [ {"count" : 6} ]);

enum { MAX_OVERRIDES = 12, THREADS = 2 };

/* The start, a whole tick, and an instant between two. */
static const double TICKS[] = {0, 5, 17.5};

static void hash_run(const char *const *strings, Device *device, uint64_t hashes[COUNT_OF(TICKS)])
{
    device_use(device);
    Simulation simulation = simulation_begin(scene_from_strings(strings), THREADS);
    device_use(NULL);
    for (size_t i = 0; i < COUNT_OF(TICKS); i++)
        hashes[i] = snapshot_hash(simulation_at(&simulation, TICKS[i]));
    simulation_end(&simulation);
}

static void compare_models(const char *const *overrides)
{
    static const char *const MODELS[] = {"water.0.model=pipes", "water.0.model=shallow"};
    Device *device = test_device();
    for (size_t model = 0; model < COUNT_OF(MODELS); model++) {
        if (model > 0 && overrides[0] == LAYER) break; /* which is a shallow layer only on pipes */
        const char *strings[MAX_OVERRIDES + 3] = {POOL, MODELS[model]};
        for (int i = 0; overrides[i]; i++)
            strings[2 + i] = overrides[i];
        uint64_t expected[COUNT_OF(TICKS)], actual[COUNT_OF(TICKS)], read = device_traffic(device).read;
        hash_run(strings, NULL, expected);
        hash_run(strings, device, actual);
        assert_true(device_traffic(device).read > read);
        for (size_t i = 0; i < COUNT_OF(TICKS); i++)
            if (actual[i] != expected[i])
                fail_msg("%s with %s differs at tick %g", MODELS[model], overrides[0], TICKS[i]);
    }
}

#define assert_same_bits(...) compare_models((const char *const[]){__VA_ARGS__, NULL})

TEST(beds_and_outlines)
{
    assert_same_bits("water.0.bed=" JSON({"shape" : "hump", "from" : -2, "to" : -0.2, "roughness" : 0.5}),
                     STIRRED);
    assert_same_bits("water.0.outline=" JSON({"polygon" : [ [ 1, 1 ], [ 9, 0 ], [ 8, 7 ], [ 0, 5 ] ]}),
                     ISLAND, STIRRED);
}

TEST(wetting_and_drying)
{
    assert_same_bits(BEACH, STIRRED);
    assert_same_bits("water.0.initial.height=" JSON({"shape" : "dam", "at" : 0.3, "from" : 0.8, "to" : -1}),
                     "tick_rate=10");
}

TEST(every_edge)
{
    const char *edges[] = {"water.0.edges=wall", "water.0.edges=open", "water.0.edges=wrap",
                           "water.0.edges=" JSON([ "wrap", "wrap", "open", "wall" ]),
                           "water.0.edges=" JSON([ "wall", "open", "wrap", "wrap" ])};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        assert_same_bits(edges[i], STIRRED, SPLASHES);
}

TEST(rivers)
{
    assert_same_bits("water.0.edges=" JSON([ {"level" : -0.2}, {"discharge" : 2}, "open", "wall" ]), BEACH,
                     ISLAND, "water.0.manning=0.04");
    assert_same_bits("water.0.edges=" JSON([ "wall", "open", {"discharge" : 9}, {"level" : 0.3} ]), STIRRED);
    assert_same_bits("water.0.current=[1, -0.5]", "water.0.edges=wrap", BEACH, SPLASHES);
}

TEST(machines)
{
    assert_same_bits(MACHINE, ISLAND, "warmup=0.1");
    assert_same_bits("water.0.bed=-0.02", MACHINE); /* it sucks its rect dry */
}

TEST(sources_drains_and_emitters_that_fill)
{
    const char *taps = SET(sources, [
        {"rect" : [ 8, 0, 2, 1.3 ], "rate" : 2, "velocity" : [ -1, 2 ]},
        {"rect" : [ 4.1, 4, 0.5, 0.6 ], "rate" : -9, "start" : 0.05}
    ]);
    const char *rain = SET(emitters, [ {
                               "position" : [ 5, 3.5, 0.3 ],
                               "area" : [ 10, 7, 0 ],
                               "velocity" : [ 0, 0, -3 ],
                               "rate" : 400,
                               "fills" : true
                           } ]);
    assert_same_bits("water.0.edges=wrap", taps, rain, BEACH);
    assert_same_bits(LAYER, taps, rain, BEACH, ISLAND);
}

TEST(splashes_and_rain)
{
    assert_same_bits(SPLASHES, BEACH, ISLAND,
                     SET(emitters, [ {"position" : [ 5, 3.5, 0.1 ], "area" : [ 10, 7, 0 ], "rate" : 400} ]));
}

TEST(bodies_and_crowds)
{
    assert_same_bits(BODIES, CROWD, ISLAND);
    assert_same_bits("water.0.edges=wrap", BODIES, CROWD);
    assert_same_bits("water.0.edges=wrap", STIRRED, BODIES, "water.0.bed=-0.4", "bodies.0.rigid=true",
                     "bodies.1.rigid=true");
}

TEST(a_layer_with_everything_on_it)
{
    assert_same_bits(LAYER, BEACH, ISLAND, MACHINE, SPLASHES, BODIES, CROWD);
}

TEST(a_deep_layer_follows_a_pool_on_the_device)
{
    assert_same_bits("water.0.layer=" JSON({"model" : "deep"}), BEACH, ISLAND, MACHINE, SPLASHES, BODIES,
                     CROWD);
}

TEST(a_wrapped_layer) { assert_same_bits(LAYER, "water.0.edges=wrap", STIRRED, SPLASHES, BODIES); }

TEST(loops)
{
    assert_same_bits("loop=true", "duration=0.4", "water.0.cells=12", "water.0.friction=30", MACHINE);
}

TEST(several_pools)
{
    assert_same_bits(SET(water,
                         [
                             {"model" : "pipes", "rect" : [ 0, 0, 10, 7 ], "cells" : 19, "layer" : {}},
                             {"model" : "shallow", "rect" : [ 11, 0, 5, 5 ], "cells" : 21, "edges" : "wrap"},
                             {"model" : "grid", "rect" : [ 17, 0, 5, 5 ], "cells" : 16}
                         ]),
                     SET(splashes, [ {"x" : 5, "y" : 5, "speed" : 6}, {"x" : 11.2, "y" : 1, "speed" : 6} ]));
}

TEST(the_narrowest_grids)
{
    const char *cells[] = {"water.0.cells=1", "water.0.cells=2", "water.0.cells=3"};
    const char *edges[] = {"water.0.edges=wall", "water.0.edges=open", "water.0.edges=wrap"};
    for (int i = 0; i < 9; i++)
        assert_same_bits(cells[i / 3], edges[i % 3], "water.0.rect=[0,0,10,10]", STIRRED, SPLASHES);
}

/* A GPU's work-group has 256 items. */
TEST(rows_longer_than_a_work_group)
{
    assert_same_bits("water.0.cells=531", "water.0.rect=[0,0,106.2,1]", STIRRED);
}

TEST(a_small_body_moves_far_less_than_a_field)
{
    enum { CELLS = 384, TICK_COUNT = 4 };
    Device *device = test_device();
    const char *models[] = {"water.0.model=pipes", "water.0.model=shallow"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        Scene *scene =
            SCENE(POOL, models[i], "water.0.rect=[0,0,96,96]", "water.0.cells=384",
                  SET(bodies, [ {"size" : 0.6, "position" : [ 40, 40, 0 ], "velocity" : [ 1, 0, -1 ]} ]));
        device_use(device);
        World *world = world_create(scene, NULL);
        device_use(NULL);
        Diagnostics diagnostics = {0};
        assert_true(world_step(world, &diagnostics));
        DeviceTraffic before = device_traffic(device);
        for (int tick = 0; tick < TICK_COUNT; tick++)
            assert_true(world_step(world, &diagnostics));
        DeviceTraffic after = device_traffic(device);
        double field = sizeof(float) * CELLS * CELLS;
        assert_between((double)(after.written - before.written) / TICK_COUNT, 1, field / 8);
        assert_between((double)(after.read - before.read) / TICK_COUNT, 1, field / 8);
        diagnostics_free(&diagnostics);
        world_free(world);
        scene_free(scene);
    }
}

int main(int count, char **arguments)
{
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beds_and_outlines),
        cmocka_unit_test(wetting_and_drying),
        cmocka_unit_test(every_edge),
        cmocka_unit_test(rivers),
        cmocka_unit_test(machines),
        cmocka_unit_test(sources_drains_and_emitters_that_fill),
        cmocka_unit_test(splashes_and_rain),
        cmocka_unit_test(bodies_and_crowds),
        cmocka_unit_test(a_layer_with_everything_on_it),
        cmocka_unit_test(a_deep_layer_follows_a_pool_on_the_device),
        cmocka_unit_test(a_wrapped_layer),
        cmocka_unit_test(loops),
        cmocka_unit_test(several_pools),
        cmocka_unit_test(the_narrowest_grids),
        cmocka_unit_test(rows_longer_than_a_work_group),
        cmocka_unit_test(a_small_body_moves_far_less_than_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
