/* The laws of the film, and the passes that are measured on it. Pictures are floats, from a player. */
#include "player/player.h"
#include "render/film/bloom.h"
#include "render/film/defocus.h"
#include "render/light/photometry.h"

static Image floats_of(Scene *scene, Pass pass, Quality quality)
{
    simd_use(simd_best());
    PlayerOptions options = {.width = SIDE, .height = SIDE, .quality = quality, .floats = true};
    options.passes[pass] = true;
    Player *player = player_create(scene, &options, NULL, NULL);
    Capture capture;
    Diagnostics diagnostics = {0};
    assert_true(player_capture(player, 0, &capture, &diagnostics));
    player_draw(player, &capture);
    Image image = capture.images[pass];
    capture.images[pass] = (Image){0};
    capture_free(&capture);
    player_free(player);
    scene_free(scene);
    return image;
}

static double float_at(const Image *image, int x, int y, int channel)
{
    return image_float_row(image, y)[x * image->shape.channels + channel];
}

/* One sample of a pass of DARK_WATER, with these overrides. */
#define SAMPLE(pass, x, y, channel, ...) sample_of(SCENE(DARK_WATER, __VA_ARGS__), pass, x, y, channel)

static double sample_of(Scene *scene, Pass pass, int x, int y, int channel)
{
    Image image = floats_of(scene, pass, (Quality){0});
    double sample = float_at(&image, x, y, channel);
    image_free(&image);
    return sample;
}

#define GREY_BALL                                                                                            \
    SET(bodies, [ {"path" : [[ 0, 0, 0, 1 ]], "size" : 1, "finish" : "flat", "color" : "#808080"} ])
enum { MIDDLE = SIDE / 2 };

OVERHEAD_TEST(a_stop_of_exposure_doubles_the_radiance)
{
    double plain = SAMPLE(PASS_COLOR, MIDDLE, MIDDLE, RED, OVERHEAD_CAMERA, GREY_BALL);
    assert_within_percent(plain, srgb_to_light(128), 2);
    assert_near(SAMPLE(PASS_COLOR, MIDDLE, MIDDLE, RED, OVERHEAD_CAMERA, GREY_BALL, "camera.exposure=5"),
                32 * plain, 0);
    Photo photo = PHOTO(OVERHEAD_CAMERA, GREY_BALL, "camera.exposure=1");
    assert_within_percent(overhead_light(&photo, RED, 0, 0), 2 * plain, 2);
}

OVERHEAD_TEST(samples_in_space_and_time_keep_the_radiance)
{
    Image image = floats_of(SCENE(DARK_WATER, OVERHEAD_CAMERA, GREY_BALL, "camera.exposure=5"), PASS_COLOR,
                            (Quality){2, 2, 180});
    assert_within_percent(float_at(&image, MIDDLE, MIDDLE, RED), 32 * srgb_to_light(128), 2);
    image_free(&image);
}

static float *film_pixel(const Film *film, float *plane, int x, int y)
{
    return plane + film_pixel_index(film, x, y);
}

static const float POINT_LIGHT = 12.25f; /* 10 above white */

/* Black, but for one red pixel in the middle. */
static Film film_with_a_point(int side)
{
    Film film = film_create(side, side, 3, 1);
    for (int channel = 0; channel < CHANNELS; channel++)
        memset(film.planes[channel], 0, (size_t)(film.columns * film.rows) * TILE_PIXELS * sizeof(float));
    *film_pixel(&film, film.planes[RED], side / 2, side / 2) = POINT_LIGHT;
    film.bright[film_tile_index(&film, side / 2, side / 2)] = true;
    return film;
}

static double light_within(const Film *film, double radius)
{
    double total = 0;
    int side = film->shape.width, middle = side / 2;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            if (hypot(x - middle, y - middle) <= radius) total += *film_pixel(film, film->planes[RED], x, y);
    return total;
}

TEST(bloom_moves_its_share_of_a_highlight_and_keeps_the_energy)
{
    for (int side = 192; side <= 768; side *= 2) {
        Film film = film_with_a_point(side);
        film_bloom(&film, 0.25f, NULL);
        assert_within_percent(light_within(&film, side), POINT_LIGHT, 0.01);
        assert_between(light_within(&film, 0), 9.75, 10.22);
        /* The veil has 45% of the 2.5, and a Gaussian has exp(-1/2) of its light beyond one deviation. */
        assert_within_percent(POINT_LIGHT - light_within(&film, 0.016 * side), 2.5 * 0.45 * exp(-0.5), 8);
        film_free(&film);
    }
}

TEST(a_glint_blooms_no_more_than_a_highlight_of_12_and_stays_a_point)
{
    Film film = film_with_a_point(192);
    *film_pixel(&film, film.planes[RED], 96, 96) = 1000;
    film_bloom(&film, 0.25f, NULL);
    assert_within_percent(light_within(&film, 192), 1000, 0.01);
    assert_between(1000 - light_within(&film, 0), 0.8 * 0.25 * 12, 0.25 * 12);
    film_free(&film);
}

/* The radius is aperture / 2 × focal × |1 / focus − 1 / depth|: here 0.1 × 240 × 0.25 = 6 pixels. */
TEST(a_point_spreads_evenly_over_its_circle_of_confusion)
{
    const float depths[] = {4, 4 / 3.0f, 2};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        Film film = film_with_a_point(64);
        film.depth = NEW_ARRAY(float, 64 * 64);
        for (int at = 0; at < 64 * 64; at++)
            film.depth[at] = depths[i];
        film_defocus(&film, 0.2, 2, 240, NULL);
        assert_within_percent(light_within(&film, 6.5), POINT_LIGHT, 0.01);
        assert_within_percent(light_within(&film, 0), depths[i] == 2 ? POINT_LIGHT : POINT_LIGHT / (PI * 36),
                              2);
        film_free(&film);
    }
}

/* The ball's outline is 16 pixels from the middle. Focused at 100 m, its circles have a radius of 6.4. */
TEST(the_target_is_sharp_unless_the_focus_is_elsewhere)
{
    assert_near(
        SAMPLE(PASS_COLOR, MIDDLE + 19, MIDDLE, RED, TELEPHOTO_CAMERA, GREY_BALL, "camera.aperture=0.4"), 0,
        0.005);
    assert_between(SAMPLE(PASS_COLOR, MIDDLE + 19, MIDDLE, RED, TELEPHOTO_CAMERA, GREY_BALL,
                          "camera.aperture=0.4", "camera.focus_distance=100"),
                   0.02, 0.06);
}

OVERHEAD_TEST(depth_is_to_the_first_surface_along_the_view_axis)
{
    Image depth =
        floats_of(SCENE(DARK_WATER, OVERHEAD_CAMERA, GREY_BALL, "camera.position=[0,0,5]", "camera.fov=40"),
                  PASS_Z_DEPTH, (Quality){.supersample = 2});
    assert_near(float_at(&depth, MIDDLE, MIDDLE, 0), 3.5, 0.002);
    assert_near(float_at(&depth, 3, 3, 0), 5, 0.002);
    image_free(&depth);
}

TEST(the_sky_has_the_far_end_of_the_range)
{
    assert_near(
        SAMPLE(PASS_Z_DEPTH, 5, 5, 0, PINHOLE(((Pinhole){2, 120, 30})), "export.z_depth_range=[1,77]"), 77,
        0);
}

/* At 32 pixels a metre and 30 frames a second. */
OVERHEAD_TEST(motion_is_pixels_to_the_next_frame)
{
    Image motion = floats_of(
        SCENE(DARK_WATER, OVERHEAD_CAMERA, GREY_BALL, "fps=30", "bodies.0.path=[[0,0,0,1],[1,3,-1.5,1]]"),
        PASS_MOTION, (Quality){0});
    assert_within_percent(float_at(&motion, MIDDLE, MIDDLE, RED), 3.2, 1.5);
    assert_within_percent(float_at(&motion, MIDDLE, MIDDLE, GREEN), -1.6, 1.5);
    assert_near(float_at(&motion, 3, 3, RED), 0, 0);
    image_free(&motion);
}

OVERHEAD_TEST(a_still_world_moves_against_the_camera)
{
    const char *keys = SET(camera.keyframes, [
        {"time" : 0, "rect" : [ -2, -2, 4, 4 ], "position" : [ 0, 0, 200 ], "target" : [ 0, 0, 0 ]},
        {"time" : 0.1, "rect" : [ -1.75, -2, 4, 4 ], "position" : [ 0.25, 0, 200 ], "target" : [ 0.25, 0, 0 ]}
    ]);
    assert_within_percent(SAMPLE(PASS_MOTION, 20, 90, RED, OVERHEAD_CAMERA, "fps=10", keys), -8, 0.5);
}

OVERHEAD_TEST(the_surface_moves_with_a_current)
{
    assert_within_percent(SAMPLE(PASS_MOTION, 20, 90, GREEN, OVERHEAD_CAMERA, "fps=16",
                                 "water.0.model=shallow", "water.0.cells=16", "water.0.current=[0,1]"),
                          2, 5);
}

OVERHEAD_TEST(a_body_above_the_water_is_held_out_of_the_mask)
{
    assert_near(SAMPLE(PASS_MASK, MIDDLE, MIDDLE, 0, OVERHEAD_CAMERA, GREY_BALL), 0, 0);
    assert_near(
        SAMPLE(PASS_MASK, MIDDLE, MIDDLE, 0, OVERHEAD_CAMERA, GREY_BALL, "bodies.0.path=[[0,0,0,-0.6]]"), 1,
        0);
}

OVERHEAD_TEST(an_effect_on_the_water_leaves_a_ball_above_it_round)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, GREY_BALL, "water.0.name=w",
                        SET(effects, [ {"type" : "distort", "water" : "w", "strength" : 0.4} ]));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            double from_centre = hypot(overhead_metres(x + 0.5), overhead_metres(y + 0.5));
            if (fabs(from_centre - 0.5) > PIXEL)
                assert_near(photo.light[RED][y][x], from_centre < 0.5 ? srgb_to_light(128) : 0, 0.02);
        }
}

TEST(every_level_and_thread_count_develops_the_same)
{
    Scene *scene = SCENE(JSON({
                             "camera" : {"view" : "perspective", "aperture" : 0.3, "bloom" : 1},
                             "water" : [ {"model" : "grid", "cells" : 16} ]
                         }),
                         FORMAT("lights=[%s]", SUN(50, -90, "#ffffff", 8)), GREY_BALL);
    assert_same_everywhere(scene, 0, PASS_COLOR, 75, 67);
    assert_same_everywhere(scene, 0, PASS_Z_DEPTH, 75, 67);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_views(a_stop_of_exposure_doubles_the_radiance),
        in_both_views(samples_in_space_and_time_keep_the_radiance),
        cmocka_unit_test(bloom_moves_its_share_of_a_highlight_and_keeps_the_energy),
        cmocka_unit_test(a_glint_blooms_no_more_than_a_highlight_of_12_and_stays_a_point),
        cmocka_unit_test(a_point_spreads_evenly_over_its_circle_of_confusion),
        cmocka_unit_test(the_target_is_sharp_unless_the_focus_is_elsewhere),
        in_both_views(depth_is_to_the_first_surface_along_the_view_axis),
        cmocka_unit_test(the_sky_has_the_far_end_of_the_range),
        in_both_views(motion_is_pixels_to_the_next_frame),
        in_both_views(a_still_world_moves_against_the_camera),
        in_both_views(the_surface_moves_with_a_current),
        in_both_views(a_body_above_the_water_is_held_out_of_the_mask),
        in_both_views(an_effect_on_the_water_leaves_a_ball_above_it_round),
        cmocka_unit_test(every_level_and_thread_count_develops_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
