/* The law of reflection: a light glints where the normal lies halfway between it and the eye. The lights are
 * dim, so that a glint's peak is not clipped. */
#include "render/light/photometry.h"

static const Pinhole ABOVE = {.z = 2, .tilt = 45, .fov = 60};

static Vector mirrored(Vector vector) { return (Vector){vector.x, vector.y, -vector.z}; }

TEST(each_sun_glints_as_far_below_the_horizon_as_it_stands_above)
{
    Photo photo = PHOTO(PINHOLE(ABOVE), FORMAT("lights=[%s, %s]", SUN(30, -70, "#ff0000", 0.003),
                                               SUN(55, -105, "#00ff00", 0.003)));
    Point red = pinhole_project(ABOVE, mirrored(direction_at(30, -70))),
          green = pinhole_project(ABOVE, mirrored(direction_at(55, -105)));
    assert_near(distance_between(bright_spot(&photo, RED, 0.5), red), 0, 0.5);
    assert_near(distance_between(bright_spot(&photo, GREEN, 0.5), green), 0, 0.5);
}

TEST(a_point_light_glints_at_its_mirror_image)
{
    Photo photo = PHOTO(PINHOLE(ABOVE),
                        SET(lights, [ {"type" : "point", "position" : [ 1, -4, 1.5 ], "intensity" : 0.1} ]));
    Vector to_image = vector_subtract(mirrored((Vector){1, -4, 1.5}), (Vector){0, 0, ABOVE.z});
    assert_near(distance_between(bright_spot(&photo, RED, 0.5), pinhole_project(ABOVE, to_image)), 0, 0.5);
}

TEST(a_body_is_mirrored_as_far_below_the_surface_as_it_stands_above)
{
    const Pinhole camera = {.z = 1, .tilt = 72, .fov = 20};
    Photo photo = PHOTO(
        PINHOLE(camera),
        SET(bodies, [ {"position" : [ 0.4, -7, 1 ], "size" : 0.2, "color" : "#ff0000", "finish" : "flat"} ]));
    Vector to_image = vector_subtract(mirrored((Vector){0.4, -7, 1}), (Vector){0, 0, camera.z});
    assert_near(distance_between(bright_spot(&photo, RED, 0.2), pinhole_project(camera, to_image)), 0, 0.5);
}

/* The dome z = 0.9 · (1 - r² / 9) has a slope of 0.2 · r. Seen from overhead, a sun θ from the zenith glints
 * where the surface leans θ / 2 toward it. */
OVERHEAD_TEST(a_dome_glints_where_it_leans_halfway_to_the_sun)
{
    Photo photo =
        PHOTO(OVERHEAD_CAMERA,
              "water.0.initial.height=" JSON({"shape" : "bowl", "from" : 0, "to" : 0.9, "radius" : 3}),
              FORMAT("lights=[%s, %s]", SUN(20, 30, "#ff0000", 0.003), SUN(32, 250, "#00ff00", 0.003)));
    const double zeniths[] = {[RED] = 20, [GREEN] = 32}, azimuths[] = {[RED] = 30, [GREEN] = 250};
    for (int channel = RED; channel <= GREEN; channel++) {
        Point glint = bright_spot(&photo, channel, 0.5);
        double r = tan_degrees(zeniths[channel] / 2) / 0.2;
        assert_near(overhead_metres(glint.x), r * cos_degrees(azimuths[channel]), PIXEL);
        assert_near(overhead_metres(glint.y), r * sin_degrees(azimuths[channel]), PIXEL);
    }
}

static const double SUN_RADIUS = 0.00465; /* radians */
static const double WATER_F0 = 0.02;

/* A disc's mean squared radius is half its radius squared. A light's intensity is its irradiance over π. */
TEST(still_water_mirrors_the_sun_at_its_own_size_and_power)
{
    const Pinhole camera = {.z = 2, .tilt = 20, .fov = 1.5};
    const double intensity = 4e-4, pixel = 1 / pinhole_focal(camera);
    Photo photo = PHOTO(PINHOLE(camera), ONE_SUN(20, -90, intensity));
    double total = 0, squares = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double light = photo.light[GREEN][row][column];
            total += light;
            squares += light * (pow(row + 0.5 - SIDE / 2.0, 2) + pow(column + 0.5 - SIDE / 2.0, 2));
        }
    assert_within_percent(sqrt(2 * squares / total) * pixel, SUN_RADIUS, 5);
    assert_within_percent(total * pixel * pixel, PI * intensity * WATER_F0, 5);
}

/* The dome is a convex mirror, which spreads the light from each square metre over 4 · 0.2² steradians. Its
 * image of the sun is smaller than a pixel. */
OVERHEAD_TEST(a_small_glint_keeps_its_power_as_it_crosses_a_pixel)
{
    const double intensity = 0.003;
    for (int step = 0; step < 4; step++) {
        double r = 0.5 + step * PIXEL / 4;
        Photo photo =
            PHOTO(OVERHEAD_CAMERA, ONE_SUN(2 * atan_degrees(0.2 * r), 0, intensity),
                  "water.0.initial.height=" JSON({"shape" : "bowl", "from" : 0, "to" : 0.9, "radius" : 3}));
        double total = 0, sky = overhead_light(&photo, GREEN, r, 5 * PIXEL);
        for (int y = -2; y <= 2; y++)
            for (int x = -2; x <= 2; x++)
                total += overhead_light(&photo, GREEN, r + x * PIXEL, y * PIXEL) - sky;
        assert_within_percent(total * PIXEL * PIXEL, PI * intensity * WATER_F0 / (4 * 0.2 * 0.2), 12);
    }
}

/* Of a black ball at height z, under a sun straight above. */
static double highlight_of_ball(double z)
{
    Photo photo =
        PHOTO(TOP_CAMERA, ONE_SUN(0, 0, 0.2), "water.0.material.gloss=0", "water.0.bed=-4",
              FORMAT("bodies=[{\"size\": 3, \"color\": \"#000000\", \"path\": [[0, 0, 0, %f]]}]", z));
    return overhead_light(&photo, GREEN, 0, 0);
}

/* A varnish reflects ((n - m) / (n + m))^2 in a medium of index m. */
TEST(a_highlight_is_faint_under_water)
{
    double in_air = pow(0.5 / 2.5, 2), in_water = pow((1.5 - WATER_IOR) / (1.5 + WATER_IOR), 2);
    assert_within_percent(highlight_of_ball(-1.6) / highlight_of_ball(1.6), in_water / in_air, 20);
}

TEST(from_below_the_sun_shows_along_its_refracted_ray)
{
    const Pinhole camera = {.z = -0.5, .tilt = 150, .fov = 50};
    Photo photo = PHOTO(PINHOLE(camera), ONE_SUN(50, -75, 0.05));
    Point expected = pinhole_project(camera, direction_at(refracted_angle(50, WATER_IOR), -75));
    assert_near(distance_between(bright_spot(&photo, RED, 0.5), expected), 0, 0.5);
}

/* The normal pass tells which way the droplet faces where its highlight is. */
TEST(a_droplet_in_the_side_view_glints_where_it_faces_halfway_to_the_light)
{
    Scene *scene = SCENE(JSON({
        "size" : [ 16, 16 ],
        "background" : "#000000",
        "gravity" : 0,
        "water" : [ {
            "model" : "springs",
            "rect" : [ 0, 100, 16, 16 ],
            "material" : {"top_color" : "#000000", "bottom_color" : "#000000"}
        } ],
        "emitters" : [ {"position" : [ 8, 8 ], "burst" : 1, "radius" : 7} ],
        "lights" :
            [ {"type" : "sun", "direction" : [ 0.6, -0.48, -0.64 ], "color" : "#ff0000", "intensity" : 0.4} ]
    }));
    Image color = picture_of(scene, 0.1, PASS_COLOR, SIDE, SIDE, NULL),
          normals = picture_of(scene, 0.1, PASS_NORMAL, SIDE, SIDE, NULL);
    int peak = 0;
    Vector normal = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int red = picture_sample(&color, x, y, RED) - picture_sample(&color, x, y, GREEN);
            if (red <= peak) continue;
            peak = red;
            normal = (Vector){picture_sample(&normals, x, y, RED) - 127.5,
                              127.5 - picture_sample(&normals, x, y, GREEN),
                              picture_sample(&normals, x, y, BLUE) - 127.5};
        }
    image_free(&color);
    image_free(&normals);
    scene_free(scene);
    Vector halfway = vector_normalize(vector_add((Vector){-0.6, 0.48, 0.64}, (Vector){0, 0, 1}));
    assert_between(peak, 128, 255);
    assert_between(vector_dot(vector_normalize(normal), halfway), cos_degrees(2), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sun_glints_as_far_below_the_horizon_as_it_stands_above),
        cmocka_unit_test(a_point_light_glints_at_its_mirror_image),
        cmocka_unit_test(a_body_is_mirrored_as_far_below_the_surface_as_it_stands_above),
        in_both_views(a_dome_glints_where_it_leans_halfway_to_the_sun),
        cmocka_unit_test(still_water_mirrors_the_sun_at_its_own_size_and_power),
        in_both_views(a_small_glint_keeps_its_power_as_it_crosses_a_pixel),
        cmocka_unit_test(a_highlight_is_faint_under_water),
        cmocka_unit_test(from_below_the_sun_shows_along_its_refracted_ray),
        cmocka_unit_test(a_droplet_in_the_side_view_glints_where_it_faces_halfway_to_the_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
