#include "base/math/maths.h"
#include "sim/playback/playback.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { CELLS = 32, SIDE = 128 };

/* 4 m square, so a cell is 4 pixels and a metre 32. */
static const char POND[] = JSON({
    "size" : [ 128, 128 ],
    "export" : {"height_range" : [ -1, 1 ]},
    "water" :
        [ {"model" : "grid", "rect" : [ 0, 0, 4, 4 ], "cells" : 32, "floor" : {"pattern" : "plain"}} ]
});

/* Gives the scene's water these heights at time 0. */
static Scene *shaped(Scene *scene, double (*height)(double x, double y))
{
    float *values = ARENA_ARRAY(&scene->arena, float, CELLS *CELLS);
    for (int i = 0; i < CELLS * CELLS; i++) {
        int row = i / CELLS;
        values[i] = (float)height((i % CELLS + 0.5) / 8, (row + 0.5) / 8);
    }
    scene->water.items[0].initial.height.values = values;
    return scene;
}

static Image pass_at(Scene *scene, double time, Pass pass, int side)
{
    Image image = picture_of(scene, time, pass, side, side, NULL);
    scene_free(scene);
    return image;
}

static double ramp(double x, double y) { return 0.2 * (x - 2) - 0.1 * (y - 2); }
static double swell(double x, double y) { return 0.05 * sin(PI * x) * cos(PI / 2 * y); }
static double gentle_bars(double x, double y) { return 0.02 * cos(PI * x) + 0 * y; }

static int encoded(double component) { return (int)floor(255 * (component + 1) / 2 + 0.5); }

TEST(a_tilted_plane_has_one_normal_right_up_to_the_borders)
{
    double length = sqrt(1 + 0.2 * 0.2 + 0.1 * 0.1);
    Image opengl = pass_at(shaped(SCENE(POND), ramp), 0, PASS_NORMAL, SIDE);
    Image directx = pass_at(shaped(SCENE(POND, "export.normals=directx"), ramp), 0, PASS_NORMAL, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(picture_sample(&opengl, x, y, RED), encoded(-0.2 / length));
            assert_int_equal(picture_sample(&opengl, x, y, GREEN), encoded(-0.1 / length));
            assert_int_equal(picture_sample(&directx, x, y, GREEN), encoded(0.1 / length));
        }
    image_free(&opengl);
    image_free(&directx);
}

TEST(still_water_is_flat_and_evenly_lit)
{
    Image normal = pass_at(SCENE(POND), 0, PASS_NORMAL, 50),
          caustics = pass_at(SCENE(POND), 0, PASS_CAUSTICS, 50);
    for (int i = 0; i < 50 * 50; i++) {
        assert_memory_equal(normal.samples + (size_t)3 * i, ((uint8_t[]){128, 128, 255}), 3);
        assert_int_equal(caustics.samples[i], 64);
    }
    image_free(&normal);
    image_free(&caustics);
}

TEST(heights_and_normals_follow_the_surface_at_any_zoom)
{
    const int sides[] = {16, 32, 100, 500};
    for (int i = 0; i < 4; i++) {
        int side = sides[i];
        Image height = pass_at(shaped(SCENE(POND, "water.0.edges=wrap"), swell), 0, PASS_HEIGHT, side);
        Image normal = pass_at(shaped(SCENE(POND, "water.0.edges=wrap"), swell), 0, PASS_NORMAL, side);
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                double u = (x + 0.5) * 4 / side, v = (y + 0.5) * 4 / side;
                double slope_x = (swell(u + 1e-6, v) - swell(u, v)) / 1e-6,
                       slope_y = (swell(u, v + 1e-6) - swell(u, v)) / 1e-6;
                assert_near(picture_sample(&height, x, y, 0) / 65535.0 * 2 - 1, swell(u, v),
                            side < CELLS ? 2e-3 : 1e-4);
                assert_near(picture_sample(&normal, x, y, RED),
                            encoded(-slope_x / sqrt(1 + slope_x * slope_x + slope_y * slope_y)), 1);
            }
        image_free(&height);
        image_free(&normal);
    }
}

TEST(crests_gather_the_light_that_troughs_lose)
{
    Image image = pass_at(shaped(SCENE(POND, "water.0.edges=wrap"), gentle_bars), 0, PASS_CAUSTICS, SIDE);
    assert_true(picture_sample(&image, 64, 50, 0) > 68);
    assert_true(picture_sample(&image, 32, 50, 0) < 60);
    assert_near(picture_total(&image, 0) * 255 / (SIDE * SIDE), 64, 0.5);
    image_free(&image);
}

TEST(moving_a_drop_by_half_a_tile_rolls_the_picture_by_half)
{
    const Pass passes[] = {PASS_COLOR, PASS_NORMAL, PASS_CAUSTICS};
    const char *drop = SET(splashes, [ {"x" : 0.25, "y" : 1, "speed" : 3, "droplets" : false} ]);
    for (int i = 0; i < 3; i++) {
        Image here = pass_at(SCENE(POND, "water.0.edges=wrap", drop), 0.5, passes[i], SIDE);
        Image there =
            pass_at(SCENE(POND, "water.0.edges=wrap", drop, "splashes.0.x=2.25"), 0.5, passes[i], SIDE);
        assert_true(picture_difference(&here, &there) > 5);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                assert_near(picture_sample(&here, x, y, 0),
                            picture_sample(&there, (x + SIDE / 2) % SIDE, y, 0), 1);
        image_free(&here);
        image_free(&there);
    }
}

static bool is_red(const Image *image, int x, int y)
{
    return picture_sample(image, x, y, RED) > picture_sample(image, x, y, GREEN) + 20;
}

#define RED_BALL(z)                                                                                          \
    SET(bodies, [ {"position" : [ 2, 2, z ], "size" : 0.5, "color" : "#ff0000", "finish" : "flat"} ])

TEST(what_stands_above_the_water_is_not_refracted)
{
    Image image = pass_at(shaped(SCENE(POND, RED_BALL(1), "water.0.material.refraction=5"), swell), 0,
                          PASS_COLOR, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            double distance = hypot(x - 63.5, y - 63.5);
            if (fabs(distance - 8) > 1) assert_int_equal(is_red(&image, x, y), distance < 8);
        }
    image_free(&image);
}

TEST(a_sunken_body_shifts_as_the_slope_bends_the_sight)
{
    Image image =
        pass_at(shaped(SCENE(POND, RED_BALL(-3), "water.0.bed=-4", "water.0.material.clarity=1000"), ramp), 0,
                PASS_COLOR, SIDE);
    double sum = 0, count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            sum += is_red(&image, x, y) * (x + 0.5);
            count += is_red(&image, x, y);
        }
    double tilt = atan(0.2), bend = tilt - asin(sin(tilt) / 1.333);
    assert_near(sum / count, 64 - 32 * 3 * tan(bend), 0.4);
    image_free(&image);
}

TEST(deeper_water_is_bluer)
{
    Image shallow = picture_at(SCENE(POND, "water.0.bed=-0.2"), 0),
          deep = picture_at(SCENE(POND, "water.0.bed=-3"), 0);
    assert_true(picture_sample(&deep, 9, 9, RED) < picture_sample(&shallow, 9, 9, RED) - 60);
    assert_true(picture_sample(&deep, 9, 9, BLUE) > picture_sample(&deep, 9, 9, RED) + 60);
    image_free(&shallow);
    image_free(&deep);
}

TEST(level_water_mirrors_a_point_light_right_under_it_as_it_moves)
{
    const char *source =
        SET(lights, [ {"type" : "point", "color" : "#ff0000", "path" : [ [ 0, 1, 1, 2 ], [ 1, 3, 1, 2 ] ]} ]);
    for (int time = 0; time < 2; time++) {
        Image image = picture_at(SCENE(POND, source), time);
        assert_true(picture_sample(&image, 32 + 64 * time, 32, RED) > 240);
        assert_true(picture_sample(&image, 96 - 64 * time, 32, RED) < 150);
        image_free(&image);
    }
}

TEST(the_mask_has_the_water_and_its_droplets)
{
    const char *drop = SET(emitters, [ {"position" : [ 6, 6, 5 ], "burst" : 1, "radius" : 0.5} ]);
    Image image = pass_at(SCENE(POND, "camera.rect=[0,0,8,8]", drop), 1.0 / 60, PASS_MASK, SIDE);
    assert_near(picture_total(&image, 0), 64 * 64 + PI * 8 * 8, 3);
    image_free(&image);
}

TEST(the_mask_covers_a_sprite_as_the_picture_does)
{
    const char *sprite =
        SET(emitters, [ {"position" : [ 2, 2, 0.5 ], "burst" : 1, "radius" : 0.5, "style" : "sprite"} ]);
    Scene *scene = SCENE(POND, sprite, "water.0.visible=false", "background=transparent",
                         "water.0.material.top_color=#00000080");
    Image mask = picture_of(scene, 1.0 / 60, PASS_MASK, SIDE, SIDE, NULL),
          color = picture_at(scene, 1.0 / 60);
    assert_true(picture_total(&mask, 0) > PI * 16 * 16);
    assert_near(picture_total(&mask, 0), picture_total(&color, ALPHA) * 255 / 128, 3);
    image_free(&mask);
    image_free(&color);
}

TEST(detail_scrolls_at_its_pan)
{
    Image map = image_create((ImageShape){8, 8, 4, 8});
    for (int i = 0; i < 64; i++)
        memcpy(map.samples + (size_t)4 * i, (uint8_t[]){i % 8 < 4 ? 160 : 96, 128, 250, 255}, 4);
    Scene *scene = SCENE(POND, "water.0.material.detail.scale=2", "water.0.material.detail.pan=[0.5,0]");
    scene->water.items[0].material.detail.image.image = map;
    Image before = picture_of(scene, 0, PASS_NORMAL, SIDE, SIDE, NULL),
          after = pass_at(scene, 1, PASS_NORMAL, SIDE);
    assert_near(picture_sample(&before, 16, 9, RED), 160, 3);
    for (int x = 0; x < SIDE - 16; x++)
        assert_near(picture_sample(&before, x, 9, RED), picture_sample(&after, x + 16, 9, RED), 1);
    image_free(&map);
    image_free(&before);
    image_free(&after);
}

TEST(a_wrapped_water_ends_at_its_edges_over_a_background)
{
    Image image = picture_at(
        SCENE(POND, "water.0.edges=wrap", "background=transparent", "camera.rect=[-1.25,-1.25,8,8]"), 0);
    assert_near(picture_total(&image, ALPHA), 64 * 64, 0.01);
    image_free(&image);
}

/* The camera rests, pans along each axis, zooms and comes back, while the light on the deck moves. */
TEST(a_frame_is_the_same_whatever_was_drawn_before_it)
{
    Scene *scene =
        SCENE(POND, "size=[64,64]", "camera.rect=[-1,-1,6,6]", "water.0.cells=8", "tick_rate=10",
              SET(lights, [ {"type" : "point", "path" : [ [ 0, -1, -1, 1 ], [ 0.5, 5, 5, 1 ] ]} ]),
              SET(camera.keyframes, [
                  {"time" : 0.1}, {"time" : 0.2, "rect" : [ -2, -1, 6, 6 ]},
                  {"time" : 0.3, "rect" : [ -1, -2, 6, 6 ]}, {"time" : 0.4, "rect" : [ -1, -1, 8, 8 ]},
                  {"time" : 0.5, "rect" : [ -1, -1, 6, 6 ]}
              ]));
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Renderer *renderer = renderer_create(scene, 64, 64, 1, NULL);
    Image images[PASS_COUNT] = {[PASS_COLOR] = image_create(renderer_shape(renderer, PASS_COLOR))};
    for (int frame = 0; frame <= 5; frame++) {
        Snapshot *snapshot = playback_at(playback, frame / 10.0, &diagnostics);
        renderer_draw(renderer, snapshot, images);
        Image alone = picture_of_snapshot(scene, snapshot, PASS_COLOR, 64, 64, NULL);
        assert_int_equal(picture_difference(&images[PASS_COLOR], &alone), 0);
        image_free(&alone);
        snapshot_free(snapshot);
    }
    image_free(&images[PASS_COLOR]);
    renderer_free(renderer);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
}

/* Each size puts a different number of the detail's cells in a pixel. */
TEST(every_level_draws_the_same_detail_at_any_zoom)
{
    Scene *scene = SCENE(POND, "water.0.material.detail.scale=24", "water.0.material.detail.strength=1");
    const int sides[] = {30, 41, 45, 75, 150};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        assert_same_everywhere(scene, 0, PASS_NORMAL, sides[i], sides[i]);
    scene_free(scene);
}

TEST(every_level_and_thread_count_draws_the_same)
{
    Scene *scene = SCENE(JSON({
        "water" : [
            {"model" : "grid", "rect" : [ 0, 0, 3, 3 ], "cells" : 48, "material" : {"detail" : {}}}, {
                "model" : "grid",
                "rect" : [ 3.3, 0, 2, 2 ],
                "cells" : 99,
                "edges" : "wrap",
                "material" : {"preset" : "lava"}
            }
        ],
        "splashes" : [ {"x" : 1, "y" : 1, "speed" : 4} ],
        "bodies" : [
            {"position" : [ 2, 2, 0 ], "finish" : "stone"},
            {"position" : [ 2.3, 1.8, 0.1 ], "shape" : "box", "density" : 0.5, "finish" : "wood"}
        ],
        "emitters" : [ {"position" : [ 4, 1, 1 ], "velocity" : [ 0, 0, 2 ], "cone" : 90, "rate" : 200} ]
    }));
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        assert_same_everywhere(scene, 0.3, pass, 203, 141);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_plane_has_one_normal_right_up_to_the_borders),
        cmocka_unit_test(still_water_is_flat_and_evenly_lit),
        cmocka_unit_test(heights_and_normals_follow_the_surface_at_any_zoom),
        cmocka_unit_test(crests_gather_the_light_that_troughs_lose),
        cmocka_unit_test(moving_a_drop_by_half_a_tile_rolls_the_picture_by_half),
        cmocka_unit_test(what_stands_above_the_water_is_not_refracted),
        cmocka_unit_test(a_sunken_body_shifts_as_the_slope_bends_the_sight),
        cmocka_unit_test(deeper_water_is_bluer),
        cmocka_unit_test(level_water_mirrors_a_point_light_right_under_it_as_it_moves),
        cmocka_unit_test(the_mask_has_the_water_and_its_droplets),
        cmocka_unit_test(the_mask_covers_a_sprite_as_the_picture_does),
        cmocka_unit_test(detail_scrolls_at_its_pan),
        cmocka_unit_test(a_wrapped_water_ends_at_its_edges_over_a_background),
        cmocka_unit_test(a_frame_is_the_same_whatever_was_drawn_before_it),
        cmocka_unit_test(every_level_draws_the_same_detail_at_any_zoom),
        cmocka_unit_test(every_level_and_thread_count_draws_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
