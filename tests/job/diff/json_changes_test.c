#include "job/diff/reasons/json_changes.h"

#include <time.h>

#include "support/testing.h"

static cJSON *numbered(int first, int end)
{
    cJSON *object = cJSON_CreateObject();
    for (int i = first; i < end; i++) {
        char *key = string_format("%d", i);
        cJSON_AddNumberToObject(object, key, i);
        free(key);
    }
    return object;
}

static double time_to_list(const cJSON *a, const cJSON *b, Arena *lines)
{
    clock_t start = clock();
    json_list_changes("", "frames", a, b, lines);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

TEST(other_keys_take_little_longer_than_the_same_ones)
{
    cJSON *a = numbered(0, 20000), *b = numbered(1, 20001);
    Arena lines = {0};
    double same = time_to_list(a, a, &lines);
    assert_between(time_to_list(a, b, &lines), 0, 20 * same + 0.05);
    assert_int_equal(lines.count, 2);
    assert_string_equal(lines.blocks[0], "frames.0 changed from 0 to nothing");
    assert_string_equal(lines.blocks[1], "frames.20000 changed from nothing to 20000");
    arena_free(&lines);
    cJSON_Delete(a);
    cJSON_Delete(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(other_keys_take_little_longer_than_the_same_ones)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
