/* The keys of rivers and valleys. */
#include <math.h>

#include "support/scenes.h"
#include "support/testing.h"

static const char RIVER[] = JSON({
    "water" : [ {
        "model" : "pipes",
        "rect" : [ 0, 0, 8, 4 ],
        "cells" : 32,
        "edges" : [ {"discharge" : 2}, {"level" : -0.5}, "wall", "wall" ]
    } ]
});

TEST(an_edge_takes_one_number_which_set_can_reach)
{
    Scene *scene = SCENE(RIVER, "water.0.edges.0.discharge=3", "water.0.edges.1.discharge=1");
    const Water *water = scene->water.items;
    assert_true(water->edges[SIDE_LEFT] == EDGE_OPEN && water->controls[SIDE_LEFT].discharge == 3);
    assert_int_equal(water->controls[SIDE_RIGHT].kind, CONTROL_DISCHARGE);
    scene_free(scene);
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.edges.0={}"), "give one of");
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.edges.0=" JSON({"discharge" : 1, "level" : 0})),
                    "give one of");
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.edges.0.discharge=-1"), "water.0.edges.0.discharge");
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.edges.1.level=1e7"), "keep it from -100000");
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.model=deep"), "only the pool models");
}

TEST(a_level_moves_with_the_origin)
{
    Scene *scene = SCENE(RIVER, "water.0.level=3000", "water.0.edges.1.level=2999.5");
    assert_true(scene->origin.z == 3000 && scene->water.items->controls[SIDE_RIGHT].level == -0.5);
    scene_free(scene);
}

TEST(a_dry_river_needs_no_warning) { assert_string_equal(SCENE_MESSAGES(RIVER, "water.0.bed=1"), ""); }

TEST(a_walled_off_edge_is_named)
{
    const char *inflow =
        "error: water.0.edges.0: the outline, an island or nodata walls off all of the left edge";
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.outline=" JSON({"circle" : [ 7, 2, 3 ]})), inflow);
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.islands=" JSON([ {"circle" : [ 0, 2, 3 ]} ])), inflow);
    assert_contains(SCENE_MESSAGES(RIVER, "water.0.islands=" JSON([ {"circle" : [ 8, 2, 3 ]} ])),
                    "warning: water.0.edges.1");
    assert_string_equal(SCENE_MESSAGES(RIVER, "water.0.islands=" JSON([ {"circle" : [ 0, 2, 1.5 ]} ])), "");
}

TEST(a_current_needs_edges_that_wrap)
{
    const char *edges = "water.0.edges=" JSON([ "wrap", "wrap", "wall", "wall" ]);
    assert_string_equal(SCENE_MESSAGES(RIVER, edges, "water.0.current=[1, 0]"), "");
    assert_contains(SCENE_MESSAGES(RIVER, edges, "water.0.current=[1, 1]"), "top and bottom edges to wrap");
}

TEST(the_flow_range_suits_the_flow)
{
    const char *cases[][2] = {{"water.0.edges=open", NULL},
                              {"water.0.manning=0.03", NULL},
                              {"water.0.edges=wrap", "water.0.current=[0, -3]"}};
    for (int i = 0; i < 3; i++) {
        Scene *scene = SCENE(RIVER, cases[i][0], cases[i][1]);
        assert_true(scene->export.flow_range == 2 * (i + 1));
        scene_free(scene);
    }
}

TEST(a_valley_has_its_slope_banks_and_rocks)
{
    const char *valley =
        "water.0.bed=" JSON({"shape" : "valley", "from" : 1, "to" : 0, "width" : 3, "banks" : 2});
    Scene *bare = SCENE(RIVER, valley), *rocky = SCENE(RIVER, valley, "water.0.bed.rocks=9");
    const float *bed = bare->water.items->bed.values, *rocks = rocky->water.items->bed.values;
    for (int column = 0; column < 32; column++) {
        double floor = 1 - (column + 0.5) / 32;
        assert_between(bed[column] - floor, 1.9999, 2.0001);
        assert_between(bed[8 * 32 + column] - floor, 0, 0.02);
        assert_true(rocks[column] == bed[column]); /* none crosses a wall */
    }
    double tallest = 0;
    for (int cell = 0; cell < 32 * 16; cell++) {
        assert_true(rocks[cell] >= bed[cell]);
        tallest = fmax(tallest, rocks[cell] - bed[cell]);
    }
    assert_between(tallest, 0.17, 0.5);
    scene_free(bare);
    scene_free(rocky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edge_takes_one_number_which_set_can_reach),
                                       cmocka_unit_test(a_level_moves_with_the_origin),
                                       cmocka_unit_test(a_dry_river_needs_no_warning),
                                       cmocka_unit_test(a_walled_off_edge_is_named),
                                       cmocka_unit_test(a_current_needs_edges_that_wrap),
                                       cmocka_unit_test(the_flow_range_suits_the_flow),
                                       cmocka_unit_test(a_valley_has_its_slope_banks_and_rocks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
