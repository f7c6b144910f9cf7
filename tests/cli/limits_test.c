/* Each documented limit, from both sides. */
#include "base/memory.h"
#include "support/program.h"

#define GRID "--set 'water=[{\"model\": \"grid\"}]' "
#define ROW "--set 'water=[{\"model\": \"springs\"}]' "
#define BURST "--set 'emitters=[{\"position\": [9, 9]}]' --set emitters.0.burst="
#define CROWD GRID "--set 'crowds=[{\"count\": 1}]' --set crowds.0.count="

/* Caps CPU time, which load on the machine does not change, and memory, unless a sanitizer needs more. */
static const char *caps(void)
{
    return shell("ulimit -v 200000 && sploosh --version").status == 0 ? "ulimit -t 20; ulimit -v 200000"
                                                                      : "ulimit -t 20";
}

static void write_numbers(const char *path, int count)
{
    Text text = {0};
    text_append(&text, "{\"size\": [0");
    for (int i = 1; i < count; i++)
        text_append(&text, ",0");
    text_append(&text, "]}");
    write_text(path, text_string(&text));
    text_free(&text);
}

TEST(input_just_past_a_limit_is_refused_before_any_work)
{
    static const struct {
        const char *arguments, *limit;
    } CASES[] = {
        {"render long.json", "64 MiB"},
        {"render many.json", "limit of 500000"},
        {"render deep.json", "limit of 64"},
        {"render a.json --set size=[16385,1]", "16384"},
        {"render a.json --size 1x16385", "16384"},
        {"render a.json " ROW "--set water.0.count=1000001", "1000000"},
        {"render a.json " GRID "--set water.0.cells=8193", "limit"},
        {"sim a.json --set 'water=[{\"model\": \"pipes\", \"cells\": 8192, \"bed\": {\"shape\": \"bowl\"}},"
         " {\"model\": \"grid\", \"cells\": 1}]'",
         "limit"},
        {"render a.json " BURST "10000001", "10000000"},
        {"render a.json " CROWD "1000001", "1000000"},
        {"sim a.json " GRID "--set 'crowds=[{\"count\": 1000000}, {\"count\": 1}]'", "1000000"},
        {"sim a.json " ROW "--set water.0.passes=65", "64"},
        {"sim a.json " GRID "--set water.0.reach=9", "8"},
        {"sim a.json " GRID "--set water.0.wave_speed=100000", "10000"},
        {"render a.json --set fps=1 --set duration=1000001", "limit of 1000000"},
        {"sim a.json --set tick_rate=1 --set duration=1 --set warmup=1e9 --set fps=2", "limit of 1000000000"},
        {"sweep a.json --vary seed=0:1000000:1", "1,000,000"},
        {"sweep a.json --vary seed=1:1000:1 --vary gravity=0:1000:1", "1,000,000"},
    };
    write_text("a.json", "{}");
    write_numbers("many.json", 500000);
    assert_runs("dd if=/dev/null of=long.json bs=1 seek=67108865; printf %%065d 0 | tr 0 '[' >deep.json");
    const char *limits = caps();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(assert_exits(2, "%s; sploosh %s -o o", limits, CASES[i].arguments).errors,
                        CASES[i].limit);
        assert_false(path_exists("o"));
    }
}

TEST(ten_times_ordinary_use_runs)
{
    static const char *const CASES[] = {
        "render a.json " ROW "--size 16384x2",
        "render a.json " ROW "--size 2x16384",
        "sim a.json " ROW "--set water.0.count=20000 --set water.0.passes=64",
        "sim a.json " GRID "--set water.0.cells=810",
        "sim a.json " GRID "--set water.0.cells=32 --set water.0.reach=8 --set water.0.wave_speed=1000",
        "sim a.json " BURST "100000",
        "sim a.json " CROWD "10000 --set water.0.rect=[0,0,300,300]",
        "sim a.json " ROW "--set duration=30 --set warmup=100",
        "sweep a.json --vary seed=1:1000:1 --list",
    };
    write_text("a.json", "{\"duration\": 0.03}");
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_runs("sploosh %s -o o%zu", CASES[i], i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(input_just_past_a_limit_is_refused_before_any_work),
        FOLDER_TEST(ten_times_ordinary_use_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
