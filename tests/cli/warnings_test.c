#include "base/os/file.h"
#include "image/npy/npy_write.h"
#include "support/program.h"
#include "support/scenes.h"

static Outcome check_bed(float a, float b, float c, float d)
{
    Text file = {0};
    npy_encode((float[]){a, b, c, d}, (size_t[]){2, 2}, 2, &file);
    assert_int_equal(file_write("bed.npy", file.bytes, file.length), 0);
    text_free(&file);
    write_text("s.json", JSON({"water" : [ {"model" : "grid", "cells" : 8, "bed" : {"file" : "bed.npy"}} ]}));
    return shell("sploosh check s.json");
}

TEST(a_no_data_mark_in_a_map_is_pointed_out)
{
    const float marks[] = {-9999, -999, -9999.9f, -32768, -32767, 32767, 65535, -99999, 9999, -20000};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        Outcome outcome = check_bed(-2, marks[i], -1, marks[i]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.errors, "in 2 of its 4 cells, which looks like a mark for no data");
    }
    Outcome beyond_range = check_bed(-2, -3.4e38f, -1, -1);
    assert_int_equal(beyond_range.status, 2);
    assert_contains(beyond_range.errors, "-3.4e+38 in 1 of its 4 cells, which looks like a mark for no data");
}

TEST(a_deep_sea_or_a_high_wall_is_no_such_mark)
{
    assert_string_equal(check_bed(-9999, -9700, -4000, -10).errors, "");
    assert_string_equal(check_bed(-10500, -6000, -3000, 200).errors, "");
    assert_string_equal(check_bed(-1, -1, -1, 1000).errors, "");
}

#define RIVER JSON({"water" : [ {"model" : "pipes", "rect" : [ 0, 0, 2, 2000 ]} ]})

TEST(default_cells_that_do_not_suit_the_rect_are_pointed_out)
{
    assert_contains(SCENE_MESSAGES(RIVER), "warning: water.0.cells: the default of 256 columns");
    assert_contains(SCENE_MESSAGES(RIVER), "65.5 million cells");
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.rect=[0, 0, 2000, 2]"), "set \"cells\": 1000 or more");
    assert_string_equal(SCENE_MESSAGES(RIVER, "water.0.cells=256"), "");
    assert_string_equal(SCENE_MESSAGES(RIVER, "water.0.rect=[0, 0, 5, 50]"), "");
}

TEST(an_aperture_in_the_top_view_is_pointed_out)
{
    const char *pond = JSON({"camera" : {"aperture" : 0.1}, "water" : [ {"model" : "grid"} ]});
    assert_contains(SCENE_MESSAGES(pond), "warning: camera.aperture: the top view has no lens");
    assert_string_equal(SCENE_MESSAGES(pond, "camera.view=perspective"), "");
}

static const char *loop_warnings(const char *scene, const char *options)
{
    write_text("s.json", scene);
    return assert_runs("sploosh render s.json -o o --size 8x8 --frames 0 --set loop=true --set duration=2 %s",
                       options)
        .errors;
}

static double remainder_in_manifest(void)
{
    return strtod(strstr(read_text("o/manifest.json"), "\"remainder\":") + strlen("\"remainder\":"), NULL);
}

#define CURRENT                                                                                              \
    JSON({                                                                                                   \
        "water" : [                                                                                          \
            {"name" : "r", "model" : "shallow", "cells" : 8, "edges" : "wrap", "initial" : {"flow_x" : 1.5}} \
        ]                                                                                                    \
    })

TEST(a_loop_that_drains_its_initial_state_says_so)
{
    const char *warnings = loop_warnings(CURRENT, "");
    assert_contains(warnings, "friction slows this flow");
    assert_contains(warnings, "set \"current\": [x, y]");
    assert_contains(warnings, "drains the initial flow and waves of \"r\" to 51%");
    assert_between(remainder_in_manifest(), 100, 140); /* it slows in each of the period's 120 ticks */
    assert_null(strstr(loop_warnings(CURRENT, "--set water.0.friction=0"), "warning"));
    assert_null(strstr(loop_warnings(CURRENT, "--set water.0.current=[1.5,0]"), "warning"));
    assert_contains(
        loop_warnings(
            JSON({"water" : [ {"model" : "grid", "cells" : 8, "initial" : {"height" : {"shape" : "dam"}}} ]}),
            ""),
        "drains the initial flow and waves");
}

TEST(a_float_that_drifts_off_while_a_loop_settles_is_pointed_out)
{
    const char *scene = JSON({
        "water" : [ {"model" : "springs", "current" : 60} ],
        "bodies" : [ {"position" : [ 100, 240 ], "density" : 0.5} ]
    });
    assert_contains(loop_warnings(scene, ""), "bodies.0 floats");
    assert_null(strstr(loop_warnings(scene, "--set water.0.current=0"), "floats"));
}

TEST(a_loop_that_does_not_settle_says_so)
{
    const char *mist =
        JSON({"emitters" : [ {"position" : [ 400, 100 ], "gravity_scale" : 0, "rate" : 0.5, "life" : 1e6} ]});
    assert_contains(loop_warnings(mist, ""),
                    "the particles have not settled after 835 periods: each adds 1,");
    assert_near(remainder_in_manifest(), 120, 0);
    assert_null(strstr(loop_warnings(mist, "--set emitters.0.life=7"), "warning"));

    const char *pond = JSON({
        "water" : [ {"model" : "springs", "count" : 17} ],
        "splashes" : [ {"x" : 400, "speed" : 300, "droplets" : false} ]
    });
    assert_contains(loop_warnings(pond, "--set water.0.damping=0 --set water.0.passes=0"),
                    "the water has not settled");
    assert_null(strstr(loop_warnings(pond, ""), "warning"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_no_data_mark_in_a_map_is_pointed_out),
        FOLDER_TEST(a_deep_sea_or_a_high_wall_is_no_such_mark),
        cmocka_unit_test(default_cells_that_do_not_suit_the_rect_are_pointed_out),
        FOLDER_TEST(a_loop_that_drains_its_initial_state_says_so),
        FOLDER_TEST(a_float_that_drifts_off_while_a_loop_settles_is_pointed_out),
        FOLDER_TEST(a_loop_that_does_not_settle_says_so),
        cmocka_unit_test(an_aperture_in_the_top_view_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
