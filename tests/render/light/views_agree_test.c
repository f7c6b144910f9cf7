/* The top view and a perspective camera far overhead share their optics, so they see the same water. */
#include "render/light/photometry.h"

#define TINTED_POOL                                                                                          \
    "water.0.bed=-2", "water.0.floor.color=#c0b090",                                                         \
        "water.0.material=" JSON({"top_color" : "#80d0e0", "bottom_color" : "#104070", "clarity" : 4})

/* The root mean square of the difference, over that of the first. */
static double relative_difference(const Photo *a, const Photo *b, int channel)
{
    double differences = 0, squares = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            differences += pow(a->light[channel][row][column] - b->light[channel][row][column], 2);
            squares += pow(a->light[channel][row][column], 2);
        }
    return sqrt(differences / squares);
}

/* Each view has its own sky, of which level water reflects 2%, so there is no gloss. */
static Photo pool_from(const char *camera, double hump, double sun_zenith)
{
    return PHOTO(camera, TINTED_POOL, "water.0.material.gloss=0", ONE_SUN(sun_zenith, 30, 1),
                 FORMAT("water.0.initial.height={\"shape\": \"hump\", \"to\": %f, \"radius\": 0.8}", hump));
}

TEST(level_water_has_the_same_colour)
{
    Photo top = pool_from(TOP_CAMERA, 0, 50), far = pool_from(TELEPHOTO_CAMERA, 0, 50);
    for (int channel = 0; channel < CHANNELS; channel++)
        assert_between(relative_difference(&top, &far, channel), 0, 0.04);
}

/* Under any other sun, the top view also shades slopes for the look. */
TEST(a_wave_refracts_and_focuses_alike)
{
    Photo top = pool_from(TOP_CAMERA, 0.3, 0), far = pool_from(TELEPHOTO_CAMERA, 0.3, 0),
          level = pool_from(TOP_CAMERA, 0, 0);
    assert_between(relative_difference(&top, &level, GREEN), 0.1, 1);
    for (int channel = 0; channel < CHANNELS; channel++)
        assert_between(relative_difference(&top, &far, channel), 0, 0.04);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_water_has_the_same_colour),
        cmocka_unit_test(a_wave_refracts_and_focuses_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
