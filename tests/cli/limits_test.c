/* Each documented limit, from both sides. */
#include "base/memory.h"
#include "base/os/file.h"
#include "image/png/png_write.h"
#include "support/program.h"
#include "support/scenes.h"

#define GRID "--set 'water=[{\"model\": \"grid\"}]' "
#define ROW "--set 'water=[{\"model\": \"springs\"}]' "
#define BURST "--set 'emitters=[{\"position\": [9, 9]}]' --set emitters.0.burst="
/* With one cell 1 m wide, waves at 1 m/s and a tick of 1 s, a pool needs ceil((flow + 1) / 0.6) steps. */
#define POOL_FLOW                                                                                            \
    "--set gravity=1 --set tick_rate=1 --set 'water.0={\"model\": \"shallow\", \"cells\": 1, \"rect\": [0, " \
    "0, 1, 1]}' --set water.0.initial.flow_x="
/* With damping alone, a grid needs floor(damping / (2 tick_rate)) + 1. */
#define GRID_DAMPING                                                                                         \
    GRID "--set water.0.wave_speed=0 --set water.0.viscosity=0 --set water.0.tension=0 --set "               \
         "water.0.damping="
#define LIQUID "--set 'water=[{\"model\": \"liquid\", \"rect\": [0, 0, 16384, 16], \"cells\": 16384}]' "
#define CROWD GRID "--set 'crowds=[{\"count\": 1}]' --set crowds.0.count="

/* Caps CPU time, which load on the machine does not change, and memory, unless a sanitizer needs more. */
static const char *caps(void)
{
    return shell("ulimit -v 200000 && sploosh --version").status == 0 ? "ulimit -t 20; ulimit -v 200000"
                                                                      : "ulimit -t 20";
}

/* Its shore and bed would take a gigabyte. */
static const char LARGEST_POOL[] = JSON({
    "water" : [
        {"model" : "pipes", "cells" : 8192, "outline" : {"circle" : [ 5, 5, 4 ]}, "bed" : {"shape" :
                                                                                               "slope"}}
    ],
    "splashes" : [ {"x" : 5, "y" : 5, "speed" : 1} ]
});

/* The object and the list count as values too. */
static void write_values(const char *path, int count)
{
    Text text = {0};
    text_append(&text, "{\"size\": [0");
    for (int i = 3; i < count; i++)
        text_append(&text, ",0");
    text_append(&text, "]}");
    write_text(path, text_string(&text));
    text_free(&text);
}

static void write_picture(const char *path, int width, int height)
{
    Image image = {{width, height, 1, 8}, NEW_ARRAY(uint8_t, width * height)};
    Text file = {0};
    png_encode(&image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL, &file);
    assert_int_equal(file_write(path, file.bytes, file.length), 0);
    text_free(&file);
    free(image.samples);
}

TEST(input_just_past_a_limit_is_refused_before_any_work)
{
    static const struct {
        const char *arguments, *limit;
    } CASES[] = {
        {"render long.json", "limit of 64 MiB"},
        {"render many.json", "limit of 500000"},
        {"render deep.json", "limit of 64"},
        {"render a.json --set size=[16385,1]", "to 16384,"},
        {"render a.json --size 1x16385", "16384"},
        {"render a.json --set background.image=wide.png", "16384 a side; scale it down"},
        {"render a.json " GRID "--set background.image=tall.hdr", "16384x8192; scale it down"},
        {"render a.json --set background.image=long.png", "limit of 2304 MiB; compress it"},
        {"render a.json " ROW "--set water.0.count=1000001", "to 1000000,"},
        {"sim a.json " ROW
         "--set water.0.count=999999 --set 'water.1={\"model\": \"springs\", \"count\": 2}'",
         "1000001 springs"},
        {"render a.json " GRID "--set water.0.cells=8193", "limit of 67108864"},
        {"sim largest.json --set 'water.1={\"model\": \"grid\", \"cells\": 1}'", "67108865 cells"},
        {"render a.json " BURST "10000001", "to 10000000,"},
        {"sim a.json " BURST "10000000 --set 'emitters.1={\"position\": [9, 9], \"burst\": 1}'",
         "10000001 live particles"},
        {"render a.json " CROWD "1000001", "to 1000000,"},
        {"sim largest.json --set 'crowds=[{\"count\": 1000000}, {\"count\": 1}]'", "1000001 swimmers"},
        {"sim a.json " ROW "--set water.0.passes=65", "to 64,"},
        {"sim a.json " GRID "--set water.0.reach=9", "to 8,"},
        {"sim a.json " LIQUID "--set water.0.cells=16385", "16384 along a side"},
        {"sim a.json " LIQUID "--set gravity=7.1e6", "257 steps"},
        {"sim a.json " GRID_DAMPING "1200000", "10001 steps"},
        {"sim a.json " POOL_FLOW "5999.1", "10001 steps"},
        {"sim largest.json --set tick_rate=1 --set 'wave_machines.0={\"rect\": [4, 4, 1, 1], \"period\": 1, "
         "\"stroke\": 3.469}'",
         "10001 steps"},
        {"render largest.json --set background.image=large.png --set size.0=64 --set fps=1 --set "
         "duration=1000001",
         "1000001 frames"},
        {"sim a.json --set tick_rate=1 --set duration=2 --set warmup=1e9", "1000000001 ticks"},
        {"sweep largest.json --vary seed=0:1000000:1", "1,000,000"},
        {"sweep largest.json --vary seed=1:101:1 --vary gravity=1:9901:1", "1,000,000"},
    };
    write_text("a.json", "{}");
    write_text("largest.json", LARGEST_POOL);
    write_values("many.json", 500001);
    write_picture("wide.png", 16385, 1);
    write_text("tall.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8193 +X 16384\n");
    write_picture("large.png", 16384, 3300);
    assert_runs("dd if=/dev/null of=long.json bs=1 seek=67108865; printf %%065d 0 | tr 0 '[' >deep.json");
    assert_runs("cp large.png long.png && dd if=/dev/null of=long.png bs=1 seek=2415919105");
    assert_runs("dd if=/dev/null of=tall.hdr bs=1 seek=9000000");
    const char *limits = caps();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(assert_exits(2, "%s; sploosh %s -o o", limits, CASES[i].arguments).errors,
                        CASES[i].limit);
        assert_false(path_exists("o"));
    }
}

TEST(input_at_a_limit_is_accepted)
{
    static const char *const CASES[] = {
        "--set size=[16384,16384]",
        ROW "--set water.0.count=1000000 --set water.0.passes=64",
        GRID "--set water.0.cells=8192 --set water.0.reach=8",
        BURST "10000000",
        CROWD "1000000",
        LIQUID "--set gravity=7.08e6",
        GRID_DAMPING "1199999",
        POOL_FLOW "5998.9",
        "--set fps=1 --set duration=1000000",
        "--set tick_rate=1 --set duration=1 --set warmup=1e9",
    };
    write_text("a.json", "{}");
    write_picture("wide.png", 16384, 1025);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_runs("sploosh check a.json %s", CASES[i]);
    assert_contains(assert_runs("sploosh check a.json --set background.image=wide.png --resolved").output,
                    "wide.png");

    /* These two reach the reader, which finds other fault with them. */
    write_values("many.json", 500000);
    assert_contains(assert_exits(2, "sploosh check many.json").errors, "a list of 499998");
    assert_contains(
        assert_exits(2, "for c in [ ]; do printf %%064d 0 | tr 0 $c; done | sploosh check -").errors,
        "a scene is an object");
}

static void write_list(const char *start, const char *item, int count, const char *end)
{
    Text text = {0};
    text_append(&text, start);
    for (int i = 0; i < count; i++)
        text_printf(&text, "%s%s", i ? "," : "", item);
    text_append(&text, end);
    write_text("list.json", text_string(&text));
    text_free(&text);
}

TEST(a_list_may_reach_its_limit_and_not_pass_it)
{
    static const struct {
        const char *start, *item, *end;
        int limit;
        const char *message;
    } CASES[] = {
        {"{\"water\": [{\"model\": \"deep\", \"cells\": 8}], \"bodies\": [", "{\"position\": [1, 1, 1]}",
         "]}", 5000, "bodies.5000: this passes the limit of 5000 rigid bodies; remove some"},
        {"{\"water\": [", "{\"model\": \"liquid\", \"rect\": [0, 0, 999, 1], \"cells\": 2048}", "]}", 128,
         "water.128.cells: 4227072 cells in all are more than the limit of 4194304; set fewer cells"},
        {"{\"emitters\": [{\"position\": [9, 9], \"over_life\": {\"size\": [", "1", "]}}]}", 256,
         "over_life.size: expected a list of 1 to 256"},
        {"{\"palette\": [", "\"red\"", "]}", 256, "palette: expected a list of 1 to 256"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_list(CASES[i].start, CASES[i].item, CASES[i].limit, CASES[i].end);
        assert_runs("sploosh check list.json");
        write_list(CASES[i].start, CASES[i].item, CASES[i].limit + 1, CASES[i].end);
        assert_contains(assert_exits(2, "sploosh check list.json").errors, CASES[i].message);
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
        "sim a.json " POOL_FLOW "600 --set duration=2",
        "render large.json --size 8x8",
        "sweep a.json --vary seed=1:1000:1 --list",
    };
    Text large = {0};
    text_append(&large, "{\"duration\": 0.03, \"water\": [{\"model\": \"springs\"}], \"splashes\": [");
    for (int i = 0; i < 10000; i++)
        text_printf(&large, "{\"time\": %d, \"x\": 400, \"speed\": 100}, /* %200s */\n", i, "");
    text_append(&large, "]}");
    write_text("large.json", text_string(&large));
    text_free(&large);
    write_text("a.json", "{\"duration\": 0.03}");
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_runs("sploosh %s -o o%zu", CASES[i], i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(input_just_past_a_limit_is_refused_before_any_work),
        FOLDER_TEST(input_at_a_limit_is_accepted),
        FOLDER_TEST(a_list_may_reach_its_limit_and_not_pass_it),
        FOLDER_TEST(ten_times_ordinary_use_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
