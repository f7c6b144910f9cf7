#include "image/value_grid.h"

#include "support/testing.h"

TEST(shrinking_averages_by_area)
{
    ValueGrid grid = value_grid_resample((ValueGrid){3, 2, (float[]){0, 6, 12, 6, 12, 18}}, 2, 1, false);
    assert_near(grid.values[0], 5, 0);
    assert_near(grid.values[1], 13, 0);
    free(grid.values);
}

TEST(enlarging_keeps_a_slope_straight)
{
    ValueGrid grid = value_grid_resample((ValueGrid){3, 2, (float[]){0, 4, 8, 40, 44, 48}}, 12, 8, false);
    for (int y = 2; y < 6; y++)
        for (int x = 2; x < 10; x++)
            assert_near(grid.values[y * 12 + x], (x - 1.5) + 10 * (y - 1.5), 1e-5);
    free(grid.values);
}

TEST(enlarging_a_step_never_overshoots)
{
    ValueGrid grid = value_grid_resample((ValueGrid){4, 1, (float[]){0, 0, 1, 1}}, 40, 1, false);
    for (int x = 1; x < 40; x++)
        assert_between(grid.values[x], grid.values[x - 1], 1);
    assert_near(grid.values[0], 0, 0);
    assert_between(grid.values[15], 1e-3, 0.01); /* it eases in, where straight lines would give 0.05 */
    free(grid.values);
}

TEST(a_wrapped_map_has_no_seam)
{
    ValueGrid grid = value_grid_resample((ValueGrid){4, 1, (float[]){1, 5, 2, 9}}, 20, 1, true);
    ValueGrid rolled = value_grid_resample((ValueGrid){4, 1, (float[]){2, 9, 1, 5}}, 20, 1, true);
    for (int x = 0; x < 20; x++)
        assert_near(grid.values[x], rolled.values[(x + 10) % 20], 1e-5);
    free(grid.values);
    free(rolled.values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shrinking_averages_by_area),
        cmocka_unit_test(enlarging_keeps_a_slope_straight),
        cmocka_unit_test(enlarging_a_step_never_overshoots),
        cmocka_unit_test(a_wrapped_map_has_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
