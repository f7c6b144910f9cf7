/* Light through the side of a cut-away tank. The side is 1 m from the camera, which faces it. */
#include "render/light/photometry.h"

#define TANK                                                                                                 \
    "setting=tank", "water.0.edges=wall", "water.0.rect=[-4, -7, 8, 6]", "water.0.cells=16",                 \
        "water.0.bed=-2", "ground.color=#000000", "deck.color=#000000"
#define LAMP_BALL(size, x, y, z)                                                                             \
    FORMAT(                                                                                                  \
        "bodies=[{\"size\": %f, \"position\": [%f, %f, %f], \"color\": \"#ffffff\", \"finish\": \"flat\"}]", \
        size, (double)(x), (double)(y), (double)(z))

/* Red is not absorbed, so it measures all that dims the channels alike. The metre of air absorbs nothing. */
TEST(colour_decays_with_the_path_behind_the_side)
{
    const Pinhole camera = {.z = -0.5, .tilt = 90, .fov = 20};
    const double clarity = 8, light_path = 0.5 * 1.15; /* down to the ball */
    for (int path = 1; path <= 4; path *= 2) {
        Photo photo =
            PHOTO(TANK, PINHOLE(camera), "water.0.material.top_color=#ffb070",
                  FORMAT("water.0.material.clarity=%f", clarity), LAMP_BALL(0.4, 0, -(1.2 + path), -0.5));
        double red = photo.light[RED][SIDE / 2][SIDE / 2];
        assert_between(red, 0.5, 1);
        assert_near(photo.light[BLUE][SIDE / 2][SIDE / 2],
                    red * pow(srgb_to_light(0x70), (light_path + path) / clarity), 0.02);
    }
}

/* Without refraction the ball would be 4 and 14 pixels nearer the middle. */
TEST(a_ball_behind_the_side_shifts_as_snell_says)
{
    const Pinhole camera = {.z = -1, .tilt = 90, .fov = 80};
    for (int angle = 15; angle <= 35; angle += 20) {
        double x = tan_degrees(angle) + 3 * tan_degrees(refracted_angle(angle, WATER_IOR));
        Photo photo = PHOTO(TANK, PINHOLE(camera), LAMP_BALL(0.2, x, -4, -1));
        for (int row = 0; row < SIDE / 2 - 8; row++) /* its reflection in the surface */
            memset(photo.light[RED][row], 0, sizeof photo.light[RED][row]);
        Point spot = bright_spot(&photo, RED, 0.2);
        assert_near(spot.x, SIDE / 2.0 + pinhole_focal(camera) * tan_degrees(angle), 0.5);
        assert_near(spot.y, SIDE / 2.0, 0.5);
    }
}

/* A ray that rises at 20 degrees meets the surface at 75, far past the critical angle. */
TEST(the_surface_mirrors_all_of_a_ball_under_it)
{
    const Pinhole camera = {.z = -0.8, .tilt = 90, .fov = 60};
    double mirrored_z = camera.z + tan_degrees(20) + 3 * tan_degrees(refracted_angle(20, WATER_IOR));
    Photo photo = PHOTO(TANK, PINHOLE(camera), LAMP_BALL(0.3, 0, -4, -mirrored_z));
    int mirror_row = (int)(SIDE / 2.0 - pinhole_focal(camera) * tan_degrees(20));
    double direct = 0;
    for (int row = mirror_row + 15; row < SIDE; row++)
        direct = fmax(direct, photo.light[RED][row][SIDE / 2]);
    assert_between(direct, 0.9, 1.02);
    assert_within_percent(photo.light[RED][mirror_row][SIDE / 2], direct, 3);
    assert_near(photo.light[RED][mirror_row + 10][SIDE / 2], 0, 0.01);
}

/* The sun is at 45 degrees, so the shadow lies as far from the ball as that is above the ground. */
TEST(a_ball_shades_the_ground_round_it)
{
    Photo photo =
        PHOTO(TANK, TELEPHOTO_CAMERA, "ground.color=#ffffff", ONE_SUN(45, 0, 1), LAMP_BALL(0.8, 2, 1, 0.8));
    assert_between(overhead_light(&photo, RED, -1, 1) / overhead_light(&photo, RED, -1, 1.9), 0.2, 0.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_decays_with_the_path_behind_the_side),
        cmocka_unit_test(a_ball_behind_the_side_shifts_as_snell_says),
        cmocka_unit_test(the_surface_mirrors_all_of_a_ball_under_it),
        cmocka_unit_test(a_ball_shades_the_ground_round_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
