#include "base/file.h"
#include "support/program.h"

/* Checks the header against `shape`, and copies out the `count` values after it. */
static void read_array(const char *path, const char *shape, float *values, size_t count)
{
    Text file = {0};
    assert_int_equal(file_read(path, 1 << 20, &file), 0);
    assert_memory_equal(file.bytes, "\x93NUMPY\x01\x00", 8);
    size_t start = 10 + (size_t)(unsigned char)file.bytes[8];
    assert_int_equal(start % 64, 0);
    assert_int_equal(file.length, start + count * sizeof(float));
    assert_contains(file.bytes + 10, shape);
    memcpy(values, file.bytes + start, count * sizeof(float));
    text_free(&file);
}

TEST(metrics_have_a_row_a_frame)
{
    assert_runs("sploosh sim pond.json");
    assert_string_equal(shell("ls -A out/pond").output, "metrics.csv\n");
    assert_string_equal(shell("head -n 1 out/pond/metrics.csv").output,
                        "frame,time,particles,pond.volume,pond.energy,pond.peak,middle\n");
    assert_runs("test $(wc -l < out/pond/metrics.csv) = 13");
    assert_contains(read_text("out/pond/metrics.csv"), "\n6,0.1,1,");
}

TEST(half_the_frame_rate_gives_every_other_row)
{
    assert_runs("sploosh sim pond.json -o a --frames 0:10:2 && sploosh sim pond.json -o b --set fps=30 &&"
                " cut -d, -f2- a/metrics.csv > rows && cut -d, -f2- b/metrics.csv | cmp - rows");
}

TEST(a_dump_names_quantities_frames_or_both)
{
    assert_runs("sploosh sim pond.json -o a --dump height --frames 1,2 && sploosh sim pond.json -o b --dump "
                "bodies,3");
    assert_runs("test $(ls a/*.height_000[12].npy | wc -l) = 2 && test $(ls a/*.npy | wc -l) = 2");
    assert_runs("test \"$(echo b/*.npy)\" = b/bodies_0003.npy");
}

TEST(dumps_agree_with_the_metrics)
{
    assert_runs("sploosh sim pond.json -o o --dump 3");
    assert_string_equal(shell("ls -A o").output,
                        "bodies_0003.npy\nmetrics.csv\nparticles_0003.npy\npond.height_0003.npy\n");
    float heights[17], particle[4], peak = 0;
    read_array("o/pond.height_0003.npy", "'shape': (17,)", heights, 17);
    for (int i = 0; i < 17; i++)
        peak = fmaxf(peak, fabsf(heights[i]));
    assert_true(peak > 0);
    assert_near(strtof(shell("grep ^3, o/metrics.csv | cut -d, -f6").output, NULL), peak, 0);
    assert_near(strtof(shell("grep ^3, o/metrics.csv | cut -d, -f7").output, NULL), heights[8], 0);

    read_array("o/particles_0003.npy", "'shape': (1, 4)", particle, 4);
    assert_near(particle[0], 4 + 90 * 0.05, 1e-3);
    assert_near(particle[3], -100 + 1080 * 0.05, 1e-3);
    read_array("o/bodies_0003.npy", "'shape': (0, 4)", particle, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(metrics_have_a_row_a_frame),
        POND_TEST(half_the_frame_rate_gives_every_other_row),
        POND_TEST(a_dump_names_quantities_frames_or_both),
        POND_TEST(dumps_agree_with_the_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
