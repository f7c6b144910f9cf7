#include "support/program.h"

#define RENDER "sploosh render pond.json --pass normal,height,mask "

TEST(only_the_named_passes_are_written_and_described)
{
    assert_runs(RENDER "--frames 2 --set export.normals=directx --set 'export.height_range=[-4,6.5]' -o a");
    assert_string_equal(shell("ls a").output,
                        "height_0002.png\nmanifest.json\nmask_0002.png\nnormal_0002.png\n");
    assert_contains(read_text("a/manifest.json"), "\"convention\": \"directx\"");
    assert_contains(read_text("a/manifest.json"),
                    "\"bits\": 16, \"transfer\": \"linear\", \"range\": [-4, 6.5]");
}

TEST(a_bad_pass_writes_nothing)
{
    assert_contains(assert_exits(2, "sploosh render pond.json --pass mask,").errors,
                    "--pass takes color, normal");
    assert_contains(assert_exits(2, "sploosh render pond.json --pass caustics").errors, "top view");
    assert_exits(2, "sploosh sweep pond.json --pass caustics --vary seed=1,2");
    assert_exits(2, RENDER "--set 'export.height_range=[1,1]'");
    assert_false(path_exists("out"));
}

#define DISPLACE "sploosh render hump.json --size 45x30 --frames 0:3 --pass displacement "

TEST(displacement_has_three_channels_of_sixteen_bits_in_every_format_that_can_hold_them)
{
    write_text("hump.json",
               "{\"export\": {\"displacement_range\": [-2, 3]}, \"water\": [{\"model\": \"grid\", "
               "\"cells\": 16, \"initial\": {\"height\": {\"shape\": \"hump\"}}}]}");
    assert_runs(DISPLACE "-o a && " DISPLACE "--format sheet -o b && " DISPLACE "--format apng -o c");
    assert_contains(read_text("a/manifest.json"),
                    "\"channels\": 3, \"bits\": 16, \"transfer\": \"linear\", \"range\": [-2, 3]");
    assert_runs("for d in a b c; do sploosh diff $d/manifest.json $d || exit; done && sploosh pack a -o d");
    assert_runs("sploosh pack b -o e && cmp d/displacement_sheet.png e/displacement_sheet.png");
    assert_runs("cp -r a f && cp a/displacement_0000.png f/displacement_0003.png");
    assert_contains(assert_exits(1, "sploosh diff a f").output, "1 of 4 frames");
    assert_contains(assert_exits(2, DISPLACE "--format gif").errors, "use --format apng");
    assert_contains(assert_exits(2, DISPLACE "--format y4m").errors, "use --format apng");
    assert_contains(assert_exits(2, "sploosh render pond.json --pass displacement").errors, "top view");
}

TEST(shards_resuming_and_diff_need_no_color)
{
    assert_runs(RENDER "-o a && " RENDER "-o b --shard 1/2 && " RENDER "-o b --shard 2/2 && " RENDER
                       "-o b --collect");
    assert_runs("cmp a/manifest.json b/manifest.json && sploosh diff a/manifest.json b");
    assert_runs("cp b/height_0003.png b/height_0009.png && ls -i b/height_0003.png > before");
    assert_exits(1, "sploosh diff a/manifest.json b");
    assert_runs(RENDER "-o b --resume && sploosh diff a b && ls -i b/height_0003.png | cmp - before");
}

TEST(stale_frames_go_only_from_the_passes_written)
{
    assert_runs(RENDER "-o a && sploosh render pond.json -o a --pass mask --set duration=0.1");
    assert_false(path_exists("a/mask_0011.png"));
    assert_true(path_exists("a/height_0011.png"));
}

TEST(a_sweep_shows_its_first_pass)
{
    assert_runs("sploosh sweep pond.json --pass mask,height --vary seed=1,2 -o a");
    assert_true(path_exists("a/run_0001/mask_0011.png"));
    assert_contains(read_text("a/index.html"), "\"prefix\": \"height\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(only_the_named_passes_are_written_and_described),
        POND_TEST(a_bad_pass_writes_nothing),
        POND_TEST(displacement_has_three_channels_of_sixteen_bits_in_every_format_that_can_hold_them),
        POND_TEST(shards_resuming_and_diff_need_no_color),
        POND_TEST(stale_frames_go_only_from_the_passes_written),
        POND_TEST(a_sweep_shows_its_first_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
