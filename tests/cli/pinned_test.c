#include "support/testing.h"

TEST(every_example_scene_matches_its_pinned_manifest) { assert_int_equal(system("tests/pin.sh check"), 0); }

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_example_scene_matches_its_pinned_manifest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
