/* Props as walls for waves. The pond is 4 m by 2 m, in cells of 1/8 m, and the splash is at x = 1. */
#include "support/program.h"
#include "support/simulation.h"

static const char POND[] = JSON({
    "tick_rate" : 30,
    "water" : [ {"model" : "grid", "rect" : [ 0, 0, 4, 2 ], "cells" : 32, "bed" : -0.4} ],
    "splashes" : [ {"x" : 1, "y" : 1, "speed" : 1, "mass" : 0.5, "droplets" : false} ],
    "props" : [ {"mesh" : "m.obj", "size" : 4, "position" : [ 2.06, 1, 0 ], "angle" : [ 0, 0, 0 ]} ]
});
static const char SHEET[] =
    "v 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nf 1 2 3 4\n"; /* upright, with no thickness */

/* The island gives deep water the same method with the prop as without it. */
static const char *const MODELS[][3] = {
    {"water.0.model=grid", "water.0.reach=2", "water.0.cells=32"},
    {"water.0.model=grid", "water.0.reach=5", "water.0.cells=32"},
    {"water.0.model=deep", "water.0.islands=" JSON([ {"circle" : [ 0.3, 0.3, 0.15 ]} ]), "water.0.cells=32"},
    {"water.0.model=pipes", "water.0.layer=" JSON({"model" : "deep", "factor" : 4}), "water.0.cells=8"},
    {"water.0.model=pipes", "water.0.layer=" JSON({"factor" : 4}), "water.0.cells=8"},
};

/* The root of the summed squares of the heights past x = 2.75. */
static double waves_beyond(Scene *scene)
{
    Simulation run = simulation_run(scene, 45);
    const Surface *water = run.snapshot->surfaces;
    double squares = 0;
    for (int cell = 0; cell < 32 * 16; cell++) {
        if (water->depth && cell % 32 >= 8)
            assert_between(water->depth[cell], 0.3, 0.5); /* a wall is not dry land */
        if (cell % 32 >= 22) squares += water->height[cell] * water->height[cell];
    }
    simulation_end(&run);
    return sqrt(squares);
}

TEST(no_wave_passes_a_slanting_sheet)
{
    write_text("m.obj", SHEET);
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        const char *const *model = MODELS[i];
        double open = waves_beyond(SCENE(POND, model[0], model[1], model[2], "props.0.solid=false"));
        assert_between(open, 1e-5, 1);
        assert_between(waves_beyond(SCENE(POND, model[0], model[1], model[2], "props.0.angle.2=25")) / open,
                       0, 1e-4);
    }
}

/* The sheet takes the cell from x = 2. */
TEST(a_sheet_reflects_as_the_edge_of_the_water_does)
{
    write_text("m.obj", SHEET);
    for (size_t i = 0; i < 3; i++) {
        const char *const *model = MODELS[i];
        Simulation walled = simulation_run(SCENE(POND, model[0], model[1]), 45);
        Simulation halved = simulation_run(
            SCENE(POND, model[0], model[1], "props=[]", "water.0.rect=[0,0,2,2]", "water.0.cells=16"), 45);
        const Surface *whole = walled.snapshot->surfaces, *half = halved.snapshot->surfaces;
        double errors = 0, squares = 0;
        for (int cell = 0; cell < 16 * 16; cell++) {
            errors += pow(whole->height[cell / 16 * 32 + cell % 16] - half->height[cell], 2);
            squares += pow(half->height[cell], 2);
        }
        assert_between(sqrt(errors / squares), 0, 1e-4);
        assert_near(whole->energy / half->energy, 1, 1e-4);
        assert_near(whole->volume - half->volume, 2 * 2 * 0.4, 1e-6);
        simulation_end(&walled);
        simulation_end(&halved);
    }
}

/* The second sheet closes the way round, between the last cell and the first. */
TEST(a_sheet_on_a_wrapped_edge_is_a_wall)
{
    static const char *const PLACES[] = {"props.1.position.0=0", "props.1.position.0=0.03",
                                         "props.1.position.0=-0.03"};
    const char *props = "props=" JSON([
        {"mesh" : "m.obj", "size" : 4, "position" : [ 2.06, 1, 0 ]},
        {"mesh" : "m.obj", "size" : 4, "position" : [ 0, 1, 0 ]}
    ]);
    write_text("m.obj", SHEET);
    double open = waves_beyond(SCENE(POND, "water.0.edges=wrap"));
    assert_between(open, 1e-5, 1);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        assert_between(waves_beyond(SCENE(POND, "water.0.edges=wrap", props, PLACES[i])) / open, 0, 1e-4);
}

TEST(a_prop_above_or_under_the_surface_is_no_wall)
{
    write_text("m.obj", SHEET);
    uint64_t open = simulation_hash(SCENE(POND, "props=[]"), 1, 20);
    assert_true(simulation_hash(SCENE(POND, "props.0.position.2=2.01"), 1, 20) == open);
    assert_true(simulation_hash(SCENE(POND, "props.0.position.2=-2.01"), 1, 20) == open);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(no_wave_passes_a_slanting_sheet),
        FOLDER_TEST(a_sheet_reflects_as_the_edge_of_the_water_does),
        FOLDER_TEST(a_sheet_on_a_wrapped_edge_is_a_wall),
        FOLDER_TEST(a_prop_above_or_under_the_surface_is_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
