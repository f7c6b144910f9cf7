/* Rays against one swimmer, who lies along x with a length of 1. */
#include "ray_probe.h"
#include "render/objects/swimmers.h"
#include "support/testing.h"

static const double NEAR = 1000, FAR = 50; /* pixels */

static ProbeRay rays[TILE_PIXELS];
static ProbeHit hits[TILE_PIXELS];

static void trace(double pixels, float stroke, bool as_tile)
{
    Arena arena = {0};
    Primitives primitives = {0};
    swimmer_add(&primitives, &(SwimmerPose){.heading_x = 1, .length = 1, .stroke = stroke}, pixels);
    primitives_index(&primitives, &arena);
    KERNEL_PICK(ray_probe)(&primitives, rays, as_tile, hits);
    arena_free(&arena);
}

/* The most that the normal turns between neighbours, in a row of rays from above. */
static double sharpest_turn(double pixels, Vector from, Vector to)
{
    for (int i = 0; i < TILE_PIXELS; i++)
        rays[i] = (ProbeRay){vector_mix(from, to, (double)i / TILE_PIXELS), {0, 0, -1}, 1e-4, 0, 10};
    trace(pixels, 0, true);
    double sharpest = 0;
    for (int i = 1; i < TILE_PIXELS; i++) {
        assert_near(hits[i].coverage, 1, 1e-3);
        const float *a = hits[i - 1].normal, *b = hits[i].normal;
        sharpest = max_double(sharpest, vector_length((Vector){a[0] - b[0], a[1] - b[1], a[2] - b[2]}));
    }
    return sharpest;
}

/* In radians, from the back over the hip and down the thigh, and across the back. */
static void the_normal_has_no_crease_at_a_joint(void **state)
{
    (void)state;
    const Vector rows[][2] = {{{0, 0.035, 1}, {-0.44, 0.045, 1}}, {{0.02, -0.06, 1}, {0.02, 0.06, 1}}};
    for (int i = 0; i < 2; i++) {
        assert_near(sharpest_turn(NEAR, rows[i][0], rows[i][1]), 0, 0.06);
        assert_true(sharpest_turn(FAR, rows[i][0], rows[i][1]) > 0.2);
    }
}

/* One tile of a picture from above, at 120 pixels to the length. */
static void aim_down(int left, int top)
{
    for (int i = 0; i < TILE_PIXELS; i++) {
        int x = left + i % TILE_WIDTH, y = top + i / TILE_WIDTH;
        rays[i] = (ProbeRay){{x / 120.0, y / 120.0, 1}, {0, 0, -1}, 1 / 120.0, 0, 10};
    }
}

static double covered_area(double pixels)
{
    double area = 0;
    for (int top = -48; top < 48; top += TILE_PIXELS / TILE_WIDTH)
        for (int left = -96; left < 64; left += TILE_WIDTH) {
            aim_down(left, top);
            trace(pixels, 0.1f, true);
            for (int i = 0; i < TILE_PIXELS; i++)
                area += hits[i].coverage;
        }
    return area;
}

static void the_skin_covers_as_much_as_the_far_figure(void **state)
{
    (void)state;
    assert_near(covered_area(NEAR) / covered_area(FAR), 1, 0.08);
}

static void no_ray_depends_on_its_neighbours_or_the_lanes(void **state)
{
    (void)state;
    static ProbeHit first[TILE_PIXELS];
    for (int left = -96; left < 64; left += TILE_WIDTH) {
        aim_down(left, -4);
        trace(NEAR, 0.3f, true);
        memcpy(first, hits, sizeof hits);
        simd_use(SIMD_BASELINE);
        trace(NEAR, 0.3f, false);
        simd_use(simd_best());
        assert_memory_equal(first, hits, sizeof hits);
    }
}

int main(void)
{
    simd_use(simd_best());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_normal_has_no_crease_at_a_joint),
        cmocka_unit_test(the_skin_covers_as_much_as_the_far_figure),
        cmocka_unit_test(no_ray_depends_on_its_neighbours_or_the_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
