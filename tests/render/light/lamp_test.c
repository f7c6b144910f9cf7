/* A point light under water shines straight at what is round it, and makes the water glow. A body
 * that glows is such a light, in water or in air. */
#include "render/light/photometry.h"

#define LAMP(x, y, z, intensity)                                                                             \
    FORMAT("lights=[{\"type\": \"point\", \"position\": [%f, %f, %f], \"color\": \"#ffffff\", "              \
           "\"intensity\": %f}]",                                                                            \
           (double)(x), (double)(y), (double)(z), (double)(intensity))

/* On a plane that is `gap` from the lamp, `aside` from its nearest point. */
static double lamplight(double gap, double aside)
{
    double distance = hypot(gap, aside);
    return 18 / (distance * distance + 9) * (0.22 + 0.62 * gap / distance);
}

/* So deep that the surface mirrors none of the light back. */
OVERHEAD_TEST(a_lamp_lights_the_floor_by_its_falloff)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, FLOOR_AS_LIGHT_METER, LAMP(0, 0, -3, BRIGHT), "water.0.bed=-4");
    assert_within_percent(overhead_light(&photo, GREEN, 1.75, 0) / overhead_light(&photo, GREEN, 0.5, 0),
                          lamplight(1, 1.76) / lamplight(1, 0.51), 4);
}

/* Red keeps 60% over `clarity` metres, and green all. The light's path is from the lamp, and then straight
 * up. */
OVERHEAD_TEST(lamplight_is_absorbed_on_its_own_path)
{
    Photo photo =
        PHOTO(OVERHEAD_CAMERA, "water.0.material.gloss=0", "water.0.floor.color=#ffffff", LAMP(0, 0, -3, 1),
              "water.0.bed=-4", "water.0.material.top_color=#cbffff", "water.0.material.clarity=15");
    assert_within_percent(overhead_light(&photo, RED, 1.75, 0) / overhead_light(&photo, GREEN, 1.75, 0),
                          pow(0.6, (hypot(1, 1.75) + 4) / 15), 4);
}

/* Above the lamp as well as below it. The lamp is behind the camera. */
TEST(a_lamp_lights_a_wall_evenly)
{
    Pinhole camera = {-4, 90, 90};
    Photo photo = PHOTO(PINHOLE(camera), FLOOR_AS_LIGHT_METER, LAMP(0, 0.5, -4, BRIGHT), "water.0.bed=-8",
                        "water.0.edges=wall", "water.0.rect=[-4, -1, 8, 8]", "water.0.cells=16");
    double middle = photo.light[GREEN][SIDE / 2][SIDE / 2];
    for (int row = 4; row < SIDE; row += 8)
        assert_within_percent(
            photo.light[GREEN][row][SIDE / 2] / middle,
            lamplight(1.5, (row + 0.5 - SIDE / 2.0) / pinhole_focal(camera)) / lamplight(1.5, 0), 4);
}

/* Over a black floor. A ray that passes h from the lamp, 2 m from each of its ends, gathers atan(2 / h) / h.
 */
OVERHEAD_TEST(the_water_glows_round_a_lamp)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, "water.0.material.gloss=0", LAMP(0, 0, -2, 10), "water.0.bed=-4",
                        "water.0.material.clarity=100");
    double near = 16.5 * PIXEL, far = 48.5 * PIXEL;
    assert_within_percent(overhead_light(&photo, GREEN, near, 0) / overhead_light(&photo, GREEN, far, 0),
                          (atan(2 / near) / near) / (atan(2 / far) / far), 6);
}

/* The greatest light over the least, on a board that stands over the water. */
static double contrast_on_a_board(const char *detail)
{
    Pinhole camera = {0.8, 90, 40};
    Photo photo = PHOTO(PINHOLE(camera), LAMP(0, 1, -0.5, 3), detail, SET(bodies, [ {
                                                                              "shape" : "box",
                                                                              "size" : [ 3, 0.1, 1.4 ],
                                                                              "position" : [ 0, -1.5, 0.8 ],
                                                                              "color" : "#ffffff",
                                                                              "finish" : "smooth"
                                                                          } ]));
    double least = INFINITY, greatest = 0;
    for (int column = 0; column < SIDE; column++) {
        least = fmin(least, photo.light[GREEN][SIDE / 2][column]);
        greatest = fmax(greatest, photo.light[GREEN][SIDE / 2][column]);
    }
    assert_between(least, 0.1, INFINITY);
    return greatest / least;
}

TEST(ripples_throw_a_pattern_on_what_is_above)
{
    assert_between(contrast_on_a_board("water.0.material.detail.strength=0"), 1, 1.1);
    assert_between(contrast_on_a_board("water.0.material.detail.strength=1"), 1.5, INFINITY);
}

#define GLOWING_BALL(z, glow)                                                                                \
    FORMAT("bodies=[{\"size\": 1, \"position\": [0, 0, %f], \"color\": \"#ffffff\", \"glow\": %f}]",         \
           (double)(z), (double)(glow))

/* Its radiance is 0.2 + 2.4 cos^4 of its glow. */
OVERHEAD_TEST(a_glowing_ball_is_brightest_in_its_middle)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, GLOWING_BALL(1, 0.3));
    assert_within_percent(overhead_light(&photo, GREEN, 0, 0), 0.3 * 2.6, 3);
    assert_within_percent(overhead_light(&photo, GREEN, 12.5 * PIXEL, 0),
                          0.3 * (0.2 + 2.4 * pow(1 - pow(25 * PIXEL, 2), 2)), 4);
}

/* It is a lamp with a reach of its own radius, and does not hide its own light. */
OVERHEAD_TEST(a_glowing_ball_lights_the_floor)
{
    Photo photo = PHOTO(OVERHEAD_CAMERA, "water.0.material.gloss=0", "water.0.floor.color=#ffffff",
                        "camera.bloom=0", GLOWING_BALL(-3, 8), "water.0.bed=-4");
    double distance = hypot(1, 1.76);
    assert_within_percent(overhead_light(&photo, GREEN, 1.75, 0),
                          8 * 0.25 / (distance * distance + 0.25) * (0.22 + 0.62 / distance), 10);
}

/* With no other light there is no shadow under it. */
TEST(a_glowing_ball_in_the_air_lights_what_is_under_it)
{
    Photo photo = PHOTO(PINHOLE(((Pinhole){0.5, 0, 40})), "water.0.material.gloss=0",
                        "water.0.floor.color=#ffffff", GLOWING_BALL(2, 30));
    assert_within_percent(photo.light[GREEN][SIDE / 2][SIDE / 2], 0.62 * 30 * 0.25 / (9 + 0.25), 10);
}

/* The sun is behind the board, and the lamp is level with the board's middle. */
TEST(a_face_in_the_suns_shade_keeps_another_light)
{
    const char *lights =
        FORMAT("lights=[%s, {\"type\": \"point\", \"position\": [0, 0, 2]}]", SUN(45, -90, "#ffffff", 0.05));
    Photo photo =
        PHOTO(PINHOLE(((Pinhole){2, 90, 40})), lights,
              SET(bodies, [ {"shape" : "box", "size" : [ 3, 0.1, 3 ], "position" : [ 0, -1.5, 2 ]} ]));
    assert_between(photo.light[GREEN][8][SIDE / 2], 0.2, 1);
    assert_within_percent(photo.light[GREEN][8][SIDE / 2], photo.light[GREEN][SIDE - 9][SIDE / 2], 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_views(a_lamp_lights_the_floor_by_its_falloff),
        in_both_views(lamplight_is_absorbed_on_its_own_path),
        cmocka_unit_test(a_lamp_lights_a_wall_evenly),
        in_both_views(the_water_glows_round_a_lamp),
        cmocka_unit_test(ripples_throw_a_pattern_on_what_is_above),
        in_both_views(a_glowing_ball_is_brightest_in_its_middle),
        in_both_views(a_glowing_ball_lights_the_floor),
        cmocka_unit_test(a_glowing_ball_in_the_air_lights_what_is_under_it),
        cmocka_unit_test(a_face_in_the_suns_shade_keeps_another_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
