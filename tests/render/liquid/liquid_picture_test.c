#include <stdlib.h>

#include "base/math/maths.h"
#include "base/math/random.h"
#include "support/pictures.h"
#include "support/simulation.h"
#include "support/testing.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { WIDTH = 240, HEIGHT = 160, LEVEL = 80 };

/* Cells of 4 pixels, so a particle stands for 2 by 2. */
#define TANK                                                                                                 \
    JSON({                                                                                                   \
        "size" : [ 240, 160 ],                                                                               \
        "background" : "transparent",                                                                        \
        "water" : [ {"name" : "tank", "model" : "liquid", "cells" : 60, "edges" : "wall"} ]                  \
    })
#define DAM "water.0.fill=" JSON([ {"rect" : [ 0, 40, 70, 120 ]} ])

static Image draw(const Scene *scene, const Snapshot *snapshot, Pass pass, int zoom)
{
    Renderer *renderer = renderer_create(scene, WIDTH * zoom, HEIGHT * zoom, 1, NULL);
    Image images[PASS_COUNT] = {0};
    images[pass] = image_create(renderer_shape(renderer, pass));
    renderer_draw(renderer, snapshot, images);
    renderer_free(renderer);
    return images[pass];
}

static double column_total(const Image *mask, int x)
{
    double total = 0;
    for (int y = 0; y < mask->shape.height; y++)
        total += picture_sample(mask, x, y, 0) / 255.0;
    return total;
}

/* A liquid whose particles are placed by hand. */
typedef struct {
    Snapshot snapshot;
    Surface surface;
} Placed;

static Placed *placed_create(void)
{
    Placed *placed = NEW(Placed);
    Particles *particles = &placed->surface.particles;
    float **quantities[] = {&particles->x, &particles->y, &particles->velocity_x, &particles->velocity_y};
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        *quantities[i] = ARENA_ARRAY(&placed->snapshot.arena, float, (WIDTH * HEIGHT / 4));
    placed->snapshot.surfaces = &placed->surface;
    placed->snapshot.surface_count = 1;
    return placed;
}

static void place(Placed *placed, double x, double y)
{
    Particles *particles = &placed->surface.particles;
    particles->x[particles->count] = (float)x;
    particles->y[particles->count++] = (float)y;
}

/* Each particle lies anywhere within its own square. */
static Placed *placed_block(int left, int top, int right, int bottom, uint64_t seed)
{
    Placed *placed = placed_create();
    for (int y = top; y < bottom; y += 2)
        for (int x = left; x < right; x += 2) {
            RandomKey key = random_branch(seed, (uint64_t)y * WIDTH + (uint64_t)x);
            place(placed, x + 2 * random_unit(key, 0), y + 2 * random_unit(key, 1));
        }
    return placed;
}

static void placed_free(Placed *placed) { snapshot_free(&placed->snapshot); }

TEST(jumbled_particles_have_a_flat_top_no_holes_and_no_gap_at_the_walls)
{
    Scene *scene = SCENE(TANK);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Placed *pool = placed_block(0, LEVEL, WIDTH, HEIGHT, seed);
        Image mask = draw(scene, &pool->snapshot, PASS_MASK, 1),
              normal = draw(scene, &pool->snapshot, PASS_NORMAL, 1);
        for (int x = 0; x < WIDTH; x++) {
            assert_near(column_total(&mask, x), HEIGHT - LEVEL, 0.5);
            for (int y = LEVEL + 2; y < HEIGHT; y++)
                assert_int_equal(picture_sample(&mask, x, y, 0), 255);
            for (int y = LEVEL + 8; y < HEIGHT; y++)
                assert_near(picture_sample(&normal, x, y, RED), 127.5, 3);
        }
        image_free(&mask);
        image_free(&normal);
        placed_free(pool);
    }
    scene_free(scene);
}

TEST(still_water_is_level_and_does_not_boil)
{
    Simulation simulation = simulation_begin(SCENE(TANK, SET(solids, [ {"circle" : [ 90, 160, 40 ]} ])), 1);
    Image before = draw(simulation.scene, simulation_at(&simulation, 120), PASS_MASK, 1);
    Image after = draw(simulation.scene, simulation_at(&simulation, 121), PASS_MASK, 1);
    assert_true(picture_difference(&before, &after) <= 5); /* a fiftieth of a pixel */
    for (int x = 0; x < WIDTH; x++)
        assert_near((picture_sample(&after, x, LEVEL - 1, 0) + picture_sample(&after, x, LEVEL, 0)) / 255.0,
                    1, 0.15);
    image_free(&before);
    image_free(&after);
    simulation_end(&simulation);
}

TEST(a_crater_has_a_far_wall_in_the_colour_alone)
{
    Scene *scene = SCENE(TANK);
    Placed *pool = placed_create();
    for (int y = 61; y < HEIGHT; y += 2)
        for (int x = 1; x < WIDTH; x += 2)
            if (abs(x - 120) > 24 || y > 130) place(pool, x, y);
    Image color = draw(scene, &pool->snapshot, PASS_COLOR, 1),
          mask = draw(scene, &pool->snapshot, PASS_MASK, 1);
    assert_true(picture_sample(&color, 120, 105, ALPHA) > 150);
    assert_int_equal(picture_sample(&mask, 120, 105, 0), 0);
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(picture_sample(&color, x, 50, ALPHA), 0);
    image_free(&color);
    image_free(&mask);
    placed_free(pool);
    scene_free(scene);
}

TEST(a_row_of_particles_is_one_even_sheet)
{
    Scene *scene = SCENE(TANK);
    Placed *sheet = placed_create();
    for (int i = 0; i < 50; i++) /* twice as far apart as in the bulk */
        place(sheet, 30 + 3.6 * i + random_between(1, (uint64_t)i, -0.5, 0.5),
              30 + 1.7 * i + random_between(2, (uint64_t)i, -0.5, 0.5));
    Image mask = draw(scene, &sheet->snapshot, PASS_MASK, 4);
    double mean = column_total(&mask, 2 * WIDTH);
    assert_true(mean > 4 && mean < 16);
    for (int x = 4 * 45; x < 4 * 190; x++)
        assert_near(column_total(&mask, x), mean, 0.25 * mean);
    image_free(&mask);
    placed_free(sheet);
    scene_free(scene);
}

TEST(the_mask_covers_the_volume_at_any_size)
{
    Simulation simulation = simulation_begin(
        SCENE(TANK, DAM, SET(solids, [ {"circle" : [ 150, 165, 20 ]} ]),
              SET(bodies,
                  [ {"shape" : "box", "size" : [ 30, 30 ], "position" : [ 110, 60 ], "density" : 0.5} ])),
        1);
    for (int tick = 0; tick <= 180; tick += 15) {
        const Snapshot *snapshot = simulation_at(&simulation, tick);
        int zoom = 1 + tick % 2;
        Image mask = draw(simulation.scene, snapshot, PASS_MASK, zoom);
        assert_near(picture_total(&mask, 0) / (zoom * zoom) / snapshot->surfaces[0].volume, 1, 0.03);
        image_free(&mask);
    }
    simulation_end(&simulation);
}

TEST(the_mask_of_a_dam_break_covers_the_volume_while_it_splashes)
{
    Simulation simulation = simulation_begin(SCENE(TANK, "pixels_per_unit=40", "gravity=9.81",
                                                   "water.0.cells=120", "water.0.whitewater.amount=0",
                                                   "water.0.fill=" JSON([ {"rect" : [ 0, 2, 1, 2 ]} ])),
                                             1);
    for (int tick = 100; tick <= 200; tick += 10) {
        Image mask = draw(simulation.scene, simulation_at(&simulation, tick), PASS_MASK, 2);
        assert_near(picture_total(&mask, 0) / (80 * 80), 2, 0.03 * 2);
        image_free(&mask);
    }
    simulation_end(&simulation);
}

TEST(liquid_meets_a_thin_wall_on_one_side_only)
{
    for (int shift = 0; shift < 2; shift++) {
        Scene *scene = SCENE(TANK, shift ? SET(solids, [ {"rect" : [ 121, 0, 4, 160 ], "visible" : false} ])
                                         : SET(solids, [ {"rect" : [ 120, 0, 4, 160 ], "visible" : false} ]));
        Placed *pool = placed_block(0, 20, 120, HEIGHT, 1);
        Image color = draw(scene, &pool->snapshot, PASS_COLOR, 1);
        for (int y = 24; y < HEIGHT; y++) {
            for (int x = 120 + shift; x < WIDTH; x++)
                assert_int_equal(picture_sample(&color, x, y, ALPHA), 0);
            assert_true(picture_sample(&color, 119 + shift, y, ALPHA) >= 190);
            if (y > 40) /* no rim */
                assert_near(picture_sample(&color, 119, y, GREEN), picture_sample(&color, 115, y, GREEN), 12);
        }
        image_free(&color);
        placed_free(pool);
        scene_free(scene);
    }
}

TEST(colour_deepens_with_depth_under_the_surface_wherever_that_is)
{
    Scene *scene = SCENE(
        TANK,
        "water.0.material=" JSON({"shading" : "flat", "top_color" : "#ffffff", "bottom_color" : "#000000"}));
    for (int top = 20; top <= LEVEL; top += 60) {
        Placed *pool = placed_block(0, top, WIDTH, HEIGHT, 1);
        Image color = draw(scene, &pool->snapshot, PASS_COLOR, 1);
        assert_true(picture_sample(&color, 100, top + 2, RED) > 245);
        for (int y = top + 4; y < top + 75; y++)
            assert_true(picture_sample(&color, 100, y, RED) < picture_sample(&color, 100, y - 2, RED));
        assert_near(picture_sample(&color, 100, top + 60, RED), 255 * (1 - 60.0 / (HEIGHT - LEVEL)), 8);
        image_free(&color);
        placed_free(pool);
    }
    scene_free(scene);
}

TEST(two_runs_of_a_loop_have_one_surface_that_moves_between_theirs)
{
    Scene *scene = SCENE(TANK);
    Placed *low = placed_block(0, LEVEL + 6, WIDTH, HEIGHT, 1),
           *high = placed_block(0, LEVEL, WIDTH, HEIGHT, 2);
    low->surface.other = &high->surface;
    double last = HEIGHT - LEVEL - 6;
    for (int step = 0; step <= 20; step++) {
        low->surface.other_weight = (float)step / 20;
        Image mask = draw(scene, &low->snapshot, PASS_MASK, 1);
        int partial = 0;
        for (int y = 0; y < HEIGHT; y++)
            partial += picture_sample(&mask, 100, y, 0) % 255 != 0;
        assert_true(partial <= 2);
        double depth = picture_total(&mask, 0) / WIDTH;
        assert_true(depth > last - 0.1 && depth < last + 1);
        last = depth;
        image_free(&mask);
    }
    assert_near(last, HEIGHT - LEVEL, 0.2);
    placed_free(low);
    placed_free(high);
    scene_free(scene);
}

TEST(a_droplet_fuses_with_the_surface)
{
    Scene *scene = SCENE(TANK, "gravity=0", SET(emitters, [
                             {"position" : [ 60, 70 ], "burst" : 1, "radius" : 8},
                             {"position" : [ 180, 50 ], "burst" : 1, "radius" : 8}
                         ]));
    Image mask = picture_of(scene, 1.0 / 60, PASS_MASK, WIDTH, HEIGHT, NULL);
    for (int y = 70; y < LEVEL + 2; y++)
        assert_int_equal(picture_sample(&mask, 60, y, 0), 255);
    assert_int_equal(picture_sample(&mask, 180, 50, 0), 255);
    assert_int_equal(picture_sample(&mask, 180, 59, 0), 0); /* a lone one ends at its radius */
    image_free(&mask);
    scene_free(scene);
}

TEST(the_flow_pass_has_the_particles_velocity)
{
    Scene *scene = SCENE(TANK, "export.flow_range=200");
    Placed *pool = placed_block(0, LEVEL, WIDTH, HEIGHT, 1);
    for (size_t i = 0; i < pool->surface.particles.count; i++)
        pool->surface.particles.velocity_x[i] = 100, pool->surface.particles.velocity_y[i] = -50;
    Image flow = draw(scene, &pool->snapshot, PASS_FLOW, 1);
    for (int y = LEVEL + 1; y < HEIGHT; y += 13) {
        assert_near(picture_sample(&flow, 0, y, RED), 0.75 * 255, 1);
        assert_near(picture_sample(&flow, 100, y, GREEN), 0.375 * 255, 1);
    }
    assert_int_equal(picture_sample(&flow, 100, 20, RED), 128);
    image_free(&flow);
    placed_free(pool);
    scene_free(scene);
}

TEST(a_surface_line_follows_the_surface_and_not_a_solid_under_it)
{
    Scene *scene = SCENE(
        TANK, SET(solids, [ {"rect" : [ 100, 100, 40, 20 ]} ]), "water.0.material.shading=flat",
        SET(effects, [ {"type" : "surface_line", "water" : "tank", "color" : "#ff0000", "width" : 3} ]));
    Image color = picture_at(scene, 0);
    assert_true(picture_sample(&color, 120, LEVEL + 1, RED) > 250);
    assert_true(picture_sample(&color, 120, LEVEL + 5, RED) < 40);
    assert_true(picture_sample(&color, 120, 121, RED) < 40);
    image_free(&color);
}

TEST(whitewater_comes_of_churning_and_never_acts_on_the_liquid)
{
    Simulation still = simulation_run(SCENE(TANK), 30), white = simulation_run(SCENE(TANK, DAM), 70),
               clear = simulation_run(SCENE(TANK, DAM, "water.0.whitewater.amount=0"), 70);
    const Surface *churned = white.snapshot->surfaces, *plain = clear.snapshot->surfaces;
    assert_int_equal(still.snapshot->surfaces[0].whitewater.count, 0);
    assert_int_equal(plain->whitewater.count, 0);
    int kinds[3] = {0};
    for (size_t i = 0; i < churned->whitewater.count; i++)
        kinds[churned->whitewater.kind[i]]++;
    assert_true(kinds[WHITEWATER_SPRAY] > 0 && kinds[WHITEWATER_FOAM] > 0 && kinds[WHITEWATER_BUBBLE] > 0);
    assert_int_equal(churned->particles.count, plain->particles.count);
    assert_memory_equal(churned->particles.x, plain->particles.x, plain->particles.count * sizeof(float));
    Image foam = draw(white.scene, white.snapshot, PASS_FOAM, 1),
          none = draw(clear.scene, clear.snapshot, PASS_FOAM, 1);
    assert_true(picture_total(&foam, 0) > 50);
    assert_near(picture_total(&none, 0), 0, 0);
    image_free(&foam);
    image_free(&none);
    simulation_end(&still);
    simulation_end(&white);
    simulation_end(&clear);
}

/* Each band of 64 rows looks only at the liquids that reach it. */
TEST(small_liquids_show_in_every_band_that_they_or_their_halos_reach)
{
    Image image = picture_at(SCENE(TANK, SET(water,
                                             [
                                                 {
                                                     "model" : "liquid",
                                                     "rect" : [ 0, 8, 16, 144 ],
                                                     "fill" : [ {"rect" : [ 0, 8, 16, 144 ]} ]
                                                 },
                                                 {
                                                     "model" : "liquid",
                                                     "rect" : [ 40, 136, 16, 16 ],
                                                     "fill" : [ {"rect" : [ 40, 136, 16, 16 ]} ]
                                                 },
                                                 {
                                                     "model" : "liquid",
                                                     "rect" : [ 160, 68, 56, 56 ],
                                                     "fill" : [ {"rect" : [ 160, 68, 56, 56 ]} ],
                                                     "material" : {"preset" : "lava"}
                                                 }
                                             ])),
                             0);
    for (int y = 16; y < 144; y++)
        assert_true(picture_sample(&image, 8, y, ALPHA) > 128);
    assert_true(picture_sample(&image, 48, 146, ALPHA) > 128);
    assert_int_equal(picture_sample(&image, 48, 100, ALPHA), 0);
    const int edges[] = {64, 128};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        int above = picture_sample(&image, 188, edges[i] - 1, ALPHA);
        assert_true(above > 20);
        assert_near(picture_sample(&image, 188, edges[i], ALPHA), above, 10);
    }
    image_free(&image);
}

TEST(every_pass_is_the_same_at_any_simd_level)
{
    Scene *scene = SCENE(TANK, "water.0.cells=20", DAM, "water.0.material.preset=acid",
                         SET(solids, [ {"circle" : [ 110, 160, 20 ]} ]),
                         SET(bodies, [ {"size" : 20, "position" : [ 40, 20 ]} ]));
    const Pass passes[] = {PASS_COLOR, PASS_FLOW};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        assert_same_everywhere(scene, 0.4, passes[i], 203, 117);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumbled_particles_have_a_flat_top_no_holes_and_no_gap_at_the_walls),
        cmocka_unit_test(still_water_is_level_and_does_not_boil),
        cmocka_unit_test(a_crater_has_a_far_wall_in_the_colour_alone),
        cmocka_unit_test(a_row_of_particles_is_one_even_sheet),
        cmocka_unit_test(the_mask_covers_the_volume_at_any_size),
        cmocka_unit_test(the_mask_of_a_dam_break_covers_the_volume_while_it_splashes),
        cmocka_unit_test(liquid_meets_a_thin_wall_on_one_side_only),
        cmocka_unit_test(colour_deepens_with_depth_under_the_surface_wherever_that_is),
        cmocka_unit_test(two_runs_of_a_loop_have_one_surface_that_moves_between_theirs),
        cmocka_unit_test(a_droplet_fuses_with_the_surface),
        cmocka_unit_test(the_flow_pass_has_the_particles_velocity),
        cmocka_unit_test(a_surface_line_follows_the_surface_and_not_a_solid_under_it),
        cmocka_unit_test(whitewater_comes_of_churning_and_never_acts_on_the_liquid),
        cmocka_unit_test(small_liquids_show_in_every_band_that_they_or_their_halos_reach),
        cmocka_unit_test(every_pass_is_the_same_at_any_simd_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
