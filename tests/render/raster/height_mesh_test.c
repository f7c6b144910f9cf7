#include "render/raster/height_mesh.h"
#include "render/raster/lod_budget.h"

#include "base/memory.h"
#include "render/raster/triangles.h"
#include "support/testing.h"

enum { WIDTH = 160, HEIGHT = 96, PIXELS = WIDTH * HEIGHT, BUDGET = 8000, TAG = 7 };

static const Rect LAKE = {-30, 10, 200, 170};

typedef struct {
    Vector position, target;
} Viewpoint;

static const Viewpoint VIEWS[] = {
    {{70, 400, 150}, {70, 95, 0}}, {{70, 3000, 900}, {70, 95, 0}}, {{70, 95, 230}, {70, 95, 0}},
    {{70, 95, 330}, {70, 95, 0}},  {{70, 95, 20}, {70, 95, 0}},    {{70, 95, 2}, {71, 92, 0}},
    {{70, 95, 0.1}, {70, 95, 0}},  {{70, 95, 0.1}, {100, 0, 0.1}}, {{70, 95, -1}, {73, 96, 0}},
    {{-31, 9, 0.5}, {-29, 11, 0}}, {{70, 95, 0.02}, {60, 90, -4}},
};

/* z = level + slope * x + waves that are `height` tall and a metre long. */
typedef struct {
    double level, slope, height;
    Rect area;
} Terrain;

static double shape_height(const Terrain *shape, double x, double y)
{
    return shape->level + shape->slope * x + (shape->height ? shape->height * sin(TAU * (x + 0.3 * y)) : 0);
}

static void shape_heights(const void *context, const float *x, const float *y, int count, float *z)
{
    const Terrain *shape = context;
    for (int i = 0; i < count; i++) {
        bool allowed = count % MAX_LANES == 0 && rect_contains(shape->area, x[i], y[i]);
        if (!allowed) fail_msg("asked for %d heights, one at %.9g, %.9g", count, x[i], y[i]);
        z[i] = (float)shape_height(shape, x[i], y[i]);
    }
}

static HeightField shape_field(const Terrain *shape)
{
    double reach = shape->height + shape->slope * (fabs(shape->area.x) + shape->area.width);
    return (HeightField){shape->area, shape->level - reach, shape->level + reach, shape_heights, shape, 0, 0};
}

static PerspectiveCamera camera_at(Viewpoint view)
{
    return perspective_camera_create(view.position, view.target, 50, WIDTH, HEIGHT);
}

typedef struct {
    float inv_depth[PIXELS], from_edge[PIXELS];
} Picture;

static void mesh_draw(const HeightMesh *mesh, float offset_x, float offset_y, bool wireframe,
                      Picture *picture)
{
    for (int y = 0; y < HEIGHT; y += TILE_HEIGHT)
        for (int x = 0; x < WIDTH; x += TILE_WIDTH) {
            VisibilityBuffer seen = {0};
            KERNEL_PICK(height_mesh_rasterise)
            (mesh, &(RasterTile){x, y, offset_x, offset_y, wireframe, NULL}, TAG, &seen);
            for (int i = 0; i < TILE_PIXELS; i++) {
                int at = (y + i / TILE_WIDTH) * WIDTH + x + i % TILE_WIDTH;
                if (seen.tag[i] != (seen.inv_depth[i] > 0 ? TAG : 0)) fail_msg("wrong tag at pixel %d", at);
                picture->inv_depth[at] = seen.inv_depth[i];
                picture->from_edge[at] = seen.from_edge[i];
            }
        }
}

/* Returns the count of triangles. */
static size_t field_draw(HeightField field, const PerspectiveCamera *camera, int budget, ThreadPool *pool,
                         Picture *picture)
{
    Arena arena = {0};
    HeightMesh *mesh = height_mesh_create(&field, camera, budget, pool, &arena);
    if (picture) mesh_draw(mesh, 0, 0, true, picture);
    size_t count = height_mesh_triangle_count(mesh);
    arena_free(&arena);
    return count;
}

static double row_centre(int pixel, int width) { return floor((double)pixel / width) + 0.5; }

static Vector pixel_ray(const PerspectiveCamera *camera, int pixel)
{
    return camera_ray(camera, pixel % WIDTH + 0.5, row_centre(pixel, WIDTH));
}

/* Of the plane without its waves; 0 where the ray from the lens misses it. */
static double exact_inv_depth(const Terrain *shape, const PerspectiveCamera *camera, double x, double y)
{
    Vector ray = camera_ray(camera, x, y), from = camera->position;
    double forward = (shape->level + shape->slope * from.x - from.z) / (ray.z - shape->slope * ray.x);
    bool hits = forward >= LENS_DISTANCE &&
                rect_contains(shape->area, from.x + forward * ray.x, from.y + forward * ray.y);
    return hits ? 1 / forward : 0;
}

static void check_plane(const Terrain *shape, const PerspectiveCamera *camera, const HeightMesh *mesh,
                        float offset_x, float offset_y)
{
    static Picture picture;
    mesh_draw(mesh, offset_x, offset_y, false, &picture);
    const double snap = 1.0 / SUBPIXELS;
    int inexact = 0;
    for (int i = 0; i < PIXELS; i++) {
        double x = i % WIDTH + 0.5 + offset_x, y = row_centre(i, WIDTH) + offset_y, low = INFINITY, high = 0;
        double exact = exact_inv_depth(shape, camera, x, y);
        if (fabs(picture.inv_depth[i] - exact) <= 1e-5 * exact) continue;
        /* A sample within a snap of an edge may take the value across it. */
        inexact++;
        for (int corner = 0; corner < 4; corner++) {
            double beside = exact_inv_depth(shape, camera, x + (corner & 1 ? snap : -snap),
                                            y + (corner & 2 ? snap : -snap));
            low = fmin(low, beside);
            high = fmax(high, beside);
        }
        assert_between(picture.inv_depth[i], low * (1 - 1e-5), high * (1 + 1e-5));
    }
    assert_between(inexact, 0, PIXELS / 200.0);
}

TEST(the_wanted_pixels_are_drawn_as_in_a_whole_tile)
{
    Terrain shape = {.slope = 0.01, .area = LAKE};
    HeightField field = shape_field(&shape);
    PerspectiveCamera camera = camera_at(VIEWS[4]);
    Arena arena = {0};
    HeightMesh *mesh = height_mesh_create(&field, &camera, BUDGET, NULL, &arena);
    RasterTile tile = {.y = HEIGHT - TILE_HEIGHT};
    VisibilityBuffer whole = {0};
    KERNEL_PICK(height_mesh_rasterise)(mesh, &tile, TAG, &whole);
    for (int at = 0; at < TILE_PIXELS; at++) {
        uint32_t wanted[TILE_HEIGHT] = {0};
        wanted[at / TILE_WIDTH] = 1U << at % TILE_WIDTH;
        tile.wanted = wanted;
        VisibilityBuffer part = {0};
        KERNEL_PICK(height_mesh_rasterise)(mesh, &tile, TAG, &part);
        assert_true(whole.inv_depth[at] > 0 && part.inv_depth[at] == whole.inv_depth[at]);
    }
    arena_free(&arena);
}

TEST(a_plane_is_whole_exact_and_cut_at_its_area_and_the_lens)
{
    for (size_t view = 0; view < COUNT_OF(VIEWS); view++) {
        Terrain shape = {.slope = view < 5 ? 0.01 : 0, .area = LAKE};
        HeightField field = shape_field(&shape);
        PerspectiveCamera camera = camera_at(VIEWS[view]);
        Arena arena = {0};
        check_plane(&shape, &camera, height_mesh_create(&field, &camera, BUDGET, NULL, &arena), 0, 0);
        check_plane(&shape, &camera, height_mesh_create(&field, &camera, 1, NULL, &arena), 0.375F, -0.125F);
        arena_free(&arena);
    }
}

TEST(waves_have_no_cracks_at_any_offset)
{
    static Picture picture;
    HeightField field = shape_field(&(Terrain){.height = 0.1, .area = LAKE});
    PerspectiveCamera camera = camera_at((Viewpoint){{70, 95, 1}, {71, 93.7, 0}});
    Arena arena = {0};
    HeightMesh *mesh = height_mesh_create(&field, &camera, BUDGET, NULL, &arena);
    for (int offset = 0; offset < 49; offset++) {
        mesh_draw(mesh, (offset % 7 - 3) / 8.0F, (float)(row_centre(offset, 7) - 3.5) / 8, false, &picture);
        for (int i = 0; i < PIXELS; i++)
            if (!(picture.inv_depth[i] > 0)) fail_msg("a hole at pixel %d, offset %d", i, offset);
    }
    arena_free(&arena);
}

static VisibilityBuffer triangle_draw(const RasterTriangle *triangle)
{
    HeightMesh mesh = {TILE_WIDTH, TILE_HEIGHT, 1, 1,
                       &(TriangleBins){(size_t[BAND_TILE_ROWS + 1]){0, 1, 1, 1, 1}, &triangle}};
    VisibilityBuffer seen = {0};
    KERNEL_PICK(height_mesh_rasterise)(&mesh, &(RasterTile){.wireframe = true}, 1, &seen);
    return seen;
}

TEST(a_sample_on_a_shared_edge_or_corner_is_hit_once)
{
    /* A fan whose spokes and hub lie on pixel centres. */
    static const int RIM[9][2] = {{-50, -50}, {8, -50},  {66, -50}, {66, 8},   {66, 66},
                                  {8, 66},    {-50, 66}, {-50, 8},  {-50, -50}};
    int hits[TILE_PIXELS] = {0};
    for (int i = 0; i < 8; i++) {
        RasterTriangle triangle = {{8, RIM[i][0], RIM[i + 1][0]},
                                   {8, RIM[i][1], RIM[i + 1][1]},
                                   .min_inv_depth = 1,
                                   .max_inv_depth = 1};
        for (int corner = 0; corner < 3; corner++) {
            triangle.x[corner] = triangle.x[corner] * SUBPIXELS + SUBPIXELS / 2;
            triangle.y[corner] = triangle.y[corner] * SUBPIXELS + SUBPIXELS / 2;
        }
        VisibilityBuffer seen = triangle_draw(&triangle);
        for (int pixel = 0; pixel < TILE_PIXELS; pixel++)
            hits[pixel] += seen.tag[pixel];
    }
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++)
        assert_int_equal(hits[pixel], 1);
}

TEST(a_known_point_lands_on_its_pixel)
{
    static Picture picture;
    /* From 4.8 m at 90 degrees a pixel spans 10 cm, so this speck is in column 80 + 23 and row 48 - 12. */
    PerspectiveCamera camera = perspective_camera_create((Vector){0, 0, 4.8}, (Vector){0}, 90, WIDTH, HEIGHT);
    field_draw(shape_field(&(Terrain){.area = {2.34, -1.16, 0.02, 0.02}}), &camera, 100, NULL, &picture);
    for (int i = 0; i < PIXELS; i++)
        assert_near(picture.inv_depth[i], i == 36 * WIDTH + 103 ? 1 / 4.8 : 0, 1e-6);
}

TEST(the_wireframe_measures_pixels_to_the_nearest_edge)
{
    RasterTriangle triangle = {
        {0, 30 * SUBPIXELS, 0}, {0, 0, 40 * SUBPIXELS}, .min_inv_depth = 1, .max_inv_depth = 1};
    VisibilityBuffer seen = triangle_draw(&triangle);
    assert_near(seen.from_edge[2 * TILE_WIDTH + 9], 2.5, 1e-3);
    assert_near(seen.from_edge[10 * TILE_WIDTH + 20], 24 - 0.8 * 20.5 - 0.6 * 10.5, 1e-3);
}

TEST(a_tile_keeps_what_is_nearer)
{
    HeightField field = shape_field(&(Terrain){.area = LAKE});
    PerspectiveCamera camera = camera_at((Viewpoint){{70, 95, 2}, {70, 95, 0}});
    Arena arena = {0};
    VisibilityBuffer seen = {.inv_depth = {0.51F, 0.49F}, .tag = {1, 1}};
    KERNEL_PICK(height_mesh_rasterise)
    (height_mesh_create(&field, &camera, BUDGET, NULL, &arena), &(RasterTile){0}, TAG, &seen);
    assert_true(seen.tag[0] == 1 && seen.inv_depth[0] == 0.51F);
    assert_true(seen.tag[1] == TAG && seen.inv_depth[1] == 0.5F);
    arena_free(&arena);
}

TEST(waves_hide_each_other)
{
    static Picture picture;
    Terrain shape = {.height = 0.15, .area = {0, -4, 6, 8}};
    PerspectiveCamera camera = camera_at((Viewpoint){{-0.5, 0, 0.5}, {3, 0, 0}});
    field_draw(shape_field(&shape), &camera, 60000, NULL, &picture);
    int jumps = 0;
    for (int i = WIDTH / 2 + WIDTH; i < PIXELS; i += WIDTH) {
        if (picture.inv_depth[i] == 0) continue;
        double forward = 1 / picture.inv_depth[i];
        for (int step = 30; step <= 100; step++) {
            Vector at =
                vector_add(camera.position, vector_scale(pixel_ray(&camera, i), forward * step / 100));
            if (at.x > 0)
                assert_between(at.z - shape_height(&shape, at.x, at.y), -0.01, step < 100 ? 1 : 0.01);
        }
        jumps += picture.inv_depth[i - WIDTH] > 0 && 1 / picture.inv_depth[i - WIDTH] - forward > 0.5;
    }
    assert_between(jumps, 3, 6);
}

static void check_count(const Terrain *shape, Viewpoint view)
{
    PerspectiveCamera camera = camera_at(view);
    assert_between(field_draw(shape_field(shape), &camera, BUDGET, NULL, NULL), 0.68 * BUDGET, 1.42 * BUDGET);
}

TEST(the_count_holds_from_a_whole_lake_to_ten_centimetres)
{
    Terrain lake = {.height = 0.01, .area = LAKE};
    for (size_t view = 0; view < COUNT_OF(VIEWS); view++)
        check_count(&lake, VIEWS[view]);
    for (int step = 0; step < 19; step++) {
        double z = 0.1 * pow(1.7, step);
        check_count(&lake, (Viewpoint){{70, 95, z}, {70, 95, 0}});
        check_count(&lake, (Viewpoint){{70, 95 + 3 * z, z}, {70, 95, 0}});
    }
}

TEST(the_count_holds_for_any_area)
{
    check_count(&(Terrain){.area = {0.1, 0.1, 0.03, 0.02}}, (Viewpoint){{0, 0, 0.1}, {0.1, 0.1, 0}});
    check_count(&(Terrain){.area = {0, 0, 0.5, 900}}, (Viewpoint){{400, 450, 900}, {0, 450, 0}});
    check_count(&(Terrain){.slope = 0.05, .area = {0, 0, 4000, 4000}},
                (Viewpoint){{3000, 3000, 152}, {0, 0, 0}});
}

TEST(nothing_pops_as_the_camera_moves)
{
    static Picture picture;
    static double before[PIXELS];
    Terrain shape = {.height = 0.1, .area = LAKE};
    double worst_error = 0, worst_step = 0;
    for (int frame = 0; frame < 120; frame++) {
        PerspectiveCamera camera =
            camera_at((Viewpoint){{70 + 0.001 * frame, 95, 3 + 0.002 * frame}, {71.5, 95, 0}});
        field_draw(shape_field(&shape), &camera, 1500, NULL, &picture);
        for (int i = 0; i < PIXELS; i += 7) {
            Vector at =
                vector_add(camera.position, vector_scale(pixel_ray(&camera, i), 1 / picture.inv_depth[i]));
            double error = at.z - shape_height(&shape, at.x, at.y);
            worst_error = fmax(worst_error, fabs(error));
            if (frame > 0) worst_step = fmax(worst_step, fabs(error - before[i]));
            before[i] = error;
        }
    }
    /* The mesh is coarse enough to miss the waves by a lot, and a pop would be a step of that size. */
    assert_between(worst_error, 0.02, 0.2);
    assert_between(worst_step, 0, worst_error / 6);
}

TEST(the_largest_picture_is_whole_in_its_corners)
{
    enum { SIDE = 16384 };
    Terrain shape = {.area = LAKE};
    HeightField field = shape_field(&shape);
    PerspectiveCamera camera =
        perspective_camera_create((Vector){70, 95, 2}, (Vector){70.1, 95.2, 0}, 2, SIDE, SIDE);
    Arena arena = {0};
    HeightMesh *mesh = height_mesh_create(&field, &camera, 1, NULL, &arena);
    for (int corner = 0; corner < 4; corner++) {
        RasterTile tile = {.x = corner % 2 * (SIDE - TILE_WIDTH), .y = corner / 2 * (SIDE - TILE_HEIGHT)};
        VisibilityBuffer seen = {0};
        KERNEL_PICK(height_mesh_rasterise)(mesh, &tile, TAG, &seen);
        for (int i = 0; i < TILE_PIXELS; i++)
            assert_near(seen.inv_depth[i],
                        exact_inv_depth(&shape, &camera, tile.x + i % TILE_WIDTH + 0.5,
                                        tile.y + row_centre(i, TILE_WIDTH)),
                        1e-6);
    }
    arena_free(&arena);
}

TEST(what_is_not_finite_or_not_in_view_is_harmless)
{
    static Picture picture;
    Terrain lake = {.area = LAKE};
    PerspectiveCamera lost = camera_at((Viewpoint){{NAN, 0, 1}, {0, 0, 0}}),
                      skyward = camera_at((Viewpoint){{70, 95, 1}, {70, 95, 9}});
    PerspectiveCamera camera = camera_at((Viewpoint){{70, 95, 2}, {70, 95, 0}});
    assert_int_equal(field_draw(shape_field(&lake), &lost, BUDGET, NULL, &picture), 0);
    assert_int_equal(field_draw(shape_field(&lake), &skyward, BUDGET, NULL, &picture), 0);
    assert_int_equal(
        field_draw(shape_field(&(Terrain){.area = {0, 0, INFINITY, 1}}), &camera, BUDGET, NULL, &picture), 0);
    field_draw((HeightField){LAKE, 0, 1, shape_heights, &(Terrain){.level = NAN, .area = LAKE}, 0, 0},
               &camera, BUDGET, NULL, &picture);
    for (int i = 0; i < PIXELS; i++)
        assert_near(picture.inv_depth[i], 0.5, 1e-6);
}

TEST(every_level_and_thread_count_draws_the_same)
{
    static Picture expected, actual;
    HeightField field = shape_field(&(Terrain){.height = 0.05, .area = LAKE});
    ThreadPool *pool = thread_pool_create(3);
    for (size_t view = 5; view < COUNT_OF(VIEWS); view++) {
        PerspectiveCamera camera = camera_at(VIEWS[view]);
        simd_use(SIMD_SCALAR);
        size_t count = field_draw(field, &camera, BUDGET, NULL, &expected);
        for (SimdLevel level = SIMD_BASELINE; level <= simd_best(); level++) {
            simd_use(level);
            assert_int_equal(field_draw(field, &camera, BUDGET, pool, &actual), count);
            assert_memory_equal(&actual, &expected, sizeof actual);
        }
    }
    thread_pool_free(pool);
}

TEST(the_lattice_of_a_heaving_field_stays_still)
{
    PerspectiveCamera camera =
        perspective_camera_create((Vector){70, 95, 1}, (Vector){70, 86, 0}, 50, WIDTH, HEIGHT);
    Terrain low = {.height = 0.1, .area = LAKE}, high = {.height = 0.4, .level = 0.3, .area = LAKE};
    HeightField trough = shape_field(&low), crest = shape_field(&high);
    assert_true(patch_tree_fitted(&trough, &camera, 5000).detail !=
                patch_tree_fitted(&crest, &camera, 5000).detail);
    trough.heave = crest.heave = 0.5;
    PatchTree before = patch_tree_fitted(&trough, &camera, 5000),
              after = patch_tree_fitted(&crest, &camera, 5000);
    assert_near(after.detail, before.detail, 0);
    assert_near(after.clearance, before.clearance, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lattice_of_a_heaving_field_stays_still),
        cmocka_unit_test(the_wanted_pixels_are_drawn_as_in_a_whole_tile),
        cmocka_unit_test(a_plane_is_whole_exact_and_cut_at_its_area_and_the_lens),
        cmocka_unit_test(waves_have_no_cracks_at_any_offset),
        cmocka_unit_test(a_sample_on_a_shared_edge_or_corner_is_hit_once),
        cmocka_unit_test(a_known_point_lands_on_its_pixel),
        cmocka_unit_test(the_wireframe_measures_pixels_to_the_nearest_edge),
        cmocka_unit_test(a_tile_keeps_what_is_nearer),
        cmocka_unit_test(waves_hide_each_other),
        cmocka_unit_test(the_count_holds_from_a_whole_lake_to_ten_centimetres),
        cmocka_unit_test(the_count_holds_for_any_area),
        cmocka_unit_test(nothing_pops_as_the_camera_moves),
        cmocka_unit_test(the_largest_picture_is_whole_in_its_corners),
        cmocka_unit_test(what_is_not_finite_or_not_in_view_is_harmless),
        cmocka_unit_test(every_level_and_thread_count_draws_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
