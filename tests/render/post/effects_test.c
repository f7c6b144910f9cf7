#include "base/math/maths.h"
#include "render/post/effects/effects.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { WIDTH = 101, HEIGHT = 80, SURFACE = 40 };

#define POND                                                                                                 \
    "{\"size\": [101, 80], \"water\": [{\"name\": \"pond\", \"model\": \"springs\", \"rect\": [0, 40, 101, " \
    "40],"                                                                                                   \
    "\"material\": {\"shading\": \"flat\", \"top_color\": \"#0000ff\", \"bottom_color\": \"#0000ff\"}}]}"

static const char *const TYPES[] = {"distort", "wobble", "blur",         "tint",
                                    "shimmer", "foam",   "surface_line", "reflection"};

static void draw_all_water(const void *context, const RenderRequest *request)
{
    (void)context;
    memset(request->image->samples, 255, (size_t)WIDTH * HEIGHT);
}

/* Red is twice x and green twice y, so a pixel tells where it came from. */
static Image ramp_after(const Scene *scene, double time, Viewport view)
{
    Image image = image_create((ImageShape){WIDTH, HEIGHT, 3, 8});
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(image_row(&image, y) + (size_t)x * 3, (uint8_t[]){(uint8_t)(2 * x), (uint8_t)(2 * y), 0},
                   3);
    Surface calm = {.columns = 2, .rows = 1, .height = (float[]){0, 0}};
    RenderRequest request = {
        .snapshot = &(Snapshot){.time = time, .surfaces = &calm}, .view = view, .image = &image};
    effects_apply(scene, &request, (WaterMask){0}, draw_all_water, NULL, NULL);
    return image;
}

static double shift_at(const Scene *scene, double time, Viewport view, int x, int y, int axis)
{
    Image image = ramp_after(scene, time, view);
    double shift = picture_sample(&image, x, y, axis) / 2.0 - (axis ? y : x);
    image_free(&image);
    return shift;
}

static const Viewport PLAIN = {WIDTH, HEIGHT, 1, 0, 0};

/* The left pixel pushes right and up, and the right one left and down. Alpha must not count. */
static Scene *with_map(Scene *scene)
{
    static uint8_t samples[8 + MEMORY_SLACK] = {255, 0, 0, 0, 0, 255, 0, 255};
    scene->effects.items[0].image.image = (Image){{2, 1, 4, 8}, samples};
    return scene;
}

TEST(distort_follows_its_image_through_pan_zoom_and_offset)
{
    Scene *scene = with_map(SCENE(
        POND, "antialias=false",
        SET(effects, [ {"type" : "distort", "strength" : [ 4, 2 ], "scale" : 40, "pan" : [ 10, 0 ]} ])));
    assert_near(shift_at(scene, 0, PLAIN, 45, 30, 0), 4, 0);
    assert_near(shift_at(scene, 0, PLAIN, 45, 30, 1), -2, 0);
    assert_near(shift_at(scene, 0, PLAIN, 65, 30, 0), -4, 0);
    assert_near(shift_at(scene, 1, PLAIN, 45, 30, 0), -4, 0);
    assert_near(shift_at(scene, 1, PLAIN, 65, 30, 0), 4, 0);
    Viewport zoomed = {WIDTH, HEIGHT, 2, 45, 7};
    assert_near(shift_at(scene, 0, zoomed, 29, 30, 0), 8, 0);
    assert_near(shift_at(scene, 0, zoomed, 30, 30, 0), -8, 0);
    scene_free(scene);
}

TEST(a_flipbook_cycles_and_its_frames_do_not_bleed)
{
    Scene *scene = with_map(SCENE(
        POND,
        SET(effects,
            [ {"type" : "distort", "strength" : 2.5, "scale" : 40, "flipbook" : [ 2, 1 ], "fps" : 10} ])));
    for (int frame = -2; frame < 8; frame++)
        assert_near(shift_at(scene, frame / 10.0, PLAIN, 40, 30, 0), frame % 2 ? -2.5 : 2.5, 0);
    scene_free(scene);
}

TEST(a_current_scrolls_and_roughens_a_distortion)
{
    Scene *scene = with_map(
        SCENE(POND, "antialias=false", "water.0.current=100",
              SET(effects, [ {"type" : "distort", "water" : "pond", "strength" : 4, "scale" : 40} ])));
    assert_near(shift_at(scene, 0, PLAIN, 45, 30, 0), 6, 0);
    assert_near(shift_at(scene, 0.1, PLAIN, 45, 30, 0), -6, 0);
    assert_near(shift_at(scene, 0.1, PLAIN, 55, 30, 0), 6, 0);
    scene_free(scene);
}

TEST(noise_tiles_and_loops)
{
    Scene *scene = SCENE(POND, SET(effects, [ {"type" : "distort", "strength" : 10, "scale" : 64} ]));
    Image start = ramp_after(scene, 0, PLAIN), middle = ramp_after(scene, 0.5, PLAIN);
    Image again = ramp_after(scene, 2, (Viewport){WIDTH, HEIGHT, 1, 64, -128});
    assert_int_equal(picture_difference(&start, &again), 0);
    assert_true(picture_difference(&start, &middle) > 10);
    image_free(&start);
    image_free(&middle);
    image_free(&again);
    scene_free(scene);
}

TEST(wobble_is_a_travelling_sine_kept_to_its_rect_and_feathered)
{
    Scene *scene = SCENE(POND, SET(effects, [ {
                                       "type" : "wobble",
                                       "strength" : [ 8, 0 ],
                                       "wavelength" : 40,
                                       "rect" : [ 20, -100, 70, 300 ],
                                       "feather" : 20
                                   } ]));
    for (int y = 0; y < HEIGHT; y += 7)
        assert_near(shift_at(scene, 0.5, PLAIN, 50, y, 0), 8 * sin((y + 0.5) / 40 * TAU - TAU / 4), 0.26);
    assert_near(shift_at(scene, 0, PLAIN, 19, 10, 0), 0, 0);
    assert_near(shift_at(scene, 0, PLAIN, 30, 10, 0), 4.3, 0.3);
    scene_free(scene);
}

/* The largest change that `effects` makes to the pond on that background. */
static int change_by(const char *background, const char *water, const char *effects)
{
    Image plain = picture_at(SCENE(POND, background, water), 0.3);
    Image changed = picture_at(SCENE(POND, background, water, effects), 0.3);
    int difference = picture_difference(&plain, &changed);
    image_free(&plain);
    image_free(&changed);
    return difference;
}

TEST(no_strength_changes_nothing)
{
    const char *none =
        SET(effects, [ {"type" : "distort", "strength" : 0}, {"type" : "blur", "radius" : 0} ]);
    assert_int_equal(change_by("background=sky", "water.0.material={}", none), 0);
    assert_int_equal(change_by("background=transparent", "water.0.material={}", none), 0);
}

TEST(a_plain_background_stays_plain_at_any_strength)
{
    const char *wild = SET(effects, [
        {"type" : "distort", "strength" : 1e8}, {"type" : "wobble", "strength" : 30},
        {"type" : "blur", "radius" : 500}
    ]);
    assert_int_equal(change_by("background=#c08040", "water=[]", wild), 0);
    assert_int_equal(change_by("background=#c0804080", "water=[]", wild), 0);
}

TEST(what_lies_outside_a_water_does_not_leak_into_it)
{
    const char *confined =
        SET(effects,
            [ {"type" : "distort", "water" : "pond", "strength" : 30}, {"type" : "blur", "water" : "pond"} ]);
    assert_int_equal(change_by("background=#ff0000", "water.0.visible=true", confined), 0);
    assert_true(change_by("background=#ff0000", "water.0.visible=true",
                          SET(effects, [ {"type" : "distort"} ])) > 200);
}

TEST(blur_on_a_transparent_background_leaves_no_dark_fringe)
{
    Image image = picture_at(
        SCENE(POND, "background=transparent", SET(effects, [ {"type" : "blur", "variation" : 0} ])), 0);
    assert_between(picture_sample(&image, 50, SURFACE - 2, ALPHA), 20, 120);
    assert_int_equal(picture_sample(&image, 50, SURFACE - 2, BLUE), 255);
    image_free(&image);
}

TEST(tint_can_brighten)
{
    Image image =
        picture_at(SCENE(POND, "background=#404040",
                         SET(effects, [ {"type" : "tint", "color" : "#ff8000", "brightness" : 2} ])),
                   0);
    assert_memory_equal(image.samples, ((uint8_t[]){128, 64, 0}), 3);
    image_free(&image);
}

TEST(the_line_and_foam_keep_to_the_surface)
{
    Image line = picture_at(
        SCENE(POND, "background=#000000", SET(effects, [ {"type" : "surface_line", "color" : "#ff0000"} ])),
        0);
    assert_near(picture_total(&line, RED), 2 * WIDTH, 0.01);
    assert_int_equal(picture_sample(&line, 50, SURFACE + 1, RED), 255);
    Image foam = picture_at(SCENE(POND, "background=#000000",
                                  SET(effects, [ {"type" : "foam", "water" : "pond", "depth" : 10} ])),
                            0);
    assert_true(picture_total(&foam, RED) > WIDTH);
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(
            picture_sample(&foam, x, SURFACE + 10, RED) + picture_sample(&foam, x, SURFACE - 1, RED), 0);
    image_free(&line);
    image_free(&foam);
}

TEST(a_reflection_mirrors_and_fades)
{
    Image image = picture_at(
        SCENE(POND, "background=#000000", SET(bodies, [ {
                                                  "shape" : "box",
                                                  "size" : 10,
                                                  "path" : [[ 0, 50, 25 ]],
                                                  "color" : "#ff0000",
                                                  "finish" : "flat"
                                              } ]),
              SET(effects, [ {"type" : "reflection", "strength" : 0, "depth" : 40, "color" : "#ffffff"} ])),
        0);
    assert_near(picture_sample(&image, 50, SURFACE + 11, RED), 255 * (1 - 11.5 / 40), 1);
    assert_near(picture_sample(&image, 50, SURFACE + 18, RED), 255 * (1 - 18.5 / 40), 1);
    assert_int_equal(
        picture_sample(&image, 50, SURFACE + 8, RED) + picture_sample(&image, 50, SURFACE + 21, RED), 0);
    image_free(&image);
}

TEST(every_effect_shows_and_is_the_same_everywhere)
{
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        Text effect = {0};
        text_printf(&effect, "effects=[{\"type\": \"%s\", \"water\": \"pond\"}]", TYPES[i]);
        const char *rough = "water.0.material={\"shading\": \"flat\", \"top_color\": \"#0000ff80\", "
                            "\"bottom_color\": \"#ffff00\"}";
        assert_true(change_by("background=sky", rough, text_string(&effect)) > 0);
        Scene *scene = SCENE(POND, i % 2 ? "background=transparent" : "background=sky", rough,
                             text_string(&effect), SET(splashes, [ {"x" : 50, "speed" : 300} ]));
        assert_same_everywhere(scene, 0.2, PASS_COLOR, 203, 161);
        scene_free(scene);
        text_free(&effect);
    }
}

TEST(faults_name_the_cure)
{
    assert_contains(SCENE_MESSAGES("{}", SET(effects, [ {"type" : "reflection"} ])),
                    "name one with \"water\"");
    assert_contains(SCENE_MESSAGES("{}", SET(effects, [ {"type" : "tint", "strength" : 1} ])),
                    "applies only to");
    assert_contains(SCENE_MESSAGES("{}", SET(effects, [ {"type" : "blur", "feather" : 1} ])),
                    "give \"rect\" too");
}

TEST(default_lengths_are_in_metres_from_above)
{
    Scene *scene =
        SCENE("{}", SET(water, [ {"model" : "grid"} ]), SET(effects, [ {"type" : "distort", "scale" : 3} ]));
    assert_near(scene->effects.items[0].strength[1], 0.1, 1e-12);
    assert_near(scene->effects.items[0].scale[1], 3, 0);
    scene_free(scene);
}

/* A solid far away changes no pixel, but makes the view draw the mask in a pass of its own. */
TEST(a_mask_from_the_colour_pass_is_the_same_as_one_drawn_apart)
{
    static const char *const CASES[] = {
        "emitters.0.water=pond", "emitters.0.style=sprite",
        ("water=[{\"name\": \"pond\", \"model\": \"springs\", \"rect\": [50, 40, 51, 40]},"
         "{\"model\": \"springs\", \"rect\": [0, 40, 40, 40]}]")};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Image pictures[2];
        for (int apart = 0; apart < 2; apart++)
            pictures[apart] = picture_at(
                SCENE(POND, "effects=[{\"type\": \"tint\", \"water\": \"pond\", \"color\": \"#000000\"}]",
                      "emitters=[{\"water\": \"pond\", \"position\": [30, 15], \"burst\": 1, \"radius\": 6}]",
                      CASES[i], apart ? "solids=[{\"rect\": [900, 900, 9, 9]}]" : "solids=[]"),
                0.1);
        assert_int_equal(picture_sample(&pictures[0], 70, 70, BLUE), 0);
        assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
        image_free(&pictures[0]);
        image_free(&pictures[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_from_the_colour_pass_is_the_same_as_one_drawn_apart),
        cmocka_unit_test(distort_follows_its_image_through_pan_zoom_and_offset),
        cmocka_unit_test(a_flipbook_cycles_and_its_frames_do_not_bleed),
        cmocka_unit_test(a_current_scrolls_and_roughens_a_distortion),
        cmocka_unit_test(noise_tiles_and_loops),
        cmocka_unit_test(wobble_is_a_travelling_sine_kept_to_its_rect_and_feathered),
        cmocka_unit_test(no_strength_changes_nothing),
        cmocka_unit_test(a_plain_background_stays_plain_at_any_strength),
        cmocka_unit_test(what_lies_outside_a_water_does_not_leak_into_it),
        cmocka_unit_test(blur_on_a_transparent_background_leaves_no_dark_fringe),
        cmocka_unit_test(tint_can_brighten),
        cmocka_unit_test(the_line_and_foam_keep_to_the_surface),
        cmocka_unit_test(a_reflection_mirrors_and_fades),
        cmocka_unit_test(every_effect_shows_and_is_the_same_everywhere),
        cmocka_unit_test(faults_name_the_cure),
        cmocka_unit_test(default_lengths_are_in_metres_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
