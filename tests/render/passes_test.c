#include "base/math/maths.h"
#include "support/pictures.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char TANKS[] = "{\"size\": [200, 120], \"gravity\": 0, \"background\": \"#303030\", \"water\": ["
                            "{\"model\": \"springs\", \"rect\": [0, 60, 100, 60], \"count\": 101},"
                            "{\"model\": \"springs\", \"rect\": [120, 60, 80, 60]}],"
                            "\"emitters\": [{\"position\": [50, 20], \"burst\": 1, \"radius\": 8}]}";
static const char SPLASH[] = "splashes=[{\"x\": 30, \"speed\": 300, \"mass\": 8}]";
static const char *const PRESETS[] = {"water.0.material.preset=lava", "water.0.material.preset=acid",
                                      "water.0.material.preset=oil", "water.0.material.preset=jello"};

static Image pass_at(Scene *scene, Pass pass, double time)
{
    Image image = picture_of(scene, time, pass, 200, 120, NULL);
    scene_free(scene);
    return image;
}

/* Frees both. */
static int difference_of(Image a, Image b)
{
    int difference = picture_difference(&a, &b);
    image_free(&a);
    image_free(&b);
    return difference;
}

TEST(normals_are_flat_without_gamma_and_follow_the_convention)
{
    Image up = pass_at(SCENE(TANKS), PASS_NORMAL, 1);
    Image down = pass_at(SCENE(TANKS, "export.normals=directx"), PASS_NORMAL, 1);
    for (int channel = 0; channel < 3; channel++) {
        assert_int_equal(picture_sample(&up, 150, 10, channel), channel == 2 ? 255 : 128);
        assert_int_equal(picture_sample(&up, 50, 115, channel), channel == 2 ? 255 : 128);
    }
    assert_between(picture_sample(&up, 56, 20, 0), 170, 255);
    assert_between(picture_sample(&up, 50, 13, 1), 170, 255);
    assert_int_equal(picture_sample(&up, 50, 13, 1) + picture_sample(&down, 50, 13, 1), 255);
    image_free(&up);
    image_free(&down);
}

TEST(heights_have_sixteen_bits_across_the_range)
{
    Simulation run = simulation_begin(SCENE(TANKS, SPLASH, "export.height_range=[-30,10]"), 1);
    const float *springs = simulation_at(&run, 12)->surfaces[0].height;
    Image image = picture_of(run.scene, 0.2, PASS_HEIGHT, 200, 120, NULL);
    assert_between(springs[30], -30, -1);
    for (int x = 1; x < 99; x++)
        assert_near(picture_sample(&image, x, 5, 0) * 40.0 / 65535 - 30,
                    (9 * (springs[x] + springs[x + 1]) - springs[x - 1] - springs[x + 2]) / 16, 0.001);
    assert_int_equal(picture_sample(&image, 110, 90, 0), 49151);
    image_free(&image);
    simulation_end(&run);
}

/* The bed rises from -2 to 3, and the water stands at 1, so the shore is at x = 6. */
#define BANK                                                                                                 \
    JSON({                                                                                                   \
        "water" : [ {                                                                                        \
            "model" : "pipes",                                                                               \
            "rect" : [ 0, 0, 10, 6 ],                                                                        \
            "cells" : 50,                                                                                    \
            "bed" : {"shape" : "slope", "from" : -2, "to" : 3},                                              \
            "initial" : {"height" : 1}                                                                       \
        } ],                                                                                                 \
        "sources" : [ {"rect" : [ 0, 0, 1, 1 ], "rate" : 0} ],                                               \
        "export" : {"terrain" : true}                                                                        \
    })

TEST(terrain_continues_the_height_over_dry_land)
{
    Image top = pass_at(SCENE(BANK, "size=[200,120]"), PASS_HEIGHT, 0);
    for (int x = 0; x < 195; x++)
        assert_near(picture_sample(&top, x, 60, 0) * 5.4 / 65535 - 2.2, max_double((x + 0.5) / 40 - 2, 1),
                    0.01);
    image_free(&top);
    Image plain = pass_at(SCENE(BANK, "size=[200,120]", "export.terrain=false"), PASS_HEIGHT, 0);
    assert_int_equal(picture_sample(&plain, 180, 60, 0), 32768);
    image_free(&plain);
    const char *cameras[] = {
        SET(camera, {"view" : "perspective", "position" : [ 3, 9, 9 ], "target" : [ 3, 3, 1 ]}),
        SET(camera, {"view" : "perspective", "position" : [ 8, 9, 9 ], "target" : [ 8, 3, 2 ]})};
    for (int i = 0; i < 2; i++) {
        Image seen = pass_at(SCENE(BANK, cameras[i], "export.height_range=[0,4]"), PASS_HEIGHT, 0);
        assert_near(picture_sample(&seen, 100, 60, 0) * 4.0 / 65535, 1 + i, 0.03);
        image_free(&seen);
    }
}

TEST(a_mask_covers_all_liquid_with_its_droplets)
{
    Image mask = pass_at(SCENE(TANKS, PRESETS[0]), PASS_MASK, 1);
    assert_near(picture_total(&mask, 0), 10800 + 64 * PI, 4);
    image_free(&mask);
}

#define CLEAR JSON({"shading" : "flat", "top_color" : "#00000000", "bottom_color" : "#00000000"})

TEST(an_effect_covers_one_water_with_its_droplets)
{
    const char *waters[] = {"effects.0.water=water0", "effects.0.water=water1"};
    const double areas[] = {6000 + 64 * PI, 4800};
    const char *blacken = SET(effects, [ {"type" : "tint", "color" : "#000000"} ]);
    for (int i = 0; i < 2; i++) {
        Image image = picture_at(SCENE(TANKS, "background=#ffffff", blacken, waters[i],
                                       "water.0.material=" CLEAR, "water.1.material=" CLEAR),
                                 1);
        assert_near(200 * 120 - picture_total(&image, 0), areas[i], 4);
        image_free(&image);
    }
}

TEST(passes_and_presets_are_the_same_everywhere)
{
    for (int i = 0; i < 4; i++) {
        Scene *scene = SCENE(TANKS, SPLASH, PRESETS[i], "water.0.current=-70");
        assert_same_everywhere(scene, 0.3, PASS_COLOR, 203, 131);
        if (i) assert_same_everywhere(scene, 0.3, (Pass)i, 203, 131);
        scene_free(scene);
    }
}

TEST(only_water_is_still_when_its_springs_are)
{
    assert_int_equal(difference_of(picture_at(SCENE(TANKS), 1), picture_at(SCENE(TANKS), 2.3)), 0);
    for (int i = 0; i < 4; i++)
        assert_between(
            difference_of(picture_at(SCENE(TANKS, PRESETS[i]), 1), picture_at(SCENE(TANKS, PRESETS[i]), 2.3)),
            8, 255);
}

TEST(lava_lights_the_air_near_it)
{
    Image image = picture_at(SCENE(TANKS, PRESETS[0]), 1);
    assert_between(picture_sample(&image, 10, 56, 0), 100, 255);
    assert_int_equal(picture_sample(&image, 195, 10, 0), 0x30);
    image_free(&image);
}

TEST(a_wrapped_row_with_a_current_has_no_seam)
{
    for (int i = 0; i < 4; i++) {
        Scene *scene = SCENE(TANKS, PRESETS[i], "water.0.current=60", "water.0.edges=wrap",
                             "water.0.material.glow=0", "emitters=[]", "antialias=false");
        Rect ends[] = {{-0.12, 50, 0.25, 60}, {99.87, 50, 0.25, 60}};
        Image strips[2];
        for (int end = 0; end < 2; end++) {
            scene->camera.rect = ends[end];
            strips[end] = picture_of(scene, 0.7, PASS_COLOR, 1, 240, NULL);
        }
        assert_between(difference_of(strips[0], strips[1]), 0, 8);
        scene_free(scene);
    }
}

TEST(a_moving_camera_and_light_draw_what_still_ones_would_there)
{
    Scene *moving = SCENE(TANKS, "background=sky",
                          "camera.keyframes=[{\"time\":0},{\"time\":1,\"rect\":[30,10,200,120]}]",
                          "lights=[{\"type\":\"point\",\"path\":[[0,0,0,40],[1,90,30,40]]}]");
    Scene *still = SCENE(TANKS, "background=sky", "camera.rect=[30,10,200,120]",
                         "lights=[{\"type\":\"point\",\"position\":[90,30,40]}]");
    assert_int_equal(difference_of(picture_at(moving, 1), picture_at(still, 1)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_are_flat_without_gamma_and_follow_the_convention),
        cmocka_unit_test(heights_have_sixteen_bits_across_the_range),
        cmocka_unit_test(terrain_continues_the_height_over_dry_land),
        cmocka_unit_test(a_mask_covers_all_liquid_with_its_droplets),
        cmocka_unit_test(an_effect_covers_one_water_with_its_droplets),
        cmocka_unit_test(passes_and_presets_are_the_same_everywhere),
        cmocka_unit_test(only_water_is_still_when_its_springs_are),
        cmocka_unit_test(lava_lights_the_air_near_it),
        cmocka_unit_test(a_wrapped_row_with_a_current_has_no_seam),
        cmocka_unit_test(a_moving_camera_and_light_draw_what_still_ones_would_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
