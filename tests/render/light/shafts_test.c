/* Under water, ripples gather the sunlight into shafts, which the haze shows. */
#include "render/light/photometry.h"

/* It looks level, and square to the sun, so the shafts lie in the picture's plane. */
static const Pinhole DIVER = {.z = -2.5, .tilt = 90, .fov = 30};

#define HAZE(ripples, sun_zenith)                                                                            \
    PINHOLE(DIVER), ONE_SUN(sun_zenith, 0, 1), "water.0.bed=-5",                                             \
        "water.0.material=" JSON({"top_color" : "#909090", "bottom_color" : "#909090", "clarity" : 5}),      \
        FORMAT("water.0.material.detail={\"strength\": %f, \"scale\": 2}", (double)(ripples))

static Photo haze_under(double ripples, double sun_zenith, int seed)
{
    return PHOTO(HAZE(ripples, sun_zenith), FORMAT("seed=%d", seed));
}

/* The same through the side of a tank, half a metre ahead. All behind the haze is black. */
static Photo haze_in_tank(double ripples, double sun_zenith)
{
    return PHOTO(HAZE(ripples, sun_zenith), "setting=tank", "water.0.edges=wall",
                 "water.0.rect=[-4, -8.5, 8, 8]");
}

/* Degrees from the vertical, toward +x, along which the ratio of two pictures changes least: the minor axis
 * of its structure tensor. */
static double streak_angle(const Photo *photo, const Photo *even)
{
    enum { STEP = 3 };
    double xx = 0, xy = 0, yy = 0;
    const float(*a)[SIDE] = photo->light[GREEN], (*b)[SIDE] = even->light[GREEN];
    for (int y = STEP; y < SIDE - STEP; y++)
        for (int x = STEP; x < SIDE - STEP; x++) {
            double across = a[y][x + STEP] / b[y][x + STEP] - a[y][x - STEP] / b[y][x - STEP],
                   down = a[y + STEP][x] / b[y + STEP][x] - a[y - STEP][x] / b[y - STEP][x];
            xx += across * across;
            xy += across * down;
            yy += down * down;
        }
    return atan2(2 * xy, xx - yy) / 2 * 180 / PI;
}

TEST(shafts_follow_the_refracted_sunbeam)
{
    const double zeniths[] = {20, -55};
    for (int i = 0; i < 2; i++) {
        Photo even = haze_under(0, zeniths[i], 1), shafts = haze_under(1, zeniths[i], 1);
        assert_near(streak_angle(&shafts, &even), refracted_angle(zeniths[i], WATER_IOR), 2);
    }
}

TEST(shafts_show_through_the_side_of_a_tank)
{
    const double zenith = 40;
    Photo even = haze_in_tank(0, zenith), shafts = haze_in_tank(1, zenith);
    double squares = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            squares += pow(shafts.light[GREEN][row][column] / even.light[GREEN][row][column] - 1, 2);
    assert_between(sqrt(squares) / SIDE, 0.02, 0.5);
    assert_near(streak_angle(&shafts, &even), refracted_angle(zenith, WATER_IOR), 5);
}

TEST(shafts_add_no_light_on_average)
{
    enum { SEEDS = 6, COUNT = SEEDS * SIDE * SIDE };
    Photo even = haze_under(0, 30, 1);
    double sum = 0, squares = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Photo shafts = haze_under(1, 30, seed);
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++) {
                double gain = shafts.light[GREEN][row][column] / even.light[GREEN][row][column] - 1;
                sum += gain;
                squares += gain * gain;
            }
    }
    assert_between(sqrt(squares / COUNT), 0.05, 0.5);
    assert_near(sum / COUNT, 0, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shafts_follow_the_refracted_sunbeam),
        cmocka_unit_test(shafts_show_through_the_side_of_a_tank),
        cmocka_unit_test(shafts_add_no_light_on_average),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
