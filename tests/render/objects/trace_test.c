/* Rays against the objects, checked against geometry. */
#include "base/math/random.h"
#include "ray_probe.h"
#include "support/testing.h"

enum { SOUP_TRIANGLES = 300, BALLS = 60 };
static const LinearColor WHITE = {1, 1, 1, 1};

static Arena arena;
static ProbeRay rays[TILE_PIXELS];
static ProbeHit hits[TILE_PIXELS];

static Vector random_point(RandomKey key, double reach)
{
    return (Vector){random_between(key, 0, -reach, reach), random_between(key, 1, -reach, reach),
                    random_between(key, 2, -reach, reach)};
}

/* Each three vertices are a triangle. */
static Mesh *mesh_with(size_t triangles)
{
    Mesh *mesh = ARENA_ARRAY(&arena, Mesh, 1);
    *mesh = (Mesh){.vertex_count = 3 * triangles,
                   .triangle_count = triangles,
                   .positions = arena_zeroed(&arena, 3 * triangles, sizeof *mesh->positions),
                   .triangles = arena_zeroed(&arena, triangles, sizeof *mesh->triangles),
                   .triangle_materials = ARENA_ARRAY(&arena, uint32_t, triangles),
                   .materials = {ARENA_ARRAY(&arena, MeshMaterial, 1), 1},
                   .extents = {1, 1, 1}};
    *mesh->materials.items = (MeshMaterial){.color = {1, 1, 1, 1}};
    for (uint32_t i = 0; i < 3 * triangles; i++)
        mesh->triangles[i / 3][i % 3] = i;
    return mesh;
}

static Mesh *soup(size_t triangles)
{
    Mesh *mesh = mesh_with(triangles);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vector at = vector_add(random_point(random_key(i / 3, "centre"), 0.4),
                               random_point(random_key(i, "corner"), 0.1));
        memcpy(mesh->positions[i], (float[]){(float)at.x, (float)at.y, (float)at.z}, sizeof *mesh->positions);
    }
    return mesh;
}

/* Level, with its image's top left at the least x and y. */
static Mesh *square(void)
{
    static const float CORNERS[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Mesh *mesh = mesh_with(2);
    mesh->extents.z = 0;
    mesh->uvs = arena_adopt(&arena, memory_copy(CORNERS, 6, sizeof *CORNERS));
    for (int i = 0; i < 6; i++)
        for (int axis = 0; axis < 2; axis++)
            mesh->positions[i][axis] = CORNERS[i][axis] - 0.5f;
    return mesh;
}

static Primitive primitive_of(const Mesh *mesh, double size)
{
    TracedMesh *traced = ARENA_ARRAY(&arena, TracedMesh, 1);
    *traced = traced_mesh_create(mesh, NULL, &arena);
    return (Primitive){
        .mesh = traced, .mesh_size = size, .half = vector_scale(mesh->extents, size / 2), .albedo = WHITE};
}

static Primitive ball(Vector center, double radius)
{
    return (Primitive){.from = center, .to = center, .radius = radius, .albedo = WHITE};
}

static void trace(const Primitive *items, size_t count, bool as_tile)
{
    Primitives primitives = {0};
    for (size_t i = 0; i < count; i++)
        primitives_add(&primitives, items[i]);
    primitives_index(&primitives, &arena);
    KERNEL_PICK(ray_probe)(&primitives, rays, as_tile, hits);
}

/* From all around, toward the middle. Some end before they arrive. */
static void aim_at_random(double width, double spread)
{
    for (uint64_t i = 0; i < TILE_PIXELS; i++) {
        Vector origin = vector_scale(vector_normalize(random_point(random_key(i, "origin"), 1)), 3);
        rays[i] = (ProbeRay){origin,
                             vector_normalize(vector_subtract(random_point(random_key(i, "aim"), 1), origin)),
                             width, spread, i % 4 ? 10 : 3};
    }
}

/* A picture from above, of square pixels. `left` and `top` are of its corner. */
static void aim_down(double left, double top, double pixel)
{
    for (int i = 0; i < TILE_PIXELS; i++) {
        int row = i / TILE_WIDTH;
        rays[i] = (ProbeRay){
            {left + (i % TILE_WIDTH + 0.5) * pixel, top + (row + 0.5) * pixel, 5}, {0, 0, -1}, pixel, 0, 10};
    }
}

/* Möller and Trumbore, 1997. */
static double distance_to_triangle(const ProbeRay *ray, const Vector corners[3])
{
    Vector first = vector_subtract(corners[1], corners[0]), second = vector_subtract(corners[2], corners[0]),
           from = vector_subtract(ray->origin, corners[0]);
    Vector p = vector_cross(ray->direction, second), q = vector_cross(from, first);
    double determinant = vector_dot(first, p), u = vector_dot(from, p) / determinant,
           v = vector_dot(ray->direction, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? vector_dot(second, q) / determinant : INFINITY;
}

/* Returns whether it is a hit. */
static bool check_hit(int i, double nearest)
{
    bool is_hit = nearest < rays[i].limit;
    assert_near(hits[i].coverage, is_hit, 1e-6);
    assert_near(hits[i].occluded, is_hit, 1e-6);
    if (!is_hit) return false;
    assert_near(hits[i].distance, nearest, 1e-4);
    assert_true(
        vector_dot((Vector){hits[i].normal[0], hits[i].normal[1], hits[i].normal[2]}, rays[i].direction) < 0);
    return true;
}

TEST(a_turned_mesh_is_hit_where_brute_force_hits_it)
{
    Mesh *mesh = soup(SOUP_TRIANGLES);
    Quaternion turn = quaternion_from_degrees((Vector){20, 50, 70});
    Primitive primitive = primitive_turned(primitive_of(mesh, 2), turn);
    primitive.from = primitive.to = (Vector){0.1, -0.2, 0.3};
    aim_at_random(0, 0);
    trace(&primitive, 1, false);
    int count = 0;
    for (int i = 0; i < TILE_PIXELS; i++) {
        double nearest = INFINITY;
        for (int triangle = 0; triangle < SOUP_TRIANGLES; triangle++) {
            Vector corners[3];
            for (int corner = 0; corner < 3; corner++) {
                const float *at = mesh->positions[3 * triangle + corner];
                corners[corner] = vector_add(
                    primitive.from, quaternion_rotate(turn, vector_scale((Vector){at[0], at[1], at[2]}, 2)));
            }
            nearest = fmin(nearest, distance_to_triangle(&rays[i], corners));
        }
        count += check_hit(i, nearest);
    }
    assert_between(count, 100, 400);
}

static void scatter_balls(Primitive *balls)
{
    for (uint64_t i = 0; i < BALLS; i++) {
        balls[i] = ball(random_point(random_key(i, "ball"), 1), 0.15);
        balls[i].joined = i % 3;
    }
}

TEST(many_balls_are_hit_where_brute_force_hits_them)
{
    Primitive balls[BALLS];
    scatter_balls(balls);
    aim_at_random(0, 0);
    trace(balls, BALLS, true);
    int count = 0;
    for (int i = 0; i < TILE_PIXELS; i++) {
        double nearest = INFINITY;
        for (int k = 0; k < BALLS; k++) {
            Vector to = vector_subtract(balls[k].from, rays[i].origin);
            double ahead = vector_dot(to, rays[i].direction),
                   square = 0.15 * 0.15 - vector_dot(to, to) + ahead * ahead;
            if (square > 0) nearest = fmin(nearest, ahead - sqrt(square));
        }
        count += check_hit(i, nearest);
    }
    assert_between(count, 100, 400);
}

TEST(no_ray_depends_on_its_neighbours_or_the_lanes)
{
    Primitive items[BALLS + 2] = {
        primitive_of(soup(SOUP_TRIANGLES), 2),
        primitive_turned((Primitive){.is_box = true, .half = {0.5, 0.1, 0.2}, .albedo = WHITE},
                         quaternion_from_degrees((Vector){10, 20, 30}))};
    items[0].is_hull = true;
    scatter_balls(items + 2);
    aim_at_random(0.01, 0.02);
    trace(items, COUNT_OF(items), true);
    ProbeHit expected[TILE_PIXELS];
    ProbeRay before[TILE_PIXELS];
    memcpy(before, rays, sizeof rays);
    for (int i = 0; i < TILE_PIXELS; i++) {
        rays[i] = before[i * 37 % TILE_PIXELS];
        expected[i] = hits[i * 37 % TILE_PIXELS];
    }
    for (SimdLevel level = SIMD_SCALAR; level <= simd_best(); level++) {
        if (!simd_supported(level)) continue;
        simd_use(level);
        trace(items, COUNT_OF(items), false);
        assert_memory_equal(hits, expected, sizeof hits);
    }
}

TEST(threads_build_the_same_tree)
{
    enum { TRIANGLES = 40000 };
    Mesh *mesh = soup(TRIANGLES);
    ThreadPool *pool = thread_pool_create(3);
    Bvh alone = traced_mesh_create(mesh, NULL, &arena).bvh,
        shared = traced_mesh_create(mesh, pool, &arena).bvh;
    thread_pool_free(pool);
    assert_memory_equal(alone.order, shared.order, TRIANGLES * sizeof *alone.order);
    assert_memory_equal(alone.nodes, shared.nodes, alone.nodes->index * sizeof *alone.nodes);
}

/* Within 1.6 m of the origin in x, and 0.8 m in y. */
static double area_from_above(Primitive primitive)
{
    double area = 0;
    for (int tile = 0; tile < 4; tile++) {
        aim_down(tile & 1 ? 0 : -1.6, tile & 2 ? 0 : -0.8, 0.05);
        trace(&primitive, 1, true);
        for (int i = 0; i < TILE_PIXELS; i++)
            area += hits[i].coverage * 0.05 * 0.05;
    }
    return area;
}

TEST(a_cube_on_its_corner_shows_a_hexagon)
{
    Primitive cube = {.is_box = true, .half = {0.4, 0.4, 0.4}, .albedo = WHITE};
    assert_near(area_from_above(cube), 0.64, 0.003);
    assert_near(area_from_above(primitive_turned(cube, quaternion_from_degrees((Vector){45, 0, 0}))),
                0.64 * sqrt(2), 0.003);
    assert_near(area_from_above(primitive_turned(cube, quaternion_from_degrees((Vector){45, 35.264, 10}))),
                0.64 * sqrt(3), 0.003);
}

TEST(a_mesh_covers_its_own_area_from_either_side)
{
    Primitive plate = primitive_of(square(), 1);
    assert_near(area_from_above(primitive_turned(plate, quaternion_from_degrees((Vector){0, 0, 17}))), 1,
                0.003);
    assert_near(area_from_above(primitive_turned(plate, quaternion_from_degrees((Vector){120, 0, 17}))), 0.5,
                0.003);
}

/* Cones 0.1 m wide, whose axes cross x = 0.5 in even steps. */
TEST(an_edge_covers_part_of_a_cone)
{
    Primitive shapes[] = {primitive_of(square(), 1),
                          {.is_box = true, .half = {0.5, 0.5, 0.1}, .albedo = WHITE},
                          ball((Vector){0}, 0.5)};
    for (int i = 0; i < TILE_PIXELS; i++)
        rays[i] = (ProbeRay){{0.4 + 0.2 * (i + 0.5) / TILE_PIXELS, 0, 5}, {0, 0, -1}, 0, 0.02, 10};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        trace(&shapes[shape], 1, true);
        double shade = 0;
        for (int i = 0; i < TILE_PIXELS; i++) {
            double inside = (0.5 - rays[i].origin.x) / 0.1, chord = clamp_double(2 * inside, -1, 1);
            assert_near(hits[i].coverage, clamp_double(0.5 + inside, 0, 1), 0.1);
            assert_near(hits[i].occluded,
                        0.5 + (asin(chord) + chord * sqrt(1 - chord * chord)) / (2 * asin(1)), 0.25);
            shade += hits[i].occluded / TILE_PIXELS;
        }
        assert_near(shade, 0.5, 0.02);
    }
}

static Image chequers(int side, const uint8_t even[4], const uint8_t odd[4])
{
    Image image = image_create((ImageShape){side, side, 4, 8});
    arena_adopt(&arena, image.samples);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            memcpy(image_row(&image, y) + 4 * (size_t)x, (x + y) % 2 ? odd : even, 4);
    return image;
}

TEST(a_fine_texture_is_averaged)
{
    Mesh *mesh = square();
    mesh->materials.items->image = chequers(128, (uint8_t[]){255, 0, 0, 255}, (uint8_t[]){0, 0, 0, 255});
    Primitive plate = primitive_of(mesh, 2);
    aim_down(-0.9, -0.5, 0.057);
    for (int i = 0; i < TILE_PIXELS; i++)
        rays[i].width = 0.08;
    trace(&plate, 1, true);
    for (int i = 0; i < TILE_PIXELS; i++)
        assert_near(hits[i].red, srgb_to_linear(0.5f), 0.01);
}

TEST(vertex_colours_and_normals_are_blended)
{
    Mesh *mesh = square();
    mesh->colors = arena_zeroed(&arena, 6, sizeof *mesh->colors);
    mesh->normals = arena_zeroed(&arena, 6, sizeof *mesh->normals);
    for (int i = 0; i < 6; i++) {
        mesh->colors[i][0] = mesh->uvs[i][0];
        mesh->normals[i][1] = 1.2f * mesh->positions[i][1];
        mesh->normals[i][2] = 0.8f;
    }
    Primitive plate = primitive_of(mesh, 1);
    aim_down(-0.48, -0.24, 0.03);
    trace(&plate, 1, true);
    for (int i = 0; i < TILE_PIXELS; i++) {
        assert_near(hits[i].red, rays[i].origin.x + 0.5, 1e-4);
        assert_near(hits[i].normal[1] / hits[i].normal[2], 1.5 * rays[i].origin.y, 1e-3);
    }
}

TEST(clear_parts_of_a_picture_neither_show_nor_shade)
{
    Mesh *mesh = square();
    Image image = chequers(64, (uint8_t[]){255, 0, 0, 255}, (uint8_t[]){255, 0, 0, 255});
    for (int y = 0; y < 64; y++)
        memset(image_row(&image, y), 0, 4 * (size_t)32);
    *mesh->materials.items = (MeshMaterial){{1, 1, 1, 1}, image, ALPHA_CUT_OUT, true};
    ImageTexture texture = image_texture_create(&image, &arena);
    Primitive shapes[] = {primitive_of(mesh, 1),
                          {.is_box = true, .half = {0.5, 0.5, 0.2}, .image = &texture}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        assert_near(area_from_above(shapes[shape]), 0.5, 0.01);
        aim_down(-0.4, -0.2, 0.025);
        trace(&shapes[shape], 1, true);
        assert_near(hits[4].occluded, 0, 0);
        assert_near(hits[TILE_WIDTH - 4].occluded, 1, 0);
    }
    /* The box is one solid picture: a level ray passes its clear half, and meets a side. */
    rays[0] = (ProbeRay){{-3, 0, 0}, {1, 0, 0}, 0.01, 0, 10};
    rays[1] = (ProbeRay){{-0.25, -3, 0}, {0, 1, 0}, 0.01, 0, 10};
    trace(&shapes[1], 1, true);
    assert_near(hits[0].distance, 3, 0.025);
    assert_near(hits[0].normal[0], -1, 0.01);
    assert_near(hits[1].coverage + hits[1].occluded, 0, 0);
}

int main(void)
{
    simd_use(simd_best());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_mesh_is_hit_where_brute_force_hits_it),
        cmocka_unit_test(many_balls_are_hit_where_brute_force_hits_them),
        cmocka_unit_test(no_ray_depends_on_its_neighbours_or_the_lanes),
        cmocka_unit_test(threads_build_the_same_tree),
        cmocka_unit_test(a_cube_on_its_corner_shows_a_hexagon),
        cmocka_unit_test(a_mesh_covers_its_own_area_from_either_side),
        cmocka_unit_test(an_edge_covers_part_of_a_cone),
        cmocka_unit_test(a_fine_texture_is_averaged),
        cmocka_unit_test(vertex_colours_and_normals_are_blended),
        cmocka_unit_test(clear_parts_of_a_picture_neither_show_nor_shade),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
