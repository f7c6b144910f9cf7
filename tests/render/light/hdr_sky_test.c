/* The light of an HDR sky: an even one of radiance L gives L, and a bright disc in it is a sun. */
#include "base/os/file.h"
#include "image/exr/exr_write.h"
#include "render/light/photometry.h"
#include "render/lighting/lighting.h"
#include "support/program.h"

#define SKY "background={\"image\": \"sky.exr\"}"
#define DISC_RADIUS 5.0

enum { WIDTH = 360, HEIGHT = 180 };

typedef struct {
    float even, disc; /* radiance; the disc's is in red, and half as much in green */
    double zenith, azimuth;
} Sky;

/* A NaN and an infinity lie on the horizon, toward +y. Returns the red irradiance of level ground, over pi.
 */
static double write_sky(Sky sky)
{
    Text file = {0};
    if (!exr_can_encode(&file)) {
        text_free(&file);
        skip();
    }
    double irradiance = 0;
    Image image = image_create((ImageShape){WIDTH, HEIGHT, 3, IMAGE_FLOAT_DEPTH});
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double cosine =
                vector_dot(direction_at(y + 0.5, x + 90.5), direction_at(sky.zenith, sky.azimuth));
            float disc = cosine > cos_degrees(DISC_RADIUS) ? sky.disc : 0;
            double solid_angle = sin_degrees(y + 0.5) * (PI / HEIGHT) * (TAU / WIDTH);
            irradiance += (sky.even + disc) * fmax(cos_degrees(y + 0.5), 0) * solid_angle / PI;
            memcpy(image_float_row(&image, y) + 3 * x,
                   (float[]){sky.even + disc, sky.even + disc / 2, sky.even}, 12);
        }
    memcpy(image_float_row(&image, HEIGHT / 2 - 1), (float[]){NAN, -1, sky.disc ? 0 : INFINITY}, 12);
    assert_true(exr_encode(&image, false, &file));
    assert_int_equal(file_write("sky.exr", file.bytes, file.length), 0);
    text_free(&file);
    image_free(&image);
    return irradiance;
}

/* Its list of lights has only a count. */
static Lighting lighting_of(Scene *scene)
{
    Lighting lighting = lighting_create(scene, 0, &scene->arena);
    scene_free(scene);
    return lighting;
}

#define LIGHTING(...)                                                                                        \
    lighting_of(SCENE(JSON({"water" : [ {"model" : "grid", "cells" : 8} ]}), SKY, __VA_ARGS__))

TEST(an_even_sky_gives_its_radiance_and_has_no_sun)
{
    write_sky((Sky){.even = 0.25f});
    Lighting lighting = LIGHTING("background.intensity=3");
    assert_int_equal(lighting.lights.count, 0);
    assert_within_percent(lighting.ambient.green, 0.75, 0.01);
    Photo photo = PHOTO(PINHOLE(((Pinhole){.z = 1, .tilt = 130, .fov = 40})), SKY);
    assert_within_percent(photo.light[GREEN][20][50], 0.25, 2);
}

/* Fresnel's 2% of a sky far above white. */
TEST(water_mirrors_a_sky_unclamped)
{
    write_sky((Sky){.even = 20});
    Photo photo = PHOTO(PINHOLE(((Pinhole){.z = 2, .tilt = 20, .fov = 10})), SKY);
    assert_within_percent(photo.light[GREEN][64][64], 20 * 0.0204, 10);
}

/* A disc of radiance L and radius r gives E = pi L sin^2 r. */
TEST(a_bright_disc_is_the_sun_and_counts_once)
{
    double irradiance = write_sky((Sky){0.1f, 200, 50, -20});
    Lighting lighting = LIGHTING("background.angle=70");
    double sun = 200 * sin_degrees(DISC_RADIUS) * sin_degrees(DISC_RADIUS);
    assert_int_equal(lighting.lights.count, 1);
    assert_between(vector_dot(lighting.key.direction, direction_at(50, 50)), cos_degrees(0.2), 1.0001);
    assert_within_percent(lighting.key.color.red, sun, 3);
    assert_within_percent(lighting.key.color.green, sun / 2, 3);
    assert_within_percent(lighting.ambient.blue, 0.1, 2);
    assert_within_percent(lighting.ambient.red + lighting.key.color.red * cos_degrees(50), irradiance, 0.2);
}

TEST(a_scenes_own_sun_replaces_the_skys_and_a_lamp_does_not)
{
    write_sky((Sky){0.1f, 200, 50, -20});
    Lighting own = LIGHTING(ONE_SUN(0, 0, 1)),
             lamp = LIGHTING(SET(lights, [ {"type" : "point", "position" : [ 0, 0, 1 ]} ]));
    assert_int_equal(own.lights.count, 1);
    assert_near(own.key.direction.z, 1, 1e-6);
    assert_int_equal(lamp.lights.count, 2);
    assert_near(lamp.key.direction.z, cos_degrees(50), 0.01);
}

TEST(the_disc_shows_and_glints_where_it_stands)
{
    write_sky((Sky){0, 1, 30, -110});
    const Pinhole up = {.z = 2, .tilt = 140, .fov = 60}, down = {.z = 2, .tilt = 45, .fov = 60};
    Vector sun = direction_at(30, -70), mirrored = {sun.x, sun.y, -sun.z};
    Photo photo = PHOTO(PINHOLE(up), SKY, "background.angle=40");
    Point disc = pinhole_project(up, sun);
    assert_near(distance_between(bright_spot(&photo, RED, 0.5), disc), 0, 0.5);
    assert_within_percent(photo.light[GREEN][(int)disc.y][(int)disc.x], 0.5, 5);
    photo = PHOTO(PINHOLE(down), SKY, "background.angle=40", "background.intensity=13");
    assert_near(distance_between(bright_spot(&photo, RED, 0.5), pinhole_project(down, mirrored)), 0, 0.7);
}

/* The dome has a slope of 0.2 r, and glints where it leans halfway to the sun. */
TEST(the_disc_glints_in_the_top_view)
{
    write_sky((Sky){0, 13, 20, 30});
    Photo photo =
        PHOTO(TOP_CAMERA, SKY,
              "water.0.initial.height=" JSON({"shape" : "bowl", "from" : 0, "to" : 0.9, "radius" : 3}));
    Point glint = bright_spot(&photo, RED, 0.5);
    assert_near(overhead_metres(glint.x), tan_degrees(10) / 0.2 * cos_degrees(30), PIXEL);
    assert_near(overhead_metres(glint.y), tan_degrees(10) / 0.2 * sin_degrees(30), PIXEL);
}

TEST(it_is_drawn_the_same_everywhere)
{
    write_sky((Sky){0.3f, 200, 80, -90});
    Scene *scene = SCENE(DARK_WATER, PINHOLE(((Pinhole){.z = 1, .tilt = 90, .fov = 60})), SKY);
    assert_same_everywhere(scene, 0, PASS_COLOR, 37, 29);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(an_even_sky_gives_its_radiance_and_has_no_sun),
        FOLDER_TEST(water_mirrors_a_sky_unclamped),
        FOLDER_TEST(a_bright_disc_is_the_sun_and_counts_once),
        FOLDER_TEST(a_scenes_own_sun_replaces_the_skys_and_a_lamp_does_not),
        FOLDER_TEST(the_disc_shows_and_glints_where_it_stands),
        FOLDER_TEST(the_disc_glints_in_the_top_view),
        FOLDER_TEST(it_is_drawn_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
