#include "base/math/maths.h"
#include "base/os/file.h"
#include "image/png/png_write.h"
#include "support/program.h"
#include "support/scenes.h"

#define POOL "{\"water\": [{\"model\": \"pipes\", \"cells\": 100}]}"
#define WATER(key, ...) ("water.0." #key "=" #__VA_ARGS__)
#define assert_refused(message, ...) assert_contains(SCENE_MESSAGES(POOL, __VA_ARGS__), message)

typedef double Expected(double x, double y);

static double worst_error(const Water *water, const float *values, Expected *expected)
{
    double worst = 0;
    assert_non_null(values);
    for (int row = 0; row < water->rows; row++)
        for (int column = 0; column < water->columns; column++) {
            double error =
                *values++ - expected((column + 0.5) * water->cell_size, (row + 0.5) * water->cell_size);
            assert_true(isfinite(error));
            worst = max_double(worst, fabs(error));
        }
    return worst;
}

static void assert_shore(const char *override, Expected *expected, double cells)
{
    Scene *scene = SCENE(POOL, override);
    const Water *water = scene->water.items;
    assert_near(worst_error(water, water->shore, expected) / water->cell_size, 0, cells);
    scene_free(scene);
}

static void assert_bed(const char *override, Expected *expected)
{
    Scene *scene = SCENE(POOL, override);
    assert_near(worst_error(scene->water.items, scene->water.items->bed.values, expected), 0, 1e-6);
    scene_free(scene);
}

static double in_box(double x, double y, double half, double radius)
{
    double across = fabs(x - 5) - half + radius, down = fabs(y - 5) - half + radius;
    return radius - hypot(fmax(across, 0), fmax(down, 0)) - fmin(fmax(across, down), 0);
}

static double in_circle(double x, double y) { return 4 - hypot(x - 5, y - 5); }
static double off_circle(double x, double y) { return -in_circle(x, y); }
static double in_square(double x, double y) { return in_box(x, y, 3.02, 0); }
static double in_rounded_square(double x, double y) { return in_box(x, y, 3.02, 1); }
static double in_rounded_rect(double x, double y) { return in_box(x, y, 5, 2); }
static double in_left_half(double x, double y __attribute__((unused))) { return 5.03 - x; }

static double between_pillars(double x, double y)
{
    return fmin(hypot(x - 3, y - 3) - 1, hypot(x - 7, y - 6) - 2);
}

TEST(the_shore_is_the_true_distance)
{
    assert_shore(WATER(outline, {"circle" : [ 5, 5, 4 ]}), in_circle, 0.05);
    assert_shore(WATER(outline, {"ellipse" : [ 1, 1, 8, 8 ]}), in_circle, 0.05);
    assert_shore(WATER(outline, {"corner_radius" : 2}), in_rounded_rect, 0.05);
    assert_shore("water.0.outline.polygon=[[1.98,1.98],[8.02,1.98],[8.02,8.02],[1.98,8.02]]", in_square,
                 0.05);
    assert_shore("water.0.outline={\"corner_radius\": 1, \"polygon\":"
                 "[[1.98,1.98],[1.98,8.02],[8.02,8.02],[8.02,1.98],[1.98,1.98]]}",
                 in_rounded_square, 0.05);
    assert_shore("water.0.outline.polygon=[[5.03,-1e8],[5.03,1e8],[-1e8,0]]", in_left_half, 0.05);
    assert_shore(WATER(islands, [ {"circle" : [ 3, 3, 1 ]}, {"circle" : [ 7, 6, 2 ]} ]), between_pillars,
                 0.05);
}

TEST(an_island_under_another_leaves_no_trace)
{
    assert_shore(WATER(islands, [ {"circle" : [ 5, 5, 4 ]}, {"ellipse" : [ 3, 4, 4, 2 ]} ]), off_circle,
                 0.05);
}

static void save_disc(int side)
{
    Image image = image_create((ImageShape){side, side, 1, 8});
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            image.samples[row * side + column] =
                in_circle((column + 0.5) * 10 / side, (row + 0.5) * 10 / side) > 0 ? 255 : 0;
    Text file = {0};
    png_encode(&image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL, &file);
    assert_int_equal(file_write("disc.png", file.bytes, file.length), 0);
    text_free(&file);
    image_free(&image);
}

TEST(a_mask_gives_a_distance_too)
{
    save_disc(400);
    assert_shore("water.0.outline.mask=disc.png", in_circle, 0.2);
    assert_shore(WATER(islands, [ {"mask" : "disc.png"} ]), off_circle, 0.2);
    save_disc(100);
    assert_shore("water.0.outline.mask=disc.png", in_circle, 0.5);
}

static double gaussian(double x, double y) { return 0.1 * exp(-pow(hypot(x - 4, y - 5), 2)); }
static double bowl(double x, double y) { return fmin(pow(hypot((x - 5) / 4, (y - 5) / 2), 2) - 1, 0); }
static double deep_end(double x __attribute__((unused)), double y)
{
    return -1 - clamp_double((y - 4) / 2, 0, 1);
}
static double dam(double x, double y __attribute__((unused))) { return x > 7 ? 1 : 0.2; }
static double stairs(double x, double y __attribute__((unused))) { return floor(x / 2) - 4; }

TEST(shapes_follow_their_formulas)
{
    assert_bed(WATER(bed, {"shape" : "hump", "from" : 0, "to" : 0.1, "center" : [ 4, 5 ], "radius" : 1}),
               gaussian);
    assert_bed(WATER(bed, {"shape" : "bowl", "from" : 0, "to" : -1, "radius" : [ 4, 2 ]}), bowl);
    assert_bed(
        WATER(bed, {"shape" : "slope", "from" : -1, "to" : -2, "direction" : 90, "span" : [ 0.4, 0.6 ]}),
        deep_end);
    assert_bed(WATER(bed, {"shape" : "dam", "from" : 1, "to" : 0.2, "direction" : 180, "at" : 0.3}), dam);
    assert_bed(WATER(bed, {"shape" : "steps", "from" : -4, "to" : 0}), stairs);
}

TEST(a_rough_beach_follows_the_seed_and_wraps)
{
    const char *beach = WATER(bed, {"shape" : "beach", "roughness" : 1});
    Scene *first = SCENE(POOL, beach), *again = SCENE(POOL, beach), *other = SCENE(POOL, beach, "seed=1");
    const Map *bed = &first->water.items->bed;
    assert_memory_equal(bed->values, again->water.items->bed.values, 100 * 100 * sizeof(float));
    assert_memory_not_equal(bed->values, other->water.items->bed.values, 100 * 100 * sizeof(float));
    assert_true(bed->lowest >= -1.5 && bed->highest <= 0.4f && bed->highest > 0);
    for (int column = 0; column < 100; column++)
        assert_near(bed->values[column], bed->values[99 * 100 + column], 0.1);
    assert_int_equal(first->water.items->floor.pattern, FLOOR_SAND);
    scene_free(first);
    scene_free(again);
    scene_free(other);
    Scene *submerged = SCENE(POOL, "water.0.bed.shape=slope");
    assert_int_equal(submerged->water.items->floor.pattern, FLOOR_TILES);
    scene_free(submerged);
}

static const char FULL[] = JSON({
    "warmup" : 2,
    "water" : [
        {
            "model" : "pipes",
            "cells" : 20,
            "edges" : [ "open", "wall", "wrap", "wrap" ],
            "layer" : {"factor" : 3},
            "outline" : {"polygon" : [ [ 0, 0 ], [ 10, 0 ], [ 0, 10 ] ], "corner_radius" : 0.5},
            "bed" : {"shape" : "beach"}
        },
        {
            "model" : "shallow",
            "cells" : 20,
            "outline" : {"circle" : [ 8, 8, 2 ]},
            "islands" : [ {"ellipse" : [ 8, 8, 1, 2 ]} ],
            "initial" : {"flow_y" : 2, "height" : {"shape" : "hump"}}
        }
    ],
    "probes" : [ {"x" : 7, "y" : 7.5} ],
    "crowds" : [ {"count" : 9, "water" : "water1"} ],
    "wave_machines" : [ {"rect" : [ 0, 0, 1, 10 ], "period" : 2, "stroke" : 0.1} ]
});

TEST(things_find_their_pool_by_its_outline)
{
    Scene *scene = SCENE(FULL);
    assert_int_equal(scene->probes.items->water.index, 1);
    assert_int_equal(scene->crowds.items->water.index, 1);
    assert_int_equal(scene->wave_machines.items->water.index, 0);
    assert_true(scene->crowds.items->start == -2 && scene->wave_machines.items->start == -2);
    assert_memory_equal(scene->water.items->edges, ((Edge[]){EDGE_OPEN, EDGE_WALL, EDGE_WRAP, EDGE_WRAP}),
                        sizeof(Edge[4]));
    assert_int_equal(scene->water.items[0].layer_factor, 3);
    assert_int_equal(scene->water.items[1].layer_factor, 0);
    scene_free(scene);
}

TEST(a_resolved_pool_reads_back)
{
    Text first = {0}, second = {0};
    Scene *scene = SCENE(FULL);
    scene_write(scene, 0, &first);
    Scene *again = SCENE(text_string(&first));
    scene_write(again, 0, &second);
    assert_string_equal(text_string(&first), text_string(&second));
    assert_memory_equal(scene->water.items->shore, again->water.items->shore, sizeof(float[400]));
    assert_memory_equal(scene->water.items->bed.values, again->water.items->bed.values, sizeof(float[400]));
    scene_free(scene);
    scene_free(again);
    text_free(&first);
    text_free(&second);
}

TEST(errors_name_their_remedy)
{
    const char *round = WATER(outline, {"circle" : [ 5, 5, 4 ]});
    const char *machine = SET(wave_machines, [ {"rect" : [ 0, 0, 1, 1 ], "period" : 2, "stroke" : 0.1} ]);
    assert_refused("wrap both left and right", "water.0.edges.0=wrap");
    assert_refused("a list of 4", WATER(edges, ["open"]));
    assert_refused("expected \"wall\" or \"wrap\"", "water.0.model=grid", "water.0.edges=open");
    assert_refused("applies only to the pool models", "water.0.model=grid", "water.0.initial.flow_x=1");
    assert_refused("applies only to the pool models", "water.0.model=grid", "water.0.layer.factor=2");
    assert_refused("lower factor or cells", "water.0.cells=1024", "water.0.layer.factor=8");
    assert_refused("set it from 1e-06 to 10000", "gravity=0");
    assert_refused("more than the limit of 10000", "tick_rate=0.001");
    assert_refused("bed: reaches", "water.0.bed=1e7");
    assert_refused("keep \"from\" and \"to\"", WATER(initial.flow_x, {"shape" : "dam", "to" : 1e6}));
    assert_refused("applies only to a bowl or hump", WATER(bed, {"shape" : "dam", "radius" : 1}));
    assert_refused("1000001 swimmers", SET(crowds, [ {"count" : 1000000}, {"count" : 1} ]));
    assert_refused("leaves no water", WATER(outline, {"circle" : [ 50, 5, 4 ]}));
    assert_refused("leaves no water", "water.0.outline.polygon=[[1,1],[1,1],[1,1]]");
    assert_refused("leave no water", WATER(islands, [ {"circle" : [ 5, 5, 40 ]} ]));
    assert_refused("needs a shape", WATER(islands, [ {} ]));
    assert_refused("keep one shape", round, "water.0.outline.ellipse=[0,0,1,1]");
    assert_refused("no corners", round, "water.0.outline.corner_radius=1");
    assert_refused("misses the water", round, SET(splashes, [ {"x" : 1, "y" : 1, "speed" : 1} ]));
    assert_refused("rect: misses the water", round, machine);
    assert_refused("rect: misses the water", machine, "wave_machines.0.rect.0=10");
    assert_refused("needs a pool", machine, "water.0.model=grid");
    assert_contains(SCENE_MESSAGES(FULL, SET(crowds, [ {"count" : 1} ])), "several waters");
}

TEST(one_error_brings_no_others)
{
    static const char *const CASES[] = {"water.0.friction=-1", "water.1.name=my pool", "water.0.cells=8192"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(strchr(SCENE_MESSAGES(FULL, CASES[i]), '\n'), "\n");
    const char *messages = SCENE_MESSAGES(POOL, "water.0={\"model\": \"pool\"}", "crowds.0={\"count\": 1}");
    assert_string_equal(strchr(messages, '\n'), "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shore_is_the_true_distance),
        cmocka_unit_test(an_island_under_another_leaves_no_trace),
        cmocka_unit_test(a_mask_gives_a_distance_too),
        cmocka_unit_test(shapes_follow_their_formulas),
        cmocka_unit_test(a_rough_beach_follows_the_seed_and_wraps),
        cmocka_unit_test(things_find_their_pool_by_its_outline),
        cmocka_unit_test(a_resolved_pool_reads_back),
        cmocka_unit_test(errors_name_their_remedy),
        cmocka_unit_test(one_error_brings_no_others),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
