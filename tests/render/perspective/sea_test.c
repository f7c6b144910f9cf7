/* The wind's sea in pictures: past its rect, at the horizon, and below the size of its cells. */
#include "render/light/photometry.h"

#define OCEAN                                                                                                \
    JSON({                                                                                                   \
        "camera" :                                                                                           \
            {"view" : "perspective", "position" : [ 50, 90, 6 ], "target" : [ 50, 0, 6 ], "fov" : 10},       \
        "export" : {"height_range" : [ -4, 4 ]},                                                             \
        "water" : [ {                                                                                        \
            "model" : "deep",                                                                                \
            "rect" : [ 0, 0, 100, 100 ],                                                                     \
            "cells" : 64,                                                                                    \
            "bed" : -200,                                                                                    \
            "edges" : "wrap",                                                                                \
            "wind" : {"speed" : 8, "fetch" : 40000, "direction" : 70}                                        \
        } ]                                                                                                  \
    })

/* From so high that its rays are parallel, it sees a square `side` metres across. */
#define FROM_ABOVE(x, y, side)                                                                               \
    FORMAT("camera={\"view\": \"perspective\", \"position\": [%f, %f, %f], \"target\": [%f, %f, 0], "        \
           "\"fov\": 5.72481}",                                                                              \
           (double)(x), (double)(y), 10.0 * (side), (double)(x), (double)(y))

typedef struct {
    int x, y, width, height;
} Window;

static double mean_of(const Image *image, Window window, int channel)
{
    double sum = 0;
    for (int y = window.y; y < window.y + window.height; y++)
        for (int x = window.x; x < window.x + window.width; x++)
            sum += picture_sample(image, x, y, channel);
    return sum / (window.width * window.height);
}

/* Of a window of `a` with the one (right, down) pixels from it in `b`. */
static double covariance(const Image *a, const Image *b, Window window, int right, int down, int channel)
{
    Window other = {window.x + right, window.y + down, window.width, window.height};
    double sum = 0, mean_a = mean_of(a, window, channel), mean_b = mean_of(b, other, channel);
    for (int y = window.y; y < window.y + window.height; y++)
        for (int x = window.x; x < window.x + window.width; x++)
            sum += (picture_sample(a, x, y, channel) - mean_a) *
                   (picture_sample(b, x + right, y + down, channel) - mean_b);
    return sum / (window.width * window.height);
}

static double deviation(const Image *image, Window window, int channel)
{
    return sqrt(covariance(image, image, window, 0, 0, channel));
}

static double correlation(const Image *a, const Image *b, Window window, int right, int down, int channel)
{
    Window other = {window.x + right, window.y + down, window.width, window.height};
    return covariance(a, b, window, right, down, channel) / deviation(a, window, channel) /
           deviation(b, other, channel);
}

/* Releases the scene. */
static Image draw(Scene *scene, double time, Pass pass, int width, int height)
{
    simd_use(simd_best());
    Image image = picture_of(scene, time, pass, width, height, NULL);
    scene_free(scene);
    return image;
}

TEST(inside_its_rect_the_sea_is_the_one_that_the_top_view_shows)
{
    Image seen =
              draw(SCENE(OCEAN, FROM_ABOVE(50, 50, 100), "water.0.choppiness=0"), 0, PASS_HEIGHT, 256, 256),
          top = draw(SCENE(OCEAN, SET(camera, {"view" : "top"}), "water.0.choppiness=0"), 0, PASS_HEIGHT, 256,
                     256);
    assert_between(correlation(&seen, &top, (Window){0, 0, 256, 256}, 0, 0, 0), 0.97, 1);
    image_free(&seen);
    image_free(&top);
}

/* A tile is 64 pixels, and a patch with its seam 51. The seams hold 46% of the sea. */
TEST(past_its_rect_the_sea_does_not_repeat)
{
    Image image = draw(SCENE(OCEAN, FROM_ABOVE(400, 400, 800)), 0, PASS_HEIGHT, 512, 512);
    Window window = {0, 0, 420, 420};
    for (int period = 51; period <= 64; period += 13) {
        assert_near(correlation(&image, &image, window, period, 0, 0), 0, 0.15);
        assert_near(correlation(&image, &image, window, 0, period, 0), 0, 0.15);
    }
    image_free(&image);
}

/* The mesh has six cells to a wave here, so it takes little of the height from either part. */
TEST(past_its_rect_the_sea_keeps_its_height)
{
    Image image = draw(SCENE(OCEAN, FROM_ABOVE(200, 200, 400)), 0, PASS_HEIGHT, 512, 512);
    assert_within_percent(deviation(&image, (Window){128, 128, 384, 384}, 0),
                          deviation(&image, (Window){0, 0, 128, 128}, 0), 6);
    image_free(&image);
}

TEST(a_wake_is_not_repeated)
{
    const char *camera = FROM_ABOVE(50, 50, 400);
    Image calm = draw(SCENE(OCEAN, camera), 0.5, PASS_HEIGHT, 128, 128),
          hit = draw(
              SCENE(
                  OCEAN, camera,
                  SET(splashes,
                      [
                          {"x" : 50, "y" : 50, "speed" : 10, "mass" : 50000, "width" : 10, "droplets" : false}
                      ])),
              0.5, PASS_HEIGHT, 128, 128);
    int inside = 0, outside = 0;
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++) {
            int *largest = abs(x - 64) < 24 && abs(y - 64) < 24 ? &inside : &outside;
            *largest = max_int(*largest, abs(picture_sample(&hit, x, y, 0) - picture_sample(&calm, x, y, 0)));
        }
    assert_between(inside, 500, INFINITY);
    assert_between(outside, 0, inside / 100.0);
    image_free(&calm);
    image_free(&hit);
}

/* The horizon is at row 64. A pixel is as wide as in a 45° view that is 640 high. */
enum { WIDTH = 384, HEIGHT = 128, HORIZON = 64 };

TEST(every_row_below_the_horizon_has_waves_and_is_darker_than_the_sky)
{
    Image image = draw(SCENE(OCEAN), 0, PASS_COLOR, WIDTH, HEIGHT);
    double sky = mean_of(&image, (Window){0, HORIZON - 4, WIDTH, 1}, GREEN);
    for (int y = HORIZON + 1; y < HEIGHT; y++) {
        Window row = {0, y, WIDTH, 1};
        /* Level water has no deviation at all. The first rows are kilometres away, in haze. */
        assert_between(deviation(&image, row, GREEN), y < HORIZON + 4 ? 1 : 2, 40);
        assert_between(mean_of(&image, row, GREEN), 0.3 * sky, 0.85 * sky);
    }
    image_free(&image);
}

/* Waves move smoothly, so a frame lies midway between its neighbours. Flicker does not. */
TEST(the_sea_near_the_horizon_does_not_flicker)
{
    Image frames[3];
    for (int i = 0; i < 3; i++)
        frames[i] = draw(SCENE(OCEAN), i / 30.0, PASS_COLOR, WIDTH, HEIGHT);
    Window band = {0, HORIZON + 1, WIDTH, 16};
    double sum = 0;
    for (int y = band.y; y < band.y + band.height; y++)
        for (int x = 0; x < WIDTH; x++)
            sum += pow(
                picture_sample(&frames[1], x, y, GREEN) -
                    (picture_sample(&frames[0], x, y, GREEN) + picture_sample(&frames[2], x, y, GREEN)) / 2.0,
                2);
    assert_between(sqrt(sum / (band.width * band.height)), 0, 1.5);
    assert_between(correlation(&frames[0], &frames[2], band, 0, 0, GREEN), 0.9, 0.9999);
    for (int i = 0; i < 3; i++)
        image_free(&frames[i]);
}

/* The mean green of the highest water, over that of the lowest, in a sea that reflects nothing. */
static double crests_over_troughs(const char *sun)
{
    Scene *scene = SCENE(OCEAN, sun, "water.0.material.gloss=0", "water.0.foam.amount=0",
                         "camera.position=[50, 90, 3]", "camera.target=[50, 70, 0]", "camera.fov=14");
    Image heights = picture_of(scene, 0, PASS_HEIGHT, 256, 64, NULL),
          color = draw(scene, 0, PASS_COLOR, 256, 64);
    Window all = {0, 0, 256, 64};
    double middle = mean_of(&heights, all, 0), spread = deviation(&heights, all, 0), sums[2] = {0},
           counts[2] = {0};
    for (int y = 0; y < all.height; y++)
        for (int x = 0; x < all.width; x++) {
            double height = (picture_sample(&heights, x, y, 0) - middle) / spread;
            if (fabs(height) < 1) continue;
            sums[height > 0] += inverse_tone_curve(picture_sample(&color, x, y, GREEN));
            counts[height > 0]++;
        }
    image_free(&heights);
    image_free(&color);
    return sums[1] / counts[1] / (sums[0] / counts[0]);
}

TEST(crests_glow_against_the_sun)
{
    assert_between(crests_over_troughs(ONE_SUN(70, -90, 1)), 2, 10);
    assert_between(crests_over_troughs(ONE_SUN(70, 90, 1)), 0.9, 1.5);
}

TEST(a_low_sun_lays_a_path_of_glitter)
{
    Image image = draw(SCENE(OCEAN, ONE_SUN(80, -90, 1), "background=#000000", "camera.fov=30"), 0,
                       PASS_COLOR, WIDTH, HEIGHT);
    for (int y = HORIZON + 1; y < HEIGHT - 8; y += 8)
        assert_between(mean_of(&image, (Window){WIDTH / 2 - 8, y, 16, 8}, RED) -
                           mean_of(&image, (Window){0, y, 16, 8}, RED),
                       120, 255);
    image_free(&image);
}

/* Waves that the cells hold are over 50 pixels long here, so neighbours differ by ripples alone. */
TEST(from_above_ripples_are_finer_than_the_cells_and_tile_and_loop)
{
    const char *overrides[] = {SET(camera, {"view" : "top", "rect" : [ 0, 0, 16, 8 ]}),
                               "water.0.rect=[0, 0, 8, 8]",
                               "water.0.cells=8",
                               "water.0.wind.speed=4",
                               "water.0.wind.fetch=3000",
                               "water.0.floor.pattern=plain"};
    Scene *scene = SCENE(OCEAN, overrides[0], overrides[1], overrides[2], overrides[3], overrides[4],
                         overrides[5], "loop=true", "duration=2");
    Image later = picture_of(scene, 1, PASS_COLOR, 256, 128, NULL),
          again = picture_of(scene, 2, PASS_COLOR, 256, 128, NULL),
          first = draw(scene, 0, PASS_COLOR, 256, 128);
    Window tile = {0, 0, 128, 128};
    assert_between(correlation(&first, &first, (Window){0, 0, 125, 125}, 3, 3, GREEN), -1, 0.6);
    assert_between(correlation(&first, &first, tile, 128, 0, GREEN), 0.999, 1.001);
    assert_between(correlation(&first, &later, tile, 0, 0, GREEN), -1, 0.7);
    assert_between(picture_difference(&first, &again), 0, 1);
    image_free(&first);
    image_free(&later);
    image_free(&again);
}

/* The layer's cells are 16 pixels wide, so what differs between neighbours is finer than they. */
TEST(wind_on_a_pools_layer_has_ripples_too)
{
    Image image =
        draw(SCENE(JSON({
                 "camera" : {"view" : "top"},
                 "water" : [ {
                     "model" : "pipes",
                     "rect" : [ 0, 0, 4, 4 ],
                     "cells" : 8,
                     "bed" : -1,
                     "floor" : {"pattern" : "plain"},
                     "layer" : {"model" : "deep", "factor" : 1, "wind" : {"speed" : 5, "fetch" : 1000}}
                 } ]
             })),
             0, PASS_COLOR, 128, 128);
    assert_between(correlation(&image, &image, (Window){32, 32, 64, 64}, 3, 3, GREEN), -1, 0.5);
    image_free(&image);
}

#define LOOKING_DOWN                                                                                         \
    "camera.position=[50, 90, 3]", "camera.target=[50, 80, 0]", "camera.fov=12", "camera.bloom=0"
#define WHITE_BOX(y, side)                                                                                   \
    FORMAT("bodies=[{\"shape\": \"box\", \"finish\": \"flat\", \"color\": \"#ffffff\", \"size\": %d, "       \
           "\"path\": [[0, 50, %d, %f]]}]",                                                                  \
           side, y, 1 + (side) / 2.0)

/* All its light is the box's reflection. */
static Image dark_sea_before(const char *box)
{
    return draw(SCENE(OCEAN, LOOKING_DOWN, box, "lights=[]", "background=#000000", "water.0.foam.amount=0",
                      "water.0.material.top_color=#000000", "water.0.material.bottom_color=#000000"),
                0, PASS_COLOR, 128, 64);
}

/* A wall that fills the sky shows what a pixel reflects when its whole lobe is covered. */
TEST(ripples_blur_an_objects_reflection_and_leave_no_pattern)
{
    Image box = dark_sea_before(WHITE_BOX(72, 3)), wall = dark_sea_before(WHITE_BOX(-27, 200));
    double touched = 0, partly = 0, by_column[4] = {0};
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 128; x++) {
            double covered = inverse_tone_curve(picture_sample(&box, x, y, GREEN)) /
                             inverse_tone_curve(picture_sample(&wall, x, y, GREEN));
            touched += covered > 0.1;
            partly += covered > 0.1 && covered < 0.9;
            by_column[x % 4] += fmin(covered, 1);
        }
    assert_between(touched, 1000, 128 * 64);
    assert_between(partly / touched, 0.7, 1);
    for (int i = 1; i < 4; i++)
        assert_within_percent(by_column[i], by_column[0], 2);
    image_free(&box);
    image_free(&wall);
}

TEST(an_object_behind_the_camera_leaves_the_sea_as_it_is)
{
    Image empty = draw(SCENE(OCEAN, LOOKING_DOWN), 0, PASS_COLOR, 64, 32),
          other = draw(SCENE(OCEAN, LOOKING_DOWN, WHITE_BOX(99, 1)), 0, PASS_COLOR, 64, 32);
    assert_int_equal(image_hash(&other), image_hash(&empty));
    image_free(&empty);
    image_free(&other);
}

TEST(the_sea_is_the_same_everywhere)
{
    Scene *scene =
        SCENE(OCEAN, "camera.fov=50", "water.0.cells=16", "water.0.wind.speed=16", WHITE_BOX(60, 8));
    assert_same_everywhere(scene, 0, PASS_COLOR, 45, 27);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inside_its_rect_the_sea_is_the_one_that_the_top_view_shows),
        cmocka_unit_test(past_its_rect_the_sea_does_not_repeat),
        cmocka_unit_test(past_its_rect_the_sea_keeps_its_height),
        cmocka_unit_test(a_wake_is_not_repeated),
        cmocka_unit_test(every_row_below_the_horizon_has_waves_and_is_darker_than_the_sky),
        cmocka_unit_test(the_sea_near_the_horizon_does_not_flicker),
        cmocka_unit_test(crests_glow_against_the_sun),
        cmocka_unit_test(a_low_sun_lays_a_path_of_glitter),
        cmocka_unit_test(from_above_ripples_are_finer_than_the_cells_and_tile_and_loop),
        cmocka_unit_test(wind_on_a_pools_layer_has_ripples_too),
        cmocka_unit_test(ripples_blur_an_objects_reflection_and_leave_no_pattern),
        cmocka_unit_test(an_object_behind_the_camera_leaves_the_sea_as_it_is),
        cmocka_unit_test(the_sea_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
