/* Foam's pattern and relief, on water whose slope and foam the test lays down. */
#include "render/light/photometry.h"
#include "sim/playback/playback.h"

/* A plane 8 m up with this slope, evenly half covered, over black. */
static Photo foam_photo(Vector slope, const char *camera, const char *sun, const char *floor)
{
    Scene *scene =
        SCENE(DARK_WATER, "water.0.model=shallow", "water.0.edges=wall", "water.0.cells=64",
              "water.0.material.gloss=0",
              SET(splashes, [ {"x" : 0, "y" : 0, "speed" : 5, "droplets" : false} ]), camera, sun, floor);
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Snapshot *snapshot = playback_at(playback, 1 / scene->tick_rate, &diagnostics);
    Surface *surface = snapshot->surfaces;
    for (int row = 0; row < 64; row++)
        for (int column = 0; column < 64; column++) {
            int cell = row * 64 + column;
            surface->height[cell] = (float)(8 + (slope.x * (column - 31.5) + slope.y * (row - 31.5)) / 8);
            surface->depth[cell] = surface->height[cell] + 1;
            surface->flow_x[cell] = surface->flow_y[cell] = 0;
            surface->foam[cell] = 0.3f;
        }
    simd_use(simd_best());
    Image image = picture_of_snapshot(scene, snapshot, PASS_COLOR, SIDE, SIDE, NULL);
    Photo photo;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            photo.light[GREEN][row][column] =
                (float)srgb_to_light(picture_sample(&image, column, row, GREEN));
    image_free(&image);
    snapshot_free(snapshot);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
    return photo;
}

#define RIVER "water.0.floor.pattern=sand"
#define POOL "water.0.floor.pattern=plain"

/* How many times longer its features are down the face than across it, seen square on. */
static double stretch_on(double steepness, double azimuth)
{
    Vector slope = {steepness * cos_degrees(azimuth), steepness * sin_degrees(azimuth), 0};
    Vector eye = vector_scale(vector_normalize((Vector){-slope.x, -slope.y, 1}), 6);
    Photo photo = foam_photo(slope,
                             FORMAT("camera={\"view\": \"perspective\", \"position\": [%f, %f, %f], "
                                    "\"target\": [0, 0, 8], \"fov\": 30}",
                                    eye.x, eye.y, eye.z + 8),
                             ONE_SUN(0, 0, 1), RIVER);
    double across = 0, down = 0;
    for (int row = 0; row < SIDE - 1; row++)
        for (int column = 0; column < SIDE - 1; column++) {
            across += fabsf(photo.light[GREEN][row][column + 1] - photo.light[GREEN][row][column]);
            down += fabsf(photo.light[GREEN][row + 1][column] - photo.light[GREEN][row][column]);
        }
    return across / down;
}

/* Laid from above, it would be 1.97 times too long on a slope of 1.7. */
TEST(foam_is_no_more_stretched_on_a_steep_face_than_on_the_flat)
{
    double flat = stretch_on(0.05, 0);
    assert_within_percent(flat, 1, 10);
    assert_within_percent(stretch_on(1.7, 0), flat, 10);
    assert_within_percent(stretch_on(1.7, 270), flat, 10);
    assert_within_percent(stretch_on(0.7, 180), flat, 15);
}

static Photo from_above(const char *sun, const char *floor)
{
    return foam_photo((Vector){0}, TOP_CAMERA, sun, floor);
}

/* Between the light that a sun adds over the opposite one, and the rise of the foam along (dx, dy). */
static double correlation(const Photo *lit, const Photo *opposite, const Photo *thickness, int dx, int dy)
{
    double both = 0, lights = 0, rises = 0;
    for (int row = 16; row < SIDE - 16; row++)
        for (int column = 16; column < SIDE - 16; column++) {
            double light = lit->light[GREEN][row][column] - opposite->light[GREEN][row][column];
            double rise = thickness->light[GREEN][row + dy][column + dx] -
                          thickness->light[GREEN][row - dy][column - dx];
            both += light * rise;
            lights += light * light;
            rises += rise * rise;
        }
    return both / sqrt(lights * rises);
}

TEST(the_side_of_a_heap_that_faces_the_light_is_brighter)
{
    Photo thickness = from_above(ONE_SUN(0, 0, 1), RIVER);
    for (int dy = 0; dy <= 1; dy++) {
        Photo lit = from_above(ONE_SUN(50, 90 * dy, 1), RIVER),
              opposite = from_above(ONE_SUN(50, 90 * dy + 180, 1), RIVER);
        assert_between(correlation(&lit, &opposite, &thickness, 1 - dy, dy), -1, -0.4);
        assert_between(correlation(&lit, &opposite, &thickness, dy, 1 - dy), -0.15, 0.15);
    }
}

TEST(a_pools_foam_is_thinner_than_a_rivers)
{
    Photo pool = from_above(ONE_SUN(0, 0, 1), POOL), river = from_above(ONE_SUN(0, 0, 1), RIVER);
    double thin = 0, dense = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            thin += pool.light[GREEN][row][column];
            dense += river.light[GREEN][row][column];
        }
    assert_between(thin / dense, 0.5, 0.9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foam_is_no_more_stretched_on_a_steep_face_than_on_the_flat),
        cmocka_unit_test(the_side_of_a_heap_that_faces_the_light_is_brighter),
        cmocka_unit_test(a_pools_foam_is_thinner_than_a_rivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
