/* Waves move the light on the floor about, as lenses do, and neither add to it nor take from it. */
#include "render/light/photometry.h"

/* Shallower floors are lit as if deeper and deeper ones as if shallower. At this depth neither holds. */
static const double DEPTH = 3.5;
static const double HUMP_RADIUS = 0.6;

/* The floor under z = height · exp(-r² / HUMP_RADIUS²). The picture shows one whole repeat of the water. */
static Photo floor_lit_by(const char *camera, double height, double sun_zenith, double intensity)
{
    return PHOTO(camera, FLOOR_AS_LIGHT_METER, ONE_SUN(sun_zenith, 180, intensity),
                 "water.0.rect=[-2, -2, 4, 4]", FORMAT("water.0.bed=%f", -DEPTH),
                 FORMAT("water.0.initial.height={\"shape\": \"hump\", \"to\": %f, \"radius\": %f}", height,
                        HUMP_RADIUS));
}

static Photo floor_under_hump(const char *camera, double height, double sun_zenith)
{
    return floor_lit_by(camera, height, sun_zenith, BRIGHT);
}

/* A surface of curvature κ is a thin lens of power P = κ · (1 - 1 / n). At depth d it has narrowed a beam to
 * 1 - d · P of its width along both axes. */
static double gain_under_hump(double height)
{
    double curvature = 2 * height / (HUMP_RADIUS * HUMP_RADIUS);
    return pow(1 - DEPTH * curvature * (1 - 1 / WATER_IOR), -2);
}

OVERHEAD_TEST(a_crest_focuses_light_and_a_trough_spreads_it)
{
    const double heights[] = {0.05, -0.05}; /* gains of 1.74 and 0.65 */
    for (int i = 0; i < 2; i++) {
        Photo photo = floor_under_hump(OVERHEAD_CAMERA, heights[i], 0);
        double level = overhead_light(&photo, GREEN, 1.9, 1.9);
        assert_within_percent(overhead_light(&photo, GREEN, 0, 0) / level, gain_under_hump(heights[i]), 5);
    }
}

OVERHEAD_TEST(a_strong_lens_is_not_clipped)
{
    Photo photo = floor_lit_by(OVERHEAD_CAMERA, 0.12, 0, BRIGHT / 2); /* a gain of 5.8 */
    assert_within_percent(overhead_light(&photo, GREEN, 0, 0) / overhead_light(&photo, GREEN, 1.9, 1.9),
                          gain_under_hump(0.12), 10);
}

/* Level water gives 64. */
OVERHEAD_TEST(the_caustics_pass_has_the_same_gain)
{
    Scene *scene =
        SCENE(DARK_WATER, OVERHEAD_CAMERA, "water.0.rect=[-2, -2, 4, 4]", FORMAT("water.0.bed=%f", -DEPTH),
              "water.0.initial.height=" JSON({"shape" : "hump", "to" : 0.05}),
              FORMAT("water.0.initial.height.radius=%f", HUMP_RADIUS));
    Image image = picture_of(scene, 0, PASS_CAUSTICS, SIDE, SIDE, NULL);
    assert_within_percent(picture_sample(&image, SIDE / 2, SIDE / 2, 0) / 64.0, gain_under_hump(0.05), 3);
    assert_within_percent(picture_total(&image, 0) * 255 / (SIDE * SIDE), 64.0, 0.5);
    image_free(&image);
    scene_free(scene);
}

OVERHEAD_TEST(the_focus_lies_along_the_refracted_sunbeam)
{
    Photo photo = floor_under_hump(OVERHEAD_CAMERA, 0.05, 30);
    Point focus = bright_spot(&photo, GREEN, 0.85);
    assert_near(overhead_metres(focus.x), DEPTH * tan_degrees(refracted_angle(30, WATER_IOR)), PIXEL);
    assert_near(overhead_metres(focus.y), 0, PIXEL);
}

typedef struct {
    double mean, deviation;
} Statistics;

static Statistics statistics_of(const Photo *photo)
{
    double sum = 0, squares = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double light = photo->light[GREEN][row][column];
            sum += light;
            squares += light * light;
        }
    double mean = sum / (SIDE * SIDE);
    return (Statistics){mean, sqrt(fmax(squares / (SIDE * SIDE) - mean * mean, 0))};
}

/* A picture from overhead sees the floor through the same lenses that light it, and so magnifies the bright
 * parts. A slanted sun moves the light away from its lens. */
OVERHEAD_TEST(caustics_keep_the_total_light)
{
    Photo level = floor_under_hump(OVERHEAD_CAMERA, 0, 40),
          wavy = floor_under_hump(OVERHEAD_CAMERA, 0.08, 40);
    Statistics before = statistics_of(&level), after = statistics_of(&wavy);
    assert_between(after.deviation / after.mean, 0.1, 1);
    assert_within_percent(after.mean, before.mean, 1);
}

/* This lens has its focus on the floor. */
OVERHEAD_TEST(a_sharp_focus_keeps_the_total_light)
{
    Photo level = floor_lit_by(OVERHEAD_CAMERA, 0, 40, BRIGHT / 10),
          wavy = floor_lit_by(OVERHEAD_CAMERA, 0.2, 40, BRIGHT / 10);
    double mean = statistics_of(&level).mean, peak = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            peak = fmax(peak, wavy.light[GREEN][row][column]);
    assert_between(peak / mean, 20, 64);
    assert_within_percent(statistics_of(&wavy).mean, mean, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_views(a_crest_focuses_light_and_a_trough_spreads_it),
        in_both_views(a_strong_lens_is_not_clipped),
        in_both_views(a_sharp_focus_keeps_the_total_light),
        in_both_views(the_caustics_pass_has_the_same_gain),
        in_both_views(the_focus_lies_along_the_refracted_sunbeam),
        in_both_views(caustics_keep_the_total_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
