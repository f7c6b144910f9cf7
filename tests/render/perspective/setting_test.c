/* What surrounds the water: the settings, the deck and the ground. */
#include <stdio.h>

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { SIDE = 96, MIDDLE = SIDE / 2 };

static const char POOL[] = JSON({
    "size" : [ 96, 96 ],
    "background" : "#000000",
    "camera" : {"view" : "perspective", "position" : [ 0, 0, 600 ], "target" : [ 0, 0, 0 ], "fov" : 1.14588},
    "water" : [ {
        "model" : "grid",
        "rect" : [ -1, -1, 2, 2 ],
        "cells" : 32,
        "bed" : -1,
        "floor" : {"pattern" : "plain"}
    } ]
});

/* That camera and this one both show the 12 m square about the origin, at 8 pixels a metre. */
#define FROM_THE_TOP SET(camera, {"view" : "top", "rect" : [ -6, -6, 12, 12 ]}), "background=sky"
#define PLAIN_COLORS                                                                                         \
    SET(deck, {"pattern" : "plain", "color" : "#ff0000"}),                                                   \
        SET(ground, {"pattern" : "plain", "color" : "#00ff00"})

static Image draw(Scene *scene)
{
    simd_use(simd_best());
    return picture_at(scene, 0);
}

/* The channel that is far above the other two, or NO_INDEX. */
static int hue_at(const Image *image, int x, int y)
{
    for (int channel = RED; channel <= BLUE; channel++)
        if (picture_sample(image, x, y, channel) >
            60 + max_int(picture_sample(image, x, y, (channel + 1) % 3),
                         picture_sample(image, x, y, (channel + 2) % 3)))
            return channel;
    return NO_INDEX;
}

TEST(with_no_setting_alpha_is_the_cover_of_the_water_and_the_bodies)
{
    Image image =
        draw(SCENE(POOL, "setting=none", "background=transparent", "water.0.rect=[-1.0625, -1, 3, 2]",
                   "water.0.cells=48", SET(bodies, [ {"position" : [ -4, 0, 2 ], "size" : 2} ])));
    assert_near(picture_total(&image, ALPHA), (3 * 2 + PI) * 8 * 8, 6);
    assert_int_equal(picture_sample(&image, MIDDLE, MIDDLE, ALPHA), 255);
    assert_int_equal(picture_sample(&image, MIDDLE, MIDDLE + 10, ALPHA), 0);
    /* A half-covered pixel has the water's own colour, with no dark fringe. */
    assert_near(picture_sample(&image, MIDDLE - 9, MIDDLE, ALPHA), 128, 2);
    assert_near(picture_sample(&image, MIDDLE - 9, MIDDLE, BLUE),
                picture_sample(&image, MIDDLE - 8, MIDDLE, BLUE), 12);
    image_free(&image);
}

TEST(with_no_setting_dry_land_is_clear)
{
    Image image = draw(SCENE(POOL, "setting=none", "background=transparent", "water.0.model=pipes",
                             "water.0.rect=[-4, -4, 8, 8]",
                             "water.0.bed=" JSON({"shape" : "slope", "from" : -1, "to" : 1})));
    assert_near(picture_total(&image, ALPHA), 4 * 8 * 8 * 8, 8 * 8 * 1.5);
    image_free(&image);
}

TEST(the_deck_and_the_ground_take_their_colours_in_both_views)
{
    Image images[] = {draw(SCENE(POOL, PLAIN_COLORS)), draw(SCENE(POOL, PLAIN_COLORS, FROM_THE_TOP))};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_int_equal(hue_at(&images[i], MIDDLE + 35, MIDDLE), RED); /* the patio ends 4.5 m out */
        assert_int_equal(hue_at(&images[i], MIDDLE + 36, MIDDLE), GREEN);
        image_free(&images[i]);
    }
}

TEST(a_plain_setting_has_only_a_rim)
{
    Image image = draw(SCENE(POOL, PLAIN_COLORS, "setting=plain"));
    assert_int_equal(hue_at(&image, MIDDLE + 9, MIDDLE), RED);
    assert_int_equal(hue_at(&image, MIDDLE + 11, MIDDLE), GREEN);
    image_free(&image);
}

/* Red and blue stripes, whose alpha runs from clear to opaque. */
static void give_stripes(Floor *floor, uint8_t samples[8 * 4], double scale)
{
    for (int i = 0; i < 8; i++)
        memcpy(samples + (size_t)4 * i, (uint8_t[]){i < 4 ? 255 : 0, 0, i < 4 ? 0 : 255, (uint8_t)(i * 36)},
               4);
    floor->image = (ImageFile){.path = "stripes.png", .image = {{8, 1, 4, 8}, samples}};
    floor->color = (Color){255, 255, 255, 255};
    floor->scale = scale;
}

TEST(images_repeat_with_their_own_colours_whatever_their_alpha)
{
    Scene *scenes[] = {SCENE(POOL, PLAIN_COLORS), SCENE(POOL, PLAIN_COLORS, FROM_THE_TOP)};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        uint8_t samples[8 * 4];
        Floor *floors[] = {&scenes[i]->deck, &scenes[i]->ground, &scenes[i]->water.items[0].floor};
        for (size_t j = 0; j < COUNT_OF(floors); j++)
            give_stripes(floors[j], samples, 2);
        scenes[i]->water.items[0].material.clarity = 1000;
        Image image = picture_of(scenes[i], 0, PASS_COLOR, SIDE, SIDE, NULL);
        for (int row = MIDDLE; row < SIDE; row += 22) { /* the floor, the deck and the ground */
            assert_int_equal(hue_at(&image, MIDDLE + 2, row), RED);
            assert_int_equal(hue_at(&image, MIDDLE - 3, row), BLUE);
        }
        for (size_t j = 0; j < COUNT_OF(floors); j++)
            floors[j]->image = (ImageFile){0};
        image_free(&image);
        scene_free(scenes[i]);
    }
}

TEST(a_tank_is_open_toward_every_camera)
{
    const char *const outlines[] = {"water.0.cells=32", "water.0.outline=" JSON({"circle" : [ 0, 0, 0.95 ]})};
    for (int i = 0; i < 8; i++) {
        char camera[160];
        snprintf(camera, sizeof camera,
                 "camera={\"view\": \"perspective\", \"position\": [%f, %f, -0.4], \"target\": [0, 0, -0.4]}",
                 5 * cos(i * 1.5), 5 * sin(i * 1.5));
        Image image = draw(SCENE(
            POOL, "setting=tank", "water.0.model=pipes", "size=[48, 48]", camera, outlines[i / 4],
            "deck.color=#00ff00", "water.0.material.clarity=1000", "water.0.material.refraction=0",
            "water.0.bed=" JSON({"shape" : "bowl", "from" : -0.7, "to" : -1}),
            SET(bodies,
                [ {"position" : [ 0, 0, -0.4 ], "size" : 0.4, "color" : "#ff0000", "finish" : "flat"} ])));
        assert_int_equal(hue_at(&image, 24, 24), RED);
        assert_int_equal(hue_at(&image, 24, 33), GREEN); /* the cut through the base */
        image_free(&image);
    }
}

TEST(a_tank_is_the_same_everywhere)
{
    Scene *scene = SCENE(POOL, "setting=tank", "water.0.model=pipes",
                         SET(camera, {"view" : "perspective", "position" : [ 2, 4, -0.2 ]}),
                         "water.0.outline=" JSON({"circle" : [ 0, 0, 0.95 ]}),
                         "water.0.islands=" JSON([ {"circle" : [ 0.4, 0, 0.2 ]} ]),
                         "water.0.bed=" JSON({"shape" : "slope", "from" : -0.5, "to" : -1}),
                         "water.0.initial.height=" JSON({"shape" : "hump", "from" : 0, "to" : 0.1}),
                         SET(bodies, [ {"position" : [ -0.3, 0, -0.2 ]} ]));
    assert_same_everywhere(scene, 0, PASS_COLOR, 45, 33);
    scene_free(scene);
}

/* The largest difference in green between two pixels of a box. */
static int contrast_within(const Image *image, int left, int top, int right, int bottom)
{
    int low = 255, high = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            low = min_int(low, picture_sample(image, x, y, GREEN));
            high = max_int(high, picture_sample(image, x, y, GREEN));
        }
    return high - low;
}

TEST(bumps_on_the_border_of_a_bed_do_not_run_to_the_horizon)
{
    enum { CELLS = 16 };
    float bed[CELLS * CELLS + 16] = {0};
    for (int i = 0; i < CELLS * CELLS; i++)
        bed[i] = i / CELLS % 4 < 2 ? 0.8f : -0.5f;
    Scene *scene = SCENE(POOL, "water.0.cells=16", "water.0.floor.pattern=sand", "ground.pattern=plain");
    scene->water.items[0].bed = (Map){.values = bed, .lowest = -0.5, .highest = 0.8};
    Image image = draw(scene);
    assert_in_range(contrast_within(&image, SIDE - 8, MIDDLE - 10, SIDE - 4, MIDDLE + 10), 0, 1);
    image_free(&image);
}

/* A joint is 50 levels darker than the stone, and its grain is under 25. */
TEST(the_corner_of_the_coping_is_one_stone)
{
    Image image = draw(
        SCENE(POOL, "background=sky", SET(camera, {"view" : "top", "rect" : [ 1.07, 1.07, 0.23, 0.23 ]})));
    assert_in_range(contrast_within(&image, 0, 0, SIDE, SIDE), 0, 25);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_setting_alpha_is_the_cover_of_the_water_and_the_bodies),
        cmocka_unit_test(with_no_setting_dry_land_is_clear),
        cmocka_unit_test(the_deck_and_the_ground_take_their_colours_in_both_views),
        cmocka_unit_test(a_plain_setting_has_only_a_rim),
        cmocka_unit_test(images_repeat_with_their_own_colours_whatever_their_alpha),
        cmocka_unit_test(a_tank_is_open_toward_every_camera),
        cmocka_unit_test(a_tank_is_the_same_everywhere),
        cmocka_unit_test(bumps_on_the_border_of_a_bed_do_not_run_to_the_horizon),
        cmocka_unit_test(the_corner_of_the_coping_is_one_stone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
