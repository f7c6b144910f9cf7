/* A map's `nodata`. */
#include "base/math/maths.h"
#include "base/os/file.h"
#include "image/npy/npy_write.h"
#include "support/program.h"
#include "support/simulation.h"

enum { SIDE = 8, CELLS = SIDE * SIDE };

static const char POOL[] = JSON(
    {"water" : [ {"model" : "pipes", "rect" : [ 0, 0, 8, 8 ], "cells" : 8, "bed" : {"file" : "bed.npy"}} ]});

/* A block in a corner, and one lone sample. */
static bool is_gap(int column, int row) { return (column >= 4 && row < 4) || (column == 1 && row == 6); }

static void save_bed(float mark, float ground)
{
    float values[CELLS];
    for (int i = 0; i < CELLS; i++)
        values[i] = is_gap(i % SIDE, i / SIDE) ? mark : ground;
    Text file = {0};
    npy_encode(values, (size_t[]){SIDE, SIDE}, 2, &file);
    assert_int_equal(file_write("bed.npy", file.bytes, file.length), 0);
    text_free(&file);
}

/* Frees the scene. */
static void assert_gaps(Scene *scene, double depth)
{
    Simulation run = simulation_run(scene, 2);
    for (int i = 0; i < CELLS; i++)
        assert_near(run.snapshot->surfaces[0].depth[i], is_gap(i % SIDE, i / SIDE) ? 0 : depth, 1e-5);
    simulation_end(&run);
}

TEST(marked_cells_are_outside_the_water)
{
    static const struct {
        float mark;
        const char *key;
    } CASES[] = {{-9999, "water.0.bed.nodata=-9999"},
                 {NAN, "water.0.bed.nodata=nan"},
                 {0, "water.0.bed.nodata=0"},
                 {-9999.9f, "water.0.bed.nodata=-9999.9"},
                 {-3.4028235e38f, "water.0.bed.nodata=-3.4e38"},
                 {-INFINITY, "water.0.bed.nodata=-1.797e308"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        save_bed(CASES[i].mark, -2);
        assert_string_equal(SCENE_MESSAGES(POOL, CASES[i].key), "");
        assert_gaps(SCENE(POOL, CASES[i].key), 2);
    }
    Simulation deep = simulation_run(SCENE(POOL, "water.0.bed.nodata=-1.797e308", "water.0.model=deep"), 2);
    for (int i = 0; i < CELLS; i++)
        assert_int_equal(deep.scene->water.items->shore[i] < 0, is_gap(i % SIDE, i / SIDE));
    assert_near(deep.snapshot->surfaces[0].volume, 2 * 47, 1e-3);
    simulation_end(&deep);
    save_bed(-9999, 3998);
    assert_gaps(SCENE(POOL, CASES[0].key, "water.0.level=4000"), 2);
}

TEST(whole_numbers_are_marked_by_what_they_stand_for)
{
    uint8_t bytes[CELLS][2];
    for (int i = 0; i < CELLS; i++) {
        bytes[i][0] = !is_gap(i % SIDE, i / SIDE);
        bytes[i][1] = 0;
    }
    assert_int_equal(file_write("bed.r16", bytes, sizeof bytes), 0);
    const char *bed = "water.0.bed=" JSON({"file" : "bed.r16", "range" : [ -6.5535, 0 ], "nodata" : -6.5535});
    assert_gaps(SCENE(POOL, bed), 6.5534);
    assert_gaps(SCENE(POOL, "water.0.level=1000",
                      "water.0.bed=" JSON({"file" : "bed.r16", "range" : [ 997, 66532 ], "nodata" : 997})),
                2);
}

TEST(a_tiff_may_hold_nan)
{
    const char *bed = "water.0.bed.file=tests/image/input/files/nan.tif";
    if (strstr(SCENE_MESSAGES(POOL, bed), "libtiff")) skip();
    assert_contains(SCENE_MESSAGES(POOL, bed), "not finite at row 16, column 17");
    assert_string_equal(SCENE_MESSAGES(POOL, bed, "water.0.bed.nodata=nan", "water.0.level=99"), "");
}

TEST(a_mark_does_not_bleed_when_resampled)
{
    static const char *const CELL_COUNTS[] = {"water.0.cells=3", "water.0.cells=4", "water.0.cells=16",
                                              "water.0.cells=37"};
    save_bed(-9999, -2);
    for (size_t i = 0; i < COUNT_OF(CELL_COUNTS); i++) {
        Simulation run = simulation_run(SCENE(POOL, "water.0.bed.nodata=-9999", CELL_COUNTS[i]), 0);
        const Water *water = run.scene->water.items;
        assert_near(water->bed.lowest, -2, 1e-6);
        assert_near(water->bed.highest, -2, 1e-6);
        assert_true(water->shore[water->columns - 1] < 0 && water->shore[0] > 0);
        if (water->columns > SIDE) assert_near(run.snapshot->surfaces[0].volume, 2 * 47, 2);
        simulation_end(&run);
    }
}

TEST(an_initial_state_reads_a_mark_as_zero)
{
    save_bed(NAN, 0.5f);
    Scene *scene =
        SCENE(POOL, "water.0.bed=-1", "water.0.initial.height=" JSON({"file" : "bed.npy", "nodata" : "nan"}));
    assert_null(scene->water.items->shore);
    for (int i = 0; i < CELLS; i++)
        assert_near(scene->water.items->initial.height.values[i], is_gap(i % SIDE, i / SIDE) ? 0 : 0.5, 0);
    scene_free(scene);
}

TEST(messages_name_the_key)
{
    save_bed(-9999, -2);
    assert_contains(SCENE_MESSAGES(POOL), "add \"nodata\": -9999 to leave those cells out");
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=none"), "a number or \"nan\"");
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=-9999", "water.0.model=grid"),
                    "takes an outline");
    save_bed(NAN, -2);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=-9999"),
                    "row 0, column 4; replace it, or add \"nodata\": \"nan\"");
    save_bed(INFINITY, -2);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=nan"), "not finite, or too large");
    save_bed(NAN, NAN);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=nan"), "leaves no water");
    save_bed(-2, NAN);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.bed.nodata=nan", "water.0.cells=1"), "leaves no water");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(marked_cells_are_outside_the_water),
        FOLDER_TEST(whole_numbers_are_marked_by_what_they_stand_for),
        cmocka_unit_test(a_tiff_may_hold_nan),
        FOLDER_TEST(a_mark_does_not_bleed_when_resampled),
        FOLDER_TEST(an_initial_state_reads_a_mark_as_zero),
        FOLDER_TEST(messages_name_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
