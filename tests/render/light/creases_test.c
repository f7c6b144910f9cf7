/* Corners and contacts hide part of the sky, and a meniscus marks the waterline. */
#include "render/light/photometry.h"

/* A sun on the horizon gives level ground nothing, and leaves the sky bright. */
#define SKYLIGHT_ALONE ONE_SUN(90, 0, 1), "water.0.material.gloss=0", "water.0.floor.color=#ffffff"
#define POOL                                                                                                 \
    "background=sky", "water.0.edges=wall", "water.0.rect=[-1.75, -1.75, 3.5, 3.5]", "water.0.cells=16"

static double beside_a_wall(double distance) { return 1 - 0.45 * pow(0.3 / (0.3 + distance), 2); }

OVERHEAD_TEST(a_pool_is_darker_by_a_wall_and_darkest_in_a_corner)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, SKYLIGHT_ALONE, POOL);
    double at = overhead_metres(overhead_pixel(-1.6) + 0.5), open = overhead_light(&photo, GREEN, 0, 0);
    double expected = beside_a_wall(at + 1.75) / beside_a_wall(1.75);
    assert_within_percent(overhead_light(&photo, GREEN, at, 0) / open, expected, 4);
    assert_within_percent(overhead_light(&photo, GREEN, at, at) / open, expected * expected, 4);
}

/* A ball of radius r at distance d hides cos * (r / d)^2 of the sky, less what is left at its reach. */
OVERHEAD_TEST(a_ball_on_the_floor_darkens_it)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, SKYLIGHT_ALONE, "water.0.bed=-2",
                        SET(bodies, [ {"size" : 1, "position" : [ 0, 0, -1.5 ]} ]));
    double at = overhead_metres(overhead_pixel(0.56) + 0.5), ratio = 0.5 / hypot(at, 0.5),
           faintest = 1 / (3.5 * 3.5);
    assert_within_percent(overhead_light(&photo, GREEN, 0, at) / overhead_light(&photo, GREEN, 1.9, 1.9),
                          1 - ratio * (ratio * ratio - faintest) / (1 - faintest), 4);
}

OVERHEAD_TEST(the_foot_of_a_hill_is_darker_than_the_plain)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, SKYLIGHT_ALONE, "water.0.bed=" JSON({
                            "shape" : "hump",
                            "from" : -3,
                            "to" : -1,
                            "center" : [ 0, 0 ],
                            "radius" : [ 0.4, 0.4 ],
                            "roughness" : 0
                        }));
    double darkest = INFINITY;
    for (int row = SIDE / 2; row < SIDE; row++)
        darkest = fmin(darkest, photo.light[GREEN][row][SIDE / 2]);
    assert_between(darkest / overhead_light(&photo, GREEN, 0, 1.9), 0.5, 0.85);
}

/* `face` stands at y = -1, and the camera sees it 2.7 mm to a pixel. */
static void assert_meniscus_marks(const char *face, double level)
{
    Pinhole camera = {level + 0.1, 85, 20};
    Photo photo = PHOTO(PINHOLE(camera), ONE_SUN(60, 30, 1), "water.0.material.gloss=0",
                        "water.0.floor.color=#808080", "water.0.edges=wall", "water.0.rect=[-2, -2, 4, 4]",
                        "water.0.cells=16", "water.0.freeboard=0.5", FORMAT("water.0.level=%f", level), face);
    int waterline = (int)pinhole_project(camera, (Vector){0, -1, -0.1}).y, brightest = 0, darkest = 0;
    for (int row = 0; row <= waterline + 1; row++) {
        if (photo.light[GREEN][row][SIDE / 2] > photo.light[GREEN][brightest][SIDE / 2]) brightest = row;
        if (photo.light[GREEN][row][SIDE / 2] < photo.light[GREEN][darkest][SIDE / 2]) darkest = row;
    }
    /* Water climbs 4 mm, and the dark line lies as far again above that. */
    assert_near(waterline - brightest, 4 / 2.7, 1);
    assert_near(waterline - darkest, 8 / 2.7, 1);
    double wet = photo.light[GREEN][waterline - 12][SIDE / 2],
           dry = photo.light[GREEN][waterline - 30][SIDE / 2];
    assert_within_percent(wet / dry, 0.78, 5);
}

TEST(a_meniscus_marks_a_wall)
{
    assert_meniscus_marks("water.0.rect=[-2, -1, 4, 4]", 0);
    assert_meniscus_marks("water.0.rect=[-2, -1, 4, 4]", 0.3);
}

TEST(a_meniscus_marks_a_body)
{
    assert_meniscus_marks(SET(bodies, [ {
                                  "shape" : "box",
                                  "size" : [ 1, 0.5, 1 ],
                                  "position" : [ 0, -1.25, 0 ],
                                  "color" : "#808080",
                                  "finish" : "smooth"
                              } ]),
                          0);
}

/* Red over blue, in the row of a wall at y = -1 that lies `z` above the water as the camera sees it. */
static double wall_hue(const char *clarity, double z)
{
    Pinhole camera = {0.5, 63, 20};
    Photo photo =
        PHOTO(PINHOLE(camera), ONE_SUN(60, 90, 1), "water.0.material.gloss=0", "water.0.floor.color=#808080",
              "water.0.edges=wall", "water.0.rect=[-2, -1, 4, 4]", "water.0.cells=16",
              "water.0.freeboard=0.5", "water.0.material.top_color=#40c0ff", clarity);
    int row = (int)pinhole_project(camera, (Vector){0, -1, z - camera.z}).y;
    return photo.light[RED][row][SIDE / 2] / photo.light[BLUE][row][SIDE / 2];
}

TEST(a_wall_takes_the_liquids_colour_at_the_waterline)
{
    const char *tinted = "water.0.material.clarity=4", *clear = "water.0.material.clarity=1e8";
    assert_between(wall_hue(tinted, -0.015) / wall_hue(tinted, 0.1), 0.2, 0.6);
    assert_within_percent(wall_hue(clear, -0.015), wall_hue(clear, 0.1), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_views(a_pool_is_darker_by_a_wall_and_darkest_in_a_corner),
        in_both_views(a_ball_on_the_floor_darkens_it),
        in_both_views(the_foot_of_a_hill_is_darker_than_the_plain),
        cmocka_unit_test(a_meniscus_marks_a_wall),
        cmocka_unit_test(a_meniscus_marks_a_body),
        cmocka_unit_test(a_wall_takes_the_liquids_colour_at_the_waterline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
