/* A 3D splash: a clear crown that stands on the water, a jet, and bubbles, whose sizes and times follow the
 * impact's width D and Froude number Fr = U^2 / (g D). */
#include "render/light/photometry.h"
#include "sim/playback/playback.h"

static const double GRAVITY = 9.81;

/* Seen from the side, from just over the water and far away, against nothing. */
#define SEA_LEVEL                                                                                            \
    JSON({                                                                                                   \
        "size" : [ 96, 128 ],                                                                                \
        "background" : "#000000",                                                                            \
        "gravity" : 9.81,                                                                                    \
        "tick_rate" : 30,                                                                                    \
        "water" : [ {                                                                                        \
            "model" : "grid",                                                                                \
            "rect" : [ -8, -8, 16, 16 ],                                                                     \
            "cells" : 32,                                                                                    \
            "edges" : "wrap",                                                                                \
            "bed" : -20,                                                                                     \
            "floor" : {"pattern" : "plain"}                                                                  \
        } ]                                                                                                  \
    })
enum { WIDTH = 96, HEIGHT = 128, HORIZON = 112, PIXELS_PER_WIDTH = 32 };

typedef struct {
    double width, froude;
} Drop;

static Scene *scene_of(Drop drop, const char *more)
{
    double pixel = drop.width / PIXELS_PER_WIDTH, distance = 40 * drop.width, z = 2 * pixel;
    return SCENE(SEA_LEVEL,
                 FORMAT("splashes=[{\"x\": 0, \"y\": 0, \"width\": %f, \"speed\": %f, \"mass\": %f}]",
                        drop.width, sqrt(drop.froude * GRAVITY * drop.width), pow(2 * drop.width, 3)),
                 FORMAT("camera={\"view\": \"perspective\", \"position\": [0, %f, %f], \"target\": [0, 0, "
                        "%f], \"fov\": %f}",
                        distance, z, z + (HORIZON - HEIGHT / 2.0) * pixel,
                        2 * atan_degrees(HEIGHT / 2.0 * pixel / distance)),
                 more);
}

static Image pass_of(Scene *scene, double time, Pass pass)
{
    simd_use(simd_best());
    Image image = picture_of(scene, time, pass, WIDTH, HEIGHT, NULL);
    scene_free(scene);
    return image;
}

static Image picture(Drop drop, double time, Pass pass)
{
    return pass_of(scene_of(drop, pass == PASS_COLOR ? "background=transparent" : NULL), time, pass);
}

static bool covered(const Image *mask, int x, int y) { return picture_sample(mask, x, y, 0) > 127; }

/* In widths: the median height of the unbroken water over the columns within half a width of the axis. */
static double standing_height(Drop drop, double time)
{
    const int half = PIXELS_PER_WIDTH / 2;
    Image mask = picture(drop, time, PASS_MASK);
    int reaching[HEIGHT] = {0}, row = HEIGHT - 1;
    for (int x = WIDTH / 2 - half; x < WIDTH / 2 + half; x++)
        for (int y = HEIGHT - 1; y >= 0 && covered(&mask, x, y); y--)
            reaching[y]++;
    while (row > 0 && reaching[row - 1] > half)
        row--;
    image_free(&mask);
    return (HORIZON + 2.0 - row) / PIXELS_PER_WIDTH;
}

/* In widths: the highest row with more water near the axis than a drop or two would make. */
static double tip_height(Scene *scene, double time)
{
    Image mask = pass_of(scene, time, PASS_MASK);
    int row = -1;
    for (int count = 0; count < 5 && row < HORIZON;) {
        row++;
        count = 0;
        for (int x = WIDTH / 2 - 4; x < WIDTH / 2 + 4; x++)
            count += covered(&mask, x, row);
    }
    image_free(&mask);
    return (HORIZON + 2.0 - row) / PIXELS_PER_WIDTH;
}

/* The laws, as the manual gives them. Heights are in widths. */
static double crown_height(Drop drop) { return 1.05 * pow(drop.froude, 0.25); }
static double jet_height(Drop drop) { return 0.92 * sqrt(drop.froude); }
static double pinch_time(Drop drop) { return 1.7 * sqrt(drop.width / GRAVITY); }
static double rise_time(Drop drop, double height) { return sqrt(2 * height * drop.width / GRAVITY); }

TEST(the_crown_is_a_clear_sheet_joined_to_the_surface)
{
    Drop drop = {0.5, 8};
    double time = rise_time(drop, crown_height(drop)) / 2;
    Image mask = picture(drop, time, PASS_MASK), color = picture(drop, time, PASS_COLOR);
    double opacity = 0, count = 0;
    for (int x = WIDTH / 2 - 16; x < WIDTH / 2 + 16; x++)
        for (int y = HORIZON - 16; y < HORIZON + 4; y++) {
            assert_true(covered(&mask, x, y));
            if (y > HORIZON - 3) continue;
            opacity += picture_sample(&color, x, y, 3) / 255.0;
            count++;
        }
    /* Through both its near and its far side. */
    assert_between(1 - opacity / count, 0.5, 0.9);
    image_free(&mask);
    image_free(&color);
}

/* Half way to its apex in time, it has three quarters of its height. The sheet ends at about 0.68 of that,
 * and fingers go on. */
TEST(the_crowns_height_goes_as_the_fourth_root_of_the_froude_number)
{
    static const Drop DROPS[] = {{0.5, 3}, {0.5, 48}, {0.125, 48}};
    for (size_t i = 0; i < COUNT_OF(DROPS); i++) {
        double height = crown_height(DROPS[i]);
        assert_within_percent(standing_height(DROPS[i], rise_time(DROPS[i], height) / 2),
                              0.75 * 0.68 * height, 15);
    }
}

/* Two heights on its way up give the time at which it left: z = v t - g t^2 / 2. */
TEST(the_jet_leaves_when_the_cavity_closes_whatever_the_speed)
{
    static const Drop DROPS[] = {{0.5, 6}, {0.5, 12}, {0.125, 12}};
    for (size_t i = 0; i < COUNT_OF(DROPS); i++) {
        Drop drop = DROPS[i];
        double rise = rise_time(drop, jet_height(drop)), early = pinch_time(drop) + 0.45 * rise,
               late = pinch_time(drop) + rise;
        double low = tip_height(scene_of(drop, NULL), early) * drop.width,
               high = tip_height(scene_of(drop, NULL), late) * drop.width;
        assert_within_percent(high, jet_height(drop) * drop.width, 8);
        double speed = (high - low) / (late - early) + GRAVITY * (late - early) / 2;
        double left = early - (sqrt(speed * speed + 2 * GRAVITY * low) - speed) / GRAVITY;
        assert_within_percent(left, pinch_time(drop), 15);
    }
}

static double jets_apex(Drop drop) { return pinch_time(drop) + rise_time(drop, jet_height(drop)); }

/* The fraction that is water, near the axis and between these heights in widths. */
static double filled_between(const Image *mask, double low, double high)
{
    double filled = 0;
    int count = 0;
    for (int y = HORIZON - (int)(high * PIXELS_PER_WIDTH); y < HORIZON - low * PIXELS_PER_WIDTH; y++)
        for (int x = WIDTH / 2 - 4; x < WIDTH / 2 + 4; x++, count++)
            filled += picture_sample(mask, x, y, 0) / 255.0;
    return filled / count;
}

TEST(the_jet_is_one_column_below_and_frays_above)
{
    Drop drop = {0.5, 12};
    Image mask = picture(drop, jets_apex(drop), PASS_MASK);
    assert_between(filled_between(&mask, 0.3, 1), 0.98, 1);
    assert_between(filled_between(&mask, 2.4, 3), 0.3, 0.85);
    image_free(&mask);
}

static double tip_over_ball(double density)
{
    Drop drop = {0.5, 12};
    Scene *scene = SCENE(SEA_LEVEL,
                         "camera={\"view\": \"perspective\", \"position\": [0, 20, 0.03], \"target\": [0, 0, "
                         "0.78], \"fov\": 5.7}",
                         FORMAT("bodies=[{\"size\": 0.5, \"mass\": 1, \"position\": [0, 0, 0.3], "
                                "\"velocity\": [0, 0, -7.6], \"density\": %f}]",
                                density));
    return tip_height(scene, jets_apex(drop));
}

TEST(a_ball_too_light_to_go_under_leaves_no_jet)
{
    assert_between(tip_over_ball(2), 2.5, 3.5);
    assert_between(tip_over_ball(0.4), 0, 1.2);
}

/* The camera is 20 m from the axis, and nothing is behind the jet. */
TEST(the_jet_has_a_depth_and_stays_sharp_in_focus)
{
    Drop drop = {0.5, 12};
    double time = jets_apex(drop);
    Image depth = pass_of(scene_of(drop, "export.z_depth_range=[0,25.5]"), time, PASS_Z_DEPTH);
    assert_near(picture_sample(&depth, WIDTH / 2, HORIZON - 32, 0) * 25.5 / 65535, 19.9, 0.1);
    Image sharp = pass_of(scene_of(drop, NULL), time, PASS_COLOR),
          focused = pass_of(scene_of(drop, "camera.aperture=0.2"), time, PASS_COLOR);
    double change = 0;
    for (int y = HORIZON - 48; y < HORIZON - 16; y++)
        change +=
            abs(picture_sample(&sharp, WIDTH / 2, y, GREEN) - picture_sample(&focused, WIDTH / 2, y, GREEN)) /
            32.0;
    assert_between(change, 0, 2);
    image_free(&depth);
    image_free(&sharp);
    image_free(&focused);
}

/* From straight above, on cells that resolve it. */
static double mouth_depth(double time)
{
    Scene *scene =
        SCENE(SEA_LEVEL, "water.0.rect=[-1,-1,2,2]", "export.z_depth_range=[0,8]",
              SET(splashes, [ {"x" : 0, "y" : 0, "width" : 0.5, "speed" : 6, "mass" : 1} ]),
              SET(camera,
                  {"view" : "perspective", "position" : [ 0, 0.01, 5 ], "target" : [ 0, 0, 0 ], "fov" : 20}));
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Snapshot *snapshot = playback_at(playback, time, &diagnostics);
    double depths[2];
    for (int i = 0; i < 2; i++, snapshot->impact_count = 0) {
        Image image = picture_of_snapshot(scene, snapshot, PASS_Z_DEPTH, 17, 17, NULL);
        depths[i] = picture_sample(&image, 8, 8, 0) * 8.0 / 65535;
        image_free(&image);
    }
    snapshot_free(snapshot);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
    return depths[0] - depths[1];
}

TEST(the_surface_is_open_until_the_cavity_closes)
{
    assert_within_percent(mouth_depth(0.25), 0.7 * 0.5, 10);
    assert_near(mouth_depth(1.8), 0, 0.001);
}

#define UNDER_WATER                                                                                          \
    SET(camera,                                                                                              \
        {"view" : "perspective", "position" : [ 0, 2.5, -0.6 ], "target" : [ 0, 0, -0.6 ], "fov" : 25})

static double light_under_water(double time)
{
    Image image = picture_at(scene_of((Drop){0.5, 8}, UNDER_WATER), time);
    double mean = picture_total(&image, GREEN) / (WIDTH * HEIGHT);
    image_free(&image);
    return mean;
}

TEST(air_brightens_the_water_beneath_until_it_has_risen)
{
    double still = light_under_water(0);
    assert_between(light_under_water(0.25), 1.1 * still, 1); /* the cavity */
    assert_between(light_under_water(0.7), 1.1 * still, 1);  /* bubbles */
    assert_within_percent(light_under_water(3), still, 2);
}

static double newest_age(const Scene *scene, double time)
{
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Snapshot *snapshot = playback_at(playback, time, &diagnostics);
    assert_true(snapshot->impact_count > 0);
    double age = snapshot->impacts[snapshot->impact_count - 1].age / scene->tick_rate;
    uint64_t hash = snapshot_hash(snapshot);
    snapshot->impact_count = 0;
    assert_true(snapshot_hash(snapshot) == hash);
    snapshot_free(snapshot);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    return age;
}

TEST(an_impact_ages_between_ticks_and_across_a_loops_seam)
{
    Scene *scene = scene_of((Drop){0.5, 8}, NULL);
    assert_near(newest_age(scene, 0.01), 0.01, 1e-9);
    assert_near(newest_age(scene, 0.345), 0.345, 1e-9);
    scene_free(scene);
    scene = SCENE(SEA_LEVEL, "camera.view=perspective", "loop=true", "duration=1",
                  SET(splashes, [ {"x" : 0, "y" : 0, "speed" : 5, "time" : 0.8} ]));
    assert_near(newest_age(scene, 0.99), 0.19, 1e-9);
    assert_near(newest_age(scene, 0), 0.2, 1e-9);
    scene_free(scene);
}

TEST(a_splash_has_the_same_bits_everywhere)
{
    Scene *scene =
        scene_of((Drop){1, 6},
                 SET(camera, {"view" : "perspective", "position" : [ 0, 4, 1.5 ], "target" : [ 0, 0, 0.2 ]}));
    assert_same_everywhere(scene, 0.61, PASS_COLOR, 67, 70);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_crown_is_a_clear_sheet_joined_to_the_surface),
        cmocka_unit_test(the_crowns_height_goes_as_the_fourth_root_of_the_froude_number),
        cmocka_unit_test(the_jet_leaves_when_the_cavity_closes_whatever_the_speed),
        cmocka_unit_test(the_jet_is_one_column_below_and_frays_above),
        cmocka_unit_test(a_ball_too_light_to_go_under_leaves_no_jet),
        cmocka_unit_test(the_jet_has_a_depth_and_stays_sharp_in_focus),
        cmocka_unit_test(the_surface_is_open_until_the_cavity_closes),
        cmocka_unit_test(air_brightens_the_water_beneath_until_it_has_risen),
        cmocka_unit_test(an_impact_ages_between_ticks_and_across_a_loops_seam),
        cmocka_unit_test(a_splash_has_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
