/* The artist's own pictures: layers, the clip, flipbook bodies, grey masks and two-channel normal maps. */
#include "base/math/maths.h"
#include "base/os/file.h"
#include "image/png/png_write.h"
#include "sim/playback/playback.h"
#include "support/pictures.h"
#include "support/program.h"
#include "support/scenes.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { WIDTH = 64, HEIGHT = 32 };

/* clang-format off */
#define EMPTY JSON({"size": [64, 32], "background": "transparent", "antialias": false})
#define POND JSON({"size": [64, 32], "background": "transparent", "warmup": 0.1,                             \
                   "water": [{"model": "springs", "rect": [0, 16, 64, 16]}],                                 \
                   "splashes": [{"x": 32, "speed": 100, "time": -0.1, "droplets": false}],                   \
                   "emitters": [{"position": [8, 4], "burst": 1}, {"position": [56, 4], "burst": 1}]})
/* A pixel is a tenth of a metre. */
#define POOL JSON({"size": [64, 32], "background": "transparent", "warmup": 0.2,                             \
                   "water": [{"model": "grid", "rect": [0, 0, 6.4, 3.2], "cells": 32,                        \
                              "floor": {"image": "green.png", "color": "white"}}],                           \
                   "splashes": [{"x": 3.2, "y": 1.6, "speed": 3, "time": -0.2}]})
#define ABOVE JSON({"size": [64, 32], "background": "transparent", "antialias": false,                       \
                    "camera": {"view": "top", "rect": [0, 0, 6.4, 3.2]}})
/* clang-format on */

/* Each letter is a pixel. */
static void write_art(const char *path, int width, const char *letters)
{
    static const char NAMES[] = "rgbwkh.xyzq";
    static const uint8_t COLORS[][4] = {{255, 0, 0, 255},     {0, 255, 0, 255},     {0, 0, 255, 255},
                                        {255, 255, 255, 255}, {0, 0, 0, 255},       {128, 128, 128, 255},
                                        {0, 0, 0, 0},         {179, 102, 241, 255}, {179, 102, 0, 255},
                                        {179, 179, 179, 102}, {0, 102, 0, 179}};
    Image art = image_create((ImageShape){width, (int)strlen(letters) / width, 4, 8});
    for (size_t i = 0; letters[i]; i++)
        memcpy(art.samples + 4 * i, COLORS[strchr(NAMES, letters[i]) - NAMES], 4);
    Text file = {0};
    png_encode(&art, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL, &file);
    assert_int_equal(file_write(path, text_string(&file), file.length), 0);
    text_free(&file);
    image_free(&art);
}

static int enter_with_art(void **state)
{
    int status = folder_enter(state);
    write_art("red.png", 1, "r");
    write_art("green.png", 1, "g");
    write_art("stripes.png", 16, "wkwkwkwkwkwkwkwk");
    write_art("greys.png", 4, "whk.");
    write_art("book.png", 4, "rkgkbkww");
    return status;
}

#define ART_TEST(name) cmocka_unit_test_setup_teardown(name, enter_with_art, folder_leave)

static Image pass_of(Scene *scene, Pass pass)
{
    Image image = picture_of(scene, 0, pass, WIDTH, HEIGHT, NULL);
    scene_free(scene);
    return image;
}

/* 0xRRGGBBAA */
static uint32_t pixel_of(const Image *image, int x, int y)
{
    uint32_t pixel = 0;
    for (int channel = 0; channel < 4; channel++)
        pixel = pixel << 8 | (uint32_t)picture_sample(image, x, y, channel);
    return pixel;
}

static uint32_t pixel_at(const Scene *scene, double time, int x, int y)
{
    Image image = picture_of(scene, time, PASS_COLOR, WIDTH, HEIGHT, NULL);
    uint32_t pixel = pixel_of(&image, x, y);
    image_free(&image);
    return pixel;
}

/* Frees both. */
static int difference(Image a, Image b)
{
    int most = picture_difference(&a, &b);
    image_free(&a);
    image_free(&b);
    return most;
}

static int difference_in_columns(const Image *a, const Image *b, int left, int right)
{
    int most = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = left; x < right; x++)
            for (int channel = 0; channel < a->shape.channels; channel++)
                most =
                    max_int(most, abs(picture_sample(a, x, y, channel) - picture_sample(b, x, y, channel)));
    return most;
}

TEST(layers_stack_by_place_and_then_in_order_with_crisp_pixels)
{
    Image image =
        picture_at(
            SCENE(
                EMPTY,
                SET(layers,
                    [
                        {"image" : "green.png", "rect" : [ 0, 0, 8, 8 ], "place" : "front", "opacity" : 0.2},
                        {"image" : "stripes.png", "rect" : [ 0, 0, 48, 16 ]},
                        {"image" : "red.png", "rect" : [ 4, 4, 8, 8 ]}
                    ])),
            0);
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(pixel_of(&image, x, 15), x >= 48 ? 0 : x / 3 % 2 ? 0xFF : 0xFFFFFFFF);
    assert_int_equal(pixel_of(&image, 0, 16), 0);
    assert_int_equal(pixel_of(&image, 9, 9), 0xFF0000FF);
    assert_int_equal(pixel_of(&image, 5, 5), 0xCC3300FF);
    image_free(&image);
}

TEST(a_layer_behind_is_refracted_and_tinted_as_a_background_is)
{
    char letters[WIDTH * HEIGHT + 1] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        letters[i] = "rgbwk"[(i / 3 + i / WIDTH) % 5];
    write_art("wall.png", WIDTH, letters);
    Image layered = picture_at(SCENE(POND, "background=black", SET(layers, [ {"image" : "wall.png"} ])), 0);
    assert_int_equal(difference(layered, picture_at(SCENE(POND, SET(background, {"image" : "wall.png"})), 0)),
                     0);
}

/* Before level rows, tiles are reused and refraction is cut short. A mark at each row's end turns that off.
 */
TEST(a_backdrop_of_level_rows_shows_what_any_other_does)
{
    enum { UNMARKED = 320 }; /* pixels from the left */
    /* clang-format off */
    const char *ponds = JSON({"size": [352, 256], "warmup": 0.1, "background": {"gradient": ["red", "blue"]},
        "layers": [{"image": "greys.png", "rect": [0, 0, 352, 26]}, {"image": "green.png", "rect": [0, 36, 352, 3]},
                   {"image": "red.png", "rect": [340, 0, 12, 256], "opacity": 0}],
        "water": [{"model": "springs", "rect": [0, 30, 96, 226]}, {"model": "springs", "rect": [128, 10, 64, 246]},
                  {"model": "springs", "rect": [192, 4, 64, 260]}],
        "splashes": [{"x": 40, "speed": 100, "time": -0.1}]});
    /* clang-format on */
    Image level = picture_at(SCENE(ponds), 0), marked = picture_at(SCENE(ponds, "layers.2.opacity=1"), 0);
    assert_int_not_equal(image_hash(&level), image_hash(&marked));
    for (int y = 0; y < level.shape.height; y++)
        assert_memory_equal(image_row(&level, y), image_row(&marked, y), 3 * UNMARKED);
    image_free(&level);
    image_free(&marked);
}

TEST(from_above_a_layer_behind_lies_on_the_floor_right_up_to_the_walls)
{
    Image layered = picture_at(SCENE(POOL, SET(layers, [ {"image" : "red.png"} ])), 0);
    Image floored = picture_at(SCENE(POOL, "water.0.floor.image=red.png"), 0);
    assert_between(difference(layered, floored), 0, 2);
    const char *ripples = "water.0.material.detail.strength=4";
    const char *stripes = SET(layers, [ {"image" : "stripes.png"} ]);
    assert_true(difference(picture_at(SCENE(POOL, stripes, ripples), 0),
                           picture_at(SCENE(POOL, stripes, ripples, "water.0.material.refraction=0"), 0)) >
                40);
}

/* `hider` hides the left half of the picture. */
static void assert_left_half_is_dry(const char *text, const char *hider, Pass pass)
{
    Image whole = pass_of(SCENE(text), pass), cut = pass_of(SCENE(text, hider), pass);
    Image dry = pass_of(SCENE(text, "water.0.visible=false", "emitters=[]", "splashes=[]"), pass);
    assert_true(difference_in_columns(&whole, &dry, 0, WIDTH / 2) > 0);
    assert_int_equal(difference_in_columns(&cut, &dry, 0, WIDTH / 2), 0);
    assert_int_equal(difference_in_columns(&cut, &whole, WIDTH / 2, WIDTH), 0);
    image_free(&whole);
    image_free(&cut);
    image_free(&dry);
}

TEST(the_clip_cuts_every_pass_and_front_layers_cut_the_data_passes)
{
    assert_left_half_is_dry(POOL, SET(clip, {"rect" : [ 3.2, -1, 9, 9 ]}), PASS_CAUSTICS);
    for (Pass pass = 0; pass <= PASS_MASK; pass++) {
        assert_left_half_is_dry(POOL, SET(clip, {"rect" : [ 3.2, -1, 9, 9 ]}), pass);
        assert_left_half_is_dry(POND, SET(clip, {"rect" : [ -9, -9, 41, 99 ], "invert" : true}), pass);
        if (pass == PASS_COLOR) continue;
        assert_left_half_is_dry(
            POND, SET(layers, [ {"image" : "red.png", "rect" : [ 0, 0, 32, 32 ], "place" : "front"} ]), pass);
        assert_left_half_is_dry(
            POOL, SET(layers, [ {"image" : "red.png", "rect" : [ 0, 0, 3.2, 3.2 ], "place" : "front"} ]),
            pass);
    }
}

TEST(a_clip_mask_fades_the_water_by_its_greys_and_leaves_bodies)
{
    Scene *scene =
        SCENE(POND, "antialias=false", "clip.mask=greys.png",
              SET(bodies, [ {"image" : "red.png", "size" : 4, "path" : [ [ 0, 40, 28 ], [ 1, 40, 28 ] ]} ]));
    assert_int_equal(pixel_at(scene, 0, 40, 28), 0xFF0000FF);
    Image mask = pass_of(scene, PASS_MASK);
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(picture_sample(&mask, x, 31, 0), x < 16 ? 255 : x < 32 ? 128 : 0);
    image_free(&mask);
}

TEST(effects_do_not_touch_a_front_layer)
{
    Scene *scene = SCENE(POND, SET(effects, [ {"type" : "tint", "color" : "blue"} ]),
                         SET(layers, [ {"image" : "red.png", "place" : "front"} ]));
    assert_int_equal(pixel_at(scene, 0, 10, 25), 0xFF0000FF);
    scene_free(scene);
}

#define BOOK "bodies.0.image=book.png", "bodies.0.flipbook=[2, 2]", "bodies.0.finish=flat"

TEST(a_flipbook_plays_row_by_row_without_bleeding_and_fits_a_loop)
{
    const char *body = SET(
        bodies, [ {"shape" : "box", "size" : 16, "path" : [ [ 0, 32, 16 ], [ 1, 32, 16 ] ], "frames" : 3} ]);
    const uint32_t colors[] = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF};
    Scene *scene = SCENE(EMPTY, body, BOOK, "antialias=true", "bodies.0.fps=10");
    for (int i = 0; i < 5; i++)
        assert_int_equal(pixel_at(scene, i * 0.1, 24, 23), colors[i % 3]);
    scene_free(scene);

    assert_contains(SCENE_MESSAGES(EMPTY, body, BOOK, "bodies.0.fps=10", "loop=true", "duration=1"),
                    "so 9 is used");
    scene = SCENE(EMPTY, body, BOOK, "bodies.0.fps=10", "loop=true", "duration=1");
    assert_int_equal(pixel_at(scene, 59.0 / 60, 24, 23), colors[2]);
    assert_int_equal(pixel_at(scene, 0, 24, 23), colors[0]);
    scene_free(scene);
}

static uint64_t state_at(Scene *scene, double time)
{
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Snapshot *snapshot = playback_at(playback, time, &diagnostics);
    uint64_t hash = snapshot_hash(snapshot);
    snapshot_free(snapshot);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
    return hash;
}

/* The first frame has a red tail and a black head. */
TEST(a_body_flips_to_face_its_motion_and_stays_so_at_rest)
{
    const char *body = SET(bodies, [ {
                               "shape" : "box",
                               "size" : 16,
                               "fps" : 0,
                               "faces_motion" : true,
                               "path" : [ [ 0.1, 32, 16 ], [ 0.2, 31, 16 ], [ 0.3, 33, 16 ], [ 0.4, 32, 16 ] ]
                           } ]);
    Scene *scene = SCENE(EMPTY, body, BOOK);
    assert_int_equal(pixel_at(scene, 0, 36, 16), 0xFF0000FF);
    assert_int_equal(pixel_at(scene, 0.25, 28, 16), 0xFF0000FF);
    assert_int_equal(pixel_at(scene, 0.6, 36, 16), 0xFF0000FF);
    assert_int_equal(state_at(scene, 0.6),
                     state_at(SCENE(EMPTY, body, BOOK, "bodies.0.faces_motion=false"), 0.6));
}

TEST(from_above_a_body_turns_to_face_its_motion)
{
    Scene *scene =
        SCENE(ABOVE, SET(bodies, [ {
                             "shape" : "box",
                             "size" : [ 2.4, 0.8, 0.2 ],
                             "fps" : 0,
                             "faces_motion" : true,
                             "path" : [ [ 0, 3.19, 1.6, 0 ], [ 0.5, 3.2, 1.6, 0 ], [ 1, 3.2, 1.61, 0 ] ]
                         } ]),
              BOOK);
    assert_int_equal(pixel_at(scene, 0.4, 42, 16), 0xFF);
    assert_int_equal(pixel_at(scene, 0.4, 32, 26), 0);
    assert_int_equal(pixel_at(scene, 0.57, 39, 23), 0xFF); /* half-way round */
    assert_int_equal(pixel_at(scene, 1.5, 32, 26), 0xFF);
    assert_int_equal(pixel_at(scene, 1.5, 42, 16), 0);
    assert_true(pixel_at(scene, 1.5, 32, 15) > 0xC0000000);
    scene_free(scene);
}

TEST(a_grey_mask_draws_the_color_of_foam_and_shimmer)
{
    const char *types[] = {"effects.0.type=foam", "effects.0.type=shimmer"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Image image = picture_at(
            SCENE(EMPTY, SET(effects, [ {"mask" : "greys.png", "scale" : 64, "color" : "red"} ]), types[i]),
            0);
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(pixel_of(&image, x, 9), x < 16 ? 0xFF0000FF : x < 32 ? 0xFF000080 : 0);
        image_free(&image);
    }
}

static Image normals_of(const char *letter, const char *channels)
{
    write_art("normal.png", 1, letter);
    return pass_of(SCENE(POOL, "splashes=[]", "water.0.material.detail.image=normal.png", channels),
                   PASS_NORMAL);
}

TEST(a_normal_map_of_two_channels_gives_the_slopes_of_one_with_three)
{
    const char *const maps[][2] = {{"y", "water.0.material.detail.channels=rg"},
                                   {"z", "water.0.material.detail.channels=ra"},
                                   {"q", "water.0.material.detail.channels=ag"}};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_between(difference(normals_of("x", "seed=0"), normals_of(maps[i][0], maps[i][1])), 0, 1);
    assert_true(difference(normals_of("x", "seed=0"), normals_of("y", "seed=0")) > 20);
    assert_contains(SCENE_MESSAGES(POOL, "water.0.material.detail.image=red.png"),
                    "set \"channels\" to \"rg\"");
}

TEST(bad_keys_are_refused_with_their_cure)
{
    const char *body = SET(bodies, [ {"position" : [ 0, 0 ]} ]);
    assert_contains(SCENE_MESSAGES(EMPTY, body, BOOK, "bodies.0.flipbook=[3, 2]"),
                    "do not divide into 3 by 2");
    assert_contains(SCENE_MESSAGES(EMPTY, body, BOOK, "bodies.0.flipbook=[99, 99]"), "limit of 4096");
    assert_contains(SCENE_MESSAGES(EMPTY, body, BOOK, "bodies.0.frames=5"), "has only 4");
    assert_contains(SCENE_MESSAGES(EMPTY, body, "bodies.0.faces_motion=true"), "a body with an image");
    assert_contains(SCENE_MESSAGES(EMPTY, "layers=[{}]"), "add \"image\"");
    assert_contains(SCENE_MESSAGES(EMPTY, "clip={}"), "it needs a shape");
    assert_contains(SCENE_MESSAGES(EMPTY, SET(clip, {"mask" : "red.png", "circle" : [ 0, 0, 1 ]})), "circle");
    assert_contains(
        SCENE_MESSAGES(EMPTY, SET(effects, [ {"type" : "foam", "mask" : "red.png", "image" : "red.png"} ])),
        "keep one of them");
    assert_contains(SCENE_MESSAGES(POOL, "camera.view=perspective", "clip.mask=red.png"), "view ignores it");

    Text layers = {0};
    for (int i = 0; i <= LAYER_LIMIT; i++)
        text_append(&layers, i ? ", {\"image\": \"red.png\"}" : "layers=[{\"image\": \"red.png\"}");
    text_append(&layers, "]");
    assert_contains(SCENE_MESSAGES(EMPTY, text_string(&layers)), "limit of 256 layers");
    text_free(&layers);
}

TEST(all_of_it_has_the_same_pixels_everywhere)
{
    const char *layers = SET(layers, [
        {"image" : "stripes.png", "opacity" : 0.7},
        {"image" : "greys.png", "place" : "front", "opacity" : 0.4}
    ]);
    Scene *scenes[] = {SCENE(POND, layers, SET(clip, {"circle" : [ 30, 20, 17 ]})),
                       SCENE(POOL, layers, "clip.mask=greys.png", SET(bodies, [ {
                                                                          "shape" : "box",
                                                                          "size" : 1,
                                                                          "position" : [ 1, 1, -0.3 ],
                                                                          "velocity" : [ 1, 0.5, 0 ],
                                                                          "faces_motion" : true
                                                                      } ]),
                             BOOK)};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_same_everywhere(scenes[i], 0, PASS_COLOR, 71, 67);
        scene_free(scenes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(layers_stack_by_place_and_then_in_order_with_crisp_pixels),
        ART_TEST(a_layer_behind_is_refracted_and_tinted_as_a_background_is),
        ART_TEST(a_backdrop_of_level_rows_shows_what_any_other_does),
        ART_TEST(from_above_a_layer_behind_lies_on_the_floor_right_up_to_the_walls),
        ART_TEST(the_clip_cuts_every_pass_and_front_layers_cut_the_data_passes),
        ART_TEST(a_clip_mask_fades_the_water_by_its_greys_and_leaves_bodies),
        ART_TEST(effects_do_not_touch_a_front_layer),
        ART_TEST(a_flipbook_plays_row_by_row_without_bleeding_and_fits_a_loop),
        ART_TEST(a_body_flips_to_face_its_motion_and_stays_so_at_rest),
        ART_TEST(from_above_a_body_turns_to_face_its_motion),
        ART_TEST(a_grey_mask_draws_the_color_of_foam_and_shimmer),
        ART_TEST(a_normal_map_of_two_channels_gives_the_slopes_of_one_with_three),
        ART_TEST(bad_keys_are_refused_with_their_cure),
        ART_TEST(all_of_it_has_the_same_pixels_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
