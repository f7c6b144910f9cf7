#include "base/os/file.h"
#include "image/png/png_write.h"
#include "scene/shapes/region_shape.h"
#include "support/program.h"
#include "support/scenes.h"

#define SOLID_MESSAGES(...) SCENE_MESSAGES("{\"solids\": [" #__VA_ARGS__ "]}")
#define LIQUID                                                                                               \
    JSON({"water" : [ {"model" : "liquid", "rect" : [ 0, 0, 400, 400 ], "cells" : 100} ], "solids" : []})

TEST(a_region_has_exactly_one_shape)
{
    assert_contains(SOLID_MESSAGES({"color" : "red"}), "solids.0: it needs a shape; add \"rect\"");
    assert_contains(SOLID_MESSAGES({"circle" : [ 1, 1, 1 ], "rect" : [ 0, 0, 1, 1 ]}),
                    "solids.0.rect: there is already a \"circle\"");
    assert_contains(SOLID_MESSAGES({"circle" : [ 1, 1, 1 ], "corner_radius" : 1}), "has no corners to round");
    assert_contains(SOLID_MESSAGES({"rect" : [ 0, 0, 1, 1 ], "thickness" : 1}), "applies only to a line");
    assert_contains(SOLID_MESSAGES({"line" : [[ 0, 0 ]]}), "two or more points");
    assert_contains(SCENE_MESSAGES(JSON({"water" : [ {"model" : "grid"} ], "solids" : []})),
                    "solids: applies only to");
}

TEST(a_polygon_that_crosses_itself_is_refused_with_the_place)
{
    assert_contains(SOLID_MESSAGES({"polygon" : [ [ 0, 0 ], [ 10, 10 ], [ 10, 0 ], [ 0, 10 ] ]}),
                    "solids.0.polygon: it crosses or touches itself at [5, 5]; list the corners in order");
    assert_contains(
        SOLID_MESSAGES({"polygon" : [ [ 0, 0 ], [ 5, 5 ], [ 10, 10 ], [ 10, 0 ], [ 5, 5 ], [ 0, 10 ] ]}),
        "at [5, 5]");
    assert_contains(SOLID_MESSAGES({"polygon" : [ [ 0, 0 ], [ 5, 0 ], [ 9, 0 ] ]}), "touches itself");
    assert_contains(SOLID_MESSAGES({"polygon" : [ [ 1, 1 ], [ 1, 1 ], [ 1, 1 ] ]}), "touches itself");
    assert_string_equal(
        SOLID_MESSAGES({"polygon" : [ [ 0, 0 ], [ 5, 0 ], [ 5, 0 ], [ 9, 0 ], [ 9, 9 ], [ 0, 0 ] ]}), "");
}

TEST(keyframes_rise_in_time_and_close_a_loop)
{
    assert_contains(SOLID_MESSAGES({"circle" : [ 1, 1, 1 ], "keyframes" : [ {"time" : 1}, {"time" : 1} ]}),
                    "solids.0.keyframes.1.time: times must rise");
    assert_contains(
        SCENE_MESSAGES(JSON({
            "loop" : true,
            "duration" : 2,
            "solids" :
                [ {"circle" : [ 1, 1, 1 ], "keyframes" : [ {"time" : 0}, {"time" : 2, "angle" : 90} ]} ]
        })),
        "must be back where it began by time 2");
}

static const char *messages_of_list(const char *start, int count, const char *end, bool corners)
{
    Text text = {0};
    text_append(&text, start);
    for (int i = 0; i < count; i++) {
        char *item = corners ? string_format("%s[%d, %d]", i ? "," : "", i, i * i)
                             : string_format("%s{\"circle\": [%d, 0, 1]}", i ? "," : "", i);
        text_append(&text, item);
        free(item);
    }
    text_append(&text, end);
    const char *messages = SCENE_MESSAGES(text_string(&text));
    text_free(&text);
    return messages;
}

TEST(solids_and_corners_have_limits)
{
    assert_string_equal(messages_of_list("{\"solids\": [{\"polygon\": [", 10000, "]}]}", true), "");
    assert_contains(messages_of_list("{\"solids\": [{\"polygon\": [", 10001, "]}]}", true),
                    "10001 corners are more than the limit of 10000");
    assert_contains(messages_of_list("{\"solids\": [", 10001, "]}", false),
                    "solids.10000: there are more than the limit of 10000 solids");
}

/* Pixel i of every row is `pixels[i % 2]`, and in a chequer every other row starts with the second. */
static void write_picture(const char *path, int side, const uint8_t pixels[2][4], bool chequer)
{
    Image image = image_create((ImageShape){side, side, 4, 8});
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            memcpy(image_row(&image, y) + 4 * (size_t)x, pixels[(x + y * chequer) % 2], 4);
    Text file = {0};
    png_encode(&image, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL, &file);
    assert_int_equal(file_write(path, text_string(&file), file.length), 0);
    text_free(&file);
    image_free(&image);
}

TEST(a_mask_goes_by_brightness_over_the_water_and_an_image_by_alpha_over_the_picture)
{
    write_picture("halves.png", 2, (const uint8_t[2][4]){{255, 255, 255, 255}, {0, 0, 0, 255}}, false);
    Scene *scene = SCENE(JSON({
        "water" : [ {"model" : "springs", "rect" : [ 100, 200, 400, 100 ]} ],
        "solids" : [
            {"mask" : "halves.png"}, {"image" : "halves.png"},
            {"mask" : "halves.png", "rect" : [ 0, 0, 10, 10 ]}
        ]
    }));
    const Solid *solids = scene->solids.items;
    assert_near(solids[0].region.shape->area, 200 * 100, 1e-3);
    assert_near(solids[0].region.shape->centroid.x, 200, 1e-3);
    assert_near(solids[0].pivot.x, 300, 0);
    assert_near(solids[1].region.shape->area, 800 * 480, 1e-3);
    assert_near(solids[2].region.shape->area, 50, 1e-3);
    scene_free(scene);
    assert_contains(SOLID_MESSAGES({"image" : "halves.png", "circle" : [ 1, 1, 1 ]}), "keep one shape");
    assert_contains(SOLID_MESSAGES({"image" : "halves.png", "mask" : "halves.png"}), "keep one shape");

    assert_contains(SOLID_MESSAGES({"image" : "halves.png"}), "solids.0.image: all of it is solid");
    assert_string_equal(SOLID_MESSAGES({"image" : "halves.png", "rect" : [ 0, 0, 10, 10 ]}), "");

    write_picture("faint.png", 2, (const uint8_t[2][4]){{255, 255, 255, 127}, {0, 0, 0, 0}}, false);
    assert_contains(SOLID_MESSAGES({"image" : "faint.png"}),
                    "warning: solids.0.image: no part of it is solid");
    write_picture("specks.png", 600, (const uint8_t[2][4]){{0, 0, 0, 255}, {0, 0, 0, 0}}, true);
    assert_contains(SOLID_MESSAGES({"image" : "specks.png"}),
                    "limit of 500000 edges; clear the picture of specks");
}

TEST(a_wall_thinner_than_a_cell_gets_a_warning_whose_cure_works)
{
    const char *cup =
        SET(solids, [ {"line" : [ [ 100, 100 ], [ 100, 150 ], [ 150, 150 ] ], "thickness" : 2.5} ]);
    assert_contains(SCENE_MESSAGES(LIQUID, cup),
                    "solids.0: the wall at [100, 125] is 2.5 thick, less than the 4 of a cell");
    assert_contains(SCENE_MESSAGES(LIQUID, cup), "set \"cells\" to 160 or more");
    assert_string_equal(SCENE_MESSAGES(LIQUID, cup, "water.0.cells=160"), "");
    assert_string_equal(
        SCENE_MESSAGES(LIQUID, SET(solids, [ {"rect" : [ 500, 0, 1, 100 ]}, {"rect" : [ 0, 0, 1, 100 ]} ])),
        "");
}

/* 256 substeps of 1.5 cells follow 92,160 px/s, which its rim reaches at 105,608 degrees a second. */
TEST(keyframes_too_fast_for_a_liquid_get_a_warning)
{
    const char *wheel = SET(
        solids,
        [ {"circle" : [ 200, 200, 50 ], "keyframes" : [ {"time" : 0}, {"time" : 1, "angle" : 105000} ]} ]);
    assert_string_equal(SCENE_MESSAGES(LIQUID, wheel), "");
    assert_contains(SCENE_MESSAGES(LIQUID, wheel, "solids.0.keyframes.1.angle=106000"),
                    "solids.0.keyframes: they move it at 9.25e+04 units/s, more than the 9.22e+04");
    assert_string_equal(
        SCENE_MESSAGES(LIQUID, wheel, "solids.0.keyframes.1={\"time\": 1e-6, \"offset\": [99, 0]}"), "");
}

TEST(a_fill_that_can_hold_nothing_gets_a_warning)
{
    const char *blocks = SET(solids, [ {"rect" : [ 0, 0, 100, 200 ]}, {"rect" : [ 100, 0, 100, 200 ]} ]);
    assert_contains(SCENE_MESSAGES(LIQUID, blocks, "water.0.fill=[{\"circle\": [100, 100, 50]}]"),
                    "water.0.fill.0: this lies wholly inside a solid");
    assert_contains(SCENE_MESSAGES(LIQUID, blocks,
                                   "water.0.fill=[{\"line\": [[20, 20], [180, 23]], \"thickness\": 0.1}]"),
                    "wholly inside a solid");
    assert_string_equal(SCENE_MESSAGES(LIQUID, blocks, "water.0.fill=[{\"circle\": [160, 100, 50]}]"), "");
    assert_contains(SCENE_MESSAGES(LIQUID, "water.0.fill=[{\"circle\": [600, 100, 50]}]"),
                    "outside the liquid's rect");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_has_exactly_one_shape),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_refused_with_the_place),
        cmocka_unit_test(keyframes_rise_in_time_and_close_a_loop),
        cmocka_unit_test(solids_and_corners_have_limits),
        FOLDER_TEST(a_mask_goes_by_brightness_over_the_water_and_an_image_by_alpha_over_the_picture),
        cmocka_unit_test(a_wall_thinner_than_a_cell_gets_a_warning_whose_cure_works),
        cmocka_unit_test(keyframes_too_fast_for_a_liquid_get_a_warning),
        cmocka_unit_test(a_fill_that_can_hold_nothing_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
