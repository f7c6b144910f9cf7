/* A shadow's edge follows the sunbeam that grazes what casts it: straight through the air, then refracted. */
#include "render/light/photometry.h"

static const double SUN_ZENITH = 45, DEPTH = 2;

/* How far a sunbeam moves sideways on its way from `z` to the floor. */
static double shadow_offset(double z)
{
    return fmax(z, 0) * tan_degrees(SUN_ZENITH) +
           (DEPTH + fmin(z, 0)) * tan_degrees(refracted_angle(SUN_ZENITH, WATER_IOR));
}

typedef struct {
    double x, y, area; /* metres */
} Shadow;

/* The part of the picture that is nearer its darkest than the light of its corner. */
static Shadow find_shadow(const Photo *photo)
{
    float darkest = INFINITY;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            darkest = fminf(darkest, photo->light[GREEN][row][column]);
    assert_between(darkest / photo->light[GREEN][0][0], 0, 0.5);
    Point sum = {0};
    int count = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            if (photo->light[GREEN][row][column] >= (photo->light[GREEN][0][0] + darkest) / 2) continue;
            sum = (Point){sum.x + column + 0.5, sum.y + row + 0.5};
            count++;
        }
    assert_true(count > 0);
    return (Shadow){overhead_metres(sum.x / count), overhead_metres(sum.y / count), count * PIXEL * PIXEL};
}

/* The body is white, so as not to be taken for its shadow. It stands 1.2 m from the middle toward the sun. */
static Shadow assert_shadow_follows_the_sunbeam(const char *camera, const char *body, double z,
                                                double azimuth)
{
    double x = cos_degrees(azimuth), y = sin_degrees(azimuth);
    Photo photo =
        PHOTO(camera, FLOOR_AS_LIGHT_METER, ONE_SUN(SUN_ZENITH, azimuth, BRIGHT),
              FORMAT("water.0.bed=%f", -DEPTH), body, "bodies.0.color=#ffffff", "bodies.0.finish=flat",
              FORMAT("bodies.0.position=[%f, %f, %f]", 1.2 * x, 1.2 * y, z));
    Shadow shadow = find_shadow(&photo);
    assert_near(shadow.x, (1.2 - shadow_offset(z)) * x, PIXEL);
    assert_near(shadow.y, (1.2 - shadow_offset(z)) * y, PIXEL);
    return shadow;
}

OVERHEAD_TEST(a_ball_in_the_air_shades_the_floor)
{
    assert_shadow_follows_the_sunbeam(OVERHEAD_CAMERA, SET(bodies, [ {"size" : 0.6} ]), 1, 30);
}

OVERHEAD_TEST(a_sunken_ball_shades_the_floor)
{
    assert_shadow_follows_the_sunbeam(OVERHEAD_CAMERA, SET(bodies, [ {"size" : 0.6} ]), -0.5, 240);
}

/* Sunbeams are parallel, and stay so through level water. */
OVERHEAD_TEST(a_level_plate_casts_a_shadow_of_its_own_area)
{
    const char *plate = SET(bodies, [ {"shape" : "box", "size" : [ 1, 1.5, 0.01 ]} ]);
    assert_within_percent(assert_shadow_follows_the_sunbeam(OVERHEAD_CAMERA, plate, 0.5, 180).area, 1.5, 5);
}

/* The top view draws walls only under the sky, and when it shows more than the water. */
OVERHEAD_TEST(the_wall_toward_the_sun_shades_the_floor)
{
    const double freeboard = 0.4, wall = -1.75;
    Photo photo = PHOTO(OVERHEAD_CAMERA, FLOOR_AS_LIGHT_METER, ONE_SUN(SUN_ZENITH, 180, BRIGHT),
                        "background=sky", "water.0.edges=wall", "water.0.rect=[-1.75, -1.75, 3.5, 3.5]",
                        FORMAT("water.0.bed=%f", -DEPTH), FORMAT("water.0.freeboard=%f", freeboard));
    double shaded = overhead_light(&photo, GREEN, -1.5, 0), lit = overhead_light(&photo, GREEN, 1.5, 0);
    assert_between(shaded / lit, 0, 0.5);
    int edge = overhead_pixel(-1.5);
    while (photo.light[GREEN][SIDE / 2][edge] < (shaded + lit) / 2)
        edge++;
    assert_near(overhead_metres(edge), wall + shadow_offset(freeboard), PIXEL);
}

/* A pool out of sight, in a deck at z = 0.25. */
#define DECK_ALONE                                                                                           \
    "background=sky", "water.0.edges=wall", "water.0.rect=[2.5, -1, 2, 2]", "water.0.cells=8",               \
        "water.0.freeboard=0.25"

/* A ball's shadow is an ellipse, 1 / cos times as long as it is wide. */
OVERHEAD_TEST(a_ball_shades_the_deck)
{
    Photo bare = PHOTO(OVERHEAD_CAMERA, DECK_ALONE, ONE_SUN(SUN_ZENITH, 0, 1));
    Photo photo = PHOTO(
        OVERHEAD_CAMERA, DECK_ALONE, ONE_SUN(SUN_ZENITH, 0, 1),
        SET(bodies,
            [ {"size" : 0.8, "position" : [ 1.2, 0.5, 1.75 ], "color" : "#ffffff", "finish" : "flat"} ]));
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            photo.light[GREEN][row][column] /= bare.light[GREEN][row][column];
    Shadow shadow = find_shadow(&photo);
    assert_near(shadow.x, 1.2 - 1.5 * tan_degrees(SUN_ZENITH), PIXEL);
    assert_near(shadow.y, 0.5, PIXEL);
    assert_within_percent(shadow.area, PI * 0.4 * 0.4 / cos_degrees(SUN_ZENITH), 6);
}

OVERHEAD_TEST(a_ball_shades_another_body)
{
    Photo photo =
        PHOTO(OVERHEAD_CAMERA, ONE_SUN(SUN_ZENITH, 0, BRIGHT), SET(bodies, [
                  {"size" : 0.6, "position" : [ 1.2, 0, 2 ], "color" : "#ffffff", "finish" : "flat"}, {
                      "shape" : "box",
                      "size" : [ 6, 6, 0.2 ],
                      "position" : [ 0, 0, 0.4 ],
                      "color" : "#101010",
                      "finish" : "smooth"
                  }
              ]));
    Shadow shadow = find_shadow(&photo);
    assert_near(shadow.x, 1.2 - 1.5 * tan_degrees(SUN_ZENITH), PIXEL);
    assert_near(shadow.y, 0, PIXEL);
}

/* Across a smooth step of width w from 0 to 1, v (1 - v) sums to 9 w / 70. The plate's edge lies along the
 * sunbeams, and is `path` metres up them. */
static double penumbra_width(const char *camera, double path)
{
    Photo photo = PHOTO(camera, FLOOR_AS_LIGHT_METER, ONE_SUN(SUN_ZENITH, 0, BRIGHT), "water.0.bed=-0.05",
                        SET(bodies, [ {"shape" : "box", "size" : [ 1, 3, 0.01 ]} ]),
                        FORMAT("bodies.0.position=[%f, 1.5, %f]", path * sin_degrees(SUN_ZENITH) - 1,
                               path * cos_degrees(SUN_ZENITH)));
    double lit = overhead_light(&photo, GREEN, -1, -1), shaded = overhead_light(&photo, GREEN, -1, 1),
           sum = 0;
    for (int row = overhead_pixel(-1); row < overhead_pixel(1); row++) {
        double visible = (photo.light[GREEN][row][overhead_pixel(-1)] - shaded) / (lit - shaded);
        sum += visible * (1 - visible) * PIXEL;
    }
    return sum * 70 / 9;
}

OVERHEAD_TEST(a_penumbra_widens_by_five_centimetres_a_metre)
{
    double near = penumbra_width(OVERHEAD_CAMERA, 2), far = penumbra_width(OVERHEAD_CAMERA, 8);
    assert_within_percent((far - near) / (8 - 2), 0.05, 10);
    /* At the contact it is a pixel and 4 mm wide. The top view's interpolated rows add a little. */
    assert_near(near - 2 * 0.05, PIXEL + 0.004, PIXEL / 2);
}

/* The shadow ends where the sunbeam that grazes the hill lands. */
OVERHEAD_TEST(a_hill_shades_the_floor)
{
    Scene *scene = SCENE(DARK_WATER, OVERHEAD_CAMERA, FLOOR_AS_LIGHT_METER, ONE_SUN(SUN_ZENITH, 0, BRIGHT),
                         "water.0.freeboard=1.1", "water.0.bed=" JSON({
                             "shape" : "hump",
                             "from" : -2,
                             "to" : 1,
                             "center" : [ 1.5, 0 ],
                             "radius" : [ 0.6, 3 ],
                             "roughness" : 0
                         }));
    const Water *water = scene->water.items;
    double tip = INFINITY;
    for (int column = 0; column < water->columns; column++) {
        double z = water->bed.values[water->rows / 2 * water->columns + column];
        if (z > 0) tip = fmin(tip, water->rect.x + (column + 0.5) * water->cell_size - shadow_offset(z));
    }
    assert_between(tip, -1.5, -0.5);
    Photo photo = photo_of(scene);
    double lit = overhead_light(&photo, GREEN, -1.9, 0), shaded = overhead_light(&photo, GREEN, 0, 0);
    assert_between(shaded / lit, 0, 0.2);
    int edge = 0;
    while (photo.light[GREEN][SIDE / 2][edge] > (shaded + lit) / 2)
        edge++;
    assert_near(overhead_metres(edge), tip, 2 * PIXEL); /* a cell */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_views(a_ball_in_the_air_shades_the_floor),
        in_both_views(a_sunken_ball_shades_the_floor),
        in_both_views(a_level_plate_casts_a_shadow_of_its_own_area),
        in_both_views(the_wall_toward_the_sun_shades_the_floor),
        in_both_views(a_ball_shades_the_deck),
        in_both_views(a_ball_shades_another_body),
        in_both_views(a_penumbra_widens_by_five_centimetres_a_metre),
        in_both_views(a_hill_shades_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
