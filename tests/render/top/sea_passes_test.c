/* The passes of an ocean tile, used as an engine would use them. */
#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "render/post/average.h"
#include "render/water/shifted.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { SIDE = 192 };

static const double TEXEL = 40.0 / SIDE;

static const char TILE[] = JSON({
    "camera" : {"view" : "top"},
    "size" : [ 192, 192 ],
    "water" : [ {
        "model" : "deep",
        "rect" : [ 0, 0, 40, 40 ],
        "cells" : 64,
        "bed" : -50,
        "edges" : "wrap",
        "choppiness" : 2,
        "wind" : {"speed" : 12, "fetch" : 10000, "direction" : 40}
    } ]
});

static Image pass_of(const Scene *scene, Pass pass) { return picture_of(scene, 1, pass, SIDE, SIDE, NULL); }

static double decoded(const Image *image, const double range[2], int x, int y, int channel)
{
    int sample = picture_sample(image, wrap_int(x, SIDE), wrap_int(y, SIDE), channel);
    return mix_double(range[0], range[1], sample / 65535.0);
}

static Vector vertex(const Scene *scene, const Image *displacement, int x, int y, double shift)
{
    const double *range = scene->export.displacement_range;
    return (Vector){(x + 0.5) * TEXEL + shift * decoded(displacement, range, x, y, 0),
                    (y + 0.5) * TEXEL + shift * decoded(displacement, range, x, y, 1),
                    decoded(displacement, range, x, y, 2)};
}

/* The mean angle in degrees between the normal pass and the mesh, across its seams too. */
static double normal_error(const Scene *scene, const Image *displacement, const Image *normals, double shift)
{
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            Vector mesh = vector_cross(vector_subtract(vertex(scene, displacement, x + 1, y, shift),
                                                       vertex(scene, displacement, x - 1, y, shift)),
                                       vector_subtract(vertex(scene, displacement, x, y + 1, shift),
                                                       vertex(scene, displacement, x, y - 1, shift)));
            Vector map = {picture_sample(normals, x, y, 0) - 127.5, 127.5 - picture_sample(normals, x, y, 1),
                          picture_sample(normals, x, y, 2) - 127.5};
            sum += acos(fmin(vector_dot(vector_normalize(mesh), vector_normalize(map)), 1));
        }
    return sum / (SIDE * SIDE) * 360 / TAU;
}

static void check_mesh(Scene *scene)
{
    Image displacement = pass_of(scene, PASS_DISPLACEMENT), normals = pass_of(scene, PASS_NORMAL);
    Image height = pass_of(scene, PASS_HEIGHT);
    double error = normal_error(scene, &displacement, &normals, 1);
    print_message("normals within %.2f degrees\n", error);
    assert_between(error, 0, 0.4);
    assert_between(normal_error(scene, &displacement, &normals, 0), 3 * error, 90);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            assert_near(decoded(&height, scene->export.height_range, x, y, 0),
                        vertex(scene, &displacement, x, y, 1).z, 1e-4);
            assert_between(picture_sample(&height, x, y, 0), 1, 65534);
            for (int channel = 0; channel < 3; channel++)
                assert_between(picture_sample(&displacement, x, y, channel), 1, 65534);
        }
    image_free(&displacement);
    image_free(&normals);
    image_free(&height);
    scene_free(scene);
}

TEST(the_normals_and_heights_are_those_of_the_displaced_mesh)
{
    check_mesh(SCENE(TILE));
    check_mesh(SCENE(TILE, "water.0.cells=192"));
}

/* The correlation of the foam pass with what foam adds to the picture, where the mesh has carried it. */
static double foam_match(const Scene *scene, const Image pictures[4], double shift)
{
    double product = 0, foams = 0, whites = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            Vector at = vertex(scene, &pictures[0], x, y, shift);
            int column = wrap_int((int)floor(at.x / TEXEL), SIDE),
                row = wrap_int((int)floor(at.y / TEXEL), SIDE);
            double foam = picture_sample(&pictures[1], x, y, 0);
            double white =
                picture_sample(&pictures[2], column, row, 0) - picture_sample(&pictures[3], column, row, 0);
            product += foam * white;
            foams += foam * foam;
            whites += white * white;
        }
    return product / sqrt(foams * whites);
}

TEST(the_picture_has_its_foam_where_the_displaced_mesh_has)
{
    /* The shift is least on the crests, so it shows best in foam that has lingered. */
    Scene *scene = SCENE(TILE, "water.0.cells=96", "water.0.foam={\"life\": 12, \"amount\": 0.3}");
    Scene *clean = SCENE(TILE, "water.0.cells=96", "water.0.foam.amount=0");
    Image pictures[] = {pass_of(scene, PASS_DISPLACEMENT), pass_of(scene, PASS_FOAM),
                        pass_of(scene, PASS_COLOR), pass_of(clean, PASS_COLOR)};
    double shifted = foam_match(scene, pictures, 1), unshifted = foam_match(scene, pictures, 0);
    print_message("foam matches by %.2f, and %.2f without the shift\n", shifted, unshifted);
    assert_between(shifted, 0.8, 1);
    assert_true(shifted > unshifted + 0.03);
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        image_free(&pictures[i]);
    scene_free(scene);
    scene_free(clean);
}

/* Gerstner's wave: the water at rest at a is at x = a − r·sin(k·a), with the height r·cos(k·a). */
TEST(a_shifted_sine_is_drawn_as_a_trochoid)
{
    enum { CELLS = 61 };
    const double radius = 0.4 * CELLS / TAU;
    float heights[CELLS + WIDE_LANES] = {0}, shifts[CELLS + WIDE_LANES] = {0}, none[CELLS + WIDE_LANES] = {0};
    for (int i = 0; i < CELLS; i++) {
        heights[i] = (float)(radius * cos(TAU * i / CELLS));
        shifts[i] = (float)(-radius * sin(TAU * i / CELLS));
    }
    CellField field = {heights, CELLS, 1, {0, 0, CELLS, 1}, true, true};
    WaterFields fields = {.height = field, .foam = field, .shift_x = field, .shift_y = field};
    fields.shift_x.values = shifts;
    fields.shift_y.values = none;
    Arena arena = {0};
    water_fields_apply_shift(&fields, NULL, &arena);
    for (int x = 0; x < CELLS; x++) {
        double rest = x;
        for (int i = 0; i < 40; i++)
            rest = x + radius * sin(TAU * rest / CELLS);
        assert_near(fields.height.values[x], radius * cos(TAU * rest / CELLS), 0.005 * radius);
        assert_near(fields.foam.values[x], fields.height.values[x], 0.005 * radius);
    }
    arena_free(&arena);
}

TEST(supersampling_keeps_all_three_channels_of_the_displacement)
{
    Scene *scene = SCENE(TILE);
    Image fine = pass_of(scene, PASS_DISPLACEMENT),
          half = image_create((ImageShape){SIDE / 2, SIDE / 2, 3, 16});
    average_downsample(&fine, PASS_DISPLACEMENT, &half, NULL);
    for (int i = 0; i < 3 * (SIDE / 2) * (SIDE / 2); i++) {
        int channel = i % 3, x = i / 3 % (SIDE / 2), y = i / 3 / (SIDE / 2), sum = 0;
        for (int corner = 0; corner < 4; corner++)
            sum += picture_sample(&fine, 2 * x + corner % 2, 2 * y + corner / 2, channel);
        assert_int_equal(picture_sample(&half, x, y, channel), (sum + 2) / 4);
    }
    image_free(&fine);
    image_free(&half);
    scene_free(scene);
}

TEST(a_sea_is_drawn_the_same_everywhere)
{
    Scene *scene = SCENE(TILE, "water.0.cells=37");
    assert_same_everywhere(scene, 0.1, PASS_NORMAL, 37, 37);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_normals_and_heights_are_those_of_the_displaced_mesh),
        cmocka_unit_test(the_picture_has_its_foam_where_the_displaced_mesh_has),
        cmocka_unit_test(a_shifted_sine_is_drawn_as_a_trochoid),
        cmocka_unit_test(supersampling_keeps_all_three_channels_of_the_displacement),
        cmocka_unit_test(a_sea_is_drawn_the_same_everywhere),
    };
    simd_use(simd_best());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
