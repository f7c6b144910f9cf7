/* Sweeps and --watch simulate once for all looks, and write what they would without that. */
#include "support/program.h"

#define LOOKS "--vary background=red,blue,green "
#define SWEEP "sploosh sweep pond.json --size 16x12 --stats "

enum { POND_TICKS = 11 };

static long ticks_of(Outcome outcome)
{
    const char *line = strstr(outcome.errors, "\nticks ");
    assert_non_null(line);
    return line ? strtol(line + strlen("\nticks "), NULL, 10) : 0;
}

/* Returns the ticks that it took with the cache. */
static long assert_same_as_apart(int status, const char *options)
{
    assert_runs("rm -rf shared apart");
    Outcome shared = assert_exits(status, SWEEP "%s -o shared --threads 3", options);
    Outcome apart = assert_exits(status, SWEEP "%s -o apart --threads 1 --cache 0", options);
    assert_runs("diff -r shared apart");
    assert_int_equal(!strstr(shared.errors, "warning"), !strstr(apart.errors, "warning"));
    assert_true(ticks_of(shared) < ticks_of(apart));
    return ticks_of(shared);
}

TEST(each_simulation_is_run_once_in_any_order_of_axes)
{
    assert_int_equal(assert_same_as_apart(0, LOOKS "--vary gravity=5,9"), 2 * POND_TICKS);
    assert_int_equal(assert_same_as_apart(0, "--vary gravity=5,9 --sim-only " LOOKS), 2 * POND_TICKS);
    assert_int_equal(assert_same_as_apart(0, LOOKS "--shard 1/2"), POND_TICKS);
}

TEST(blur_motion_and_loops_are_shared)
{
    assert_int_equal(assert_same_as_apart(0, LOOKS "--motion-blur 2 --frames 0:2"), 3);
    assert_same_as_apart(0, LOOKS "--set loop=true --frames 1,9");
    write_text("pond.json",
               "{\"water\": [{\"model\": \"grid\", \"cells\": 8}], \"camera\": {\"view\": \"perspective\"},"
               "\"splashes\": [{\"x\": 3, \"y\": 3, \"speed\": 4}]}");
    assert_int_equal(assert_same_as_apart(0, "--vary camera.fov=30,50 --pass motion --frames 1:2"), 3);
}

TEST(fail_fast_keeps_the_order_of_the_runs)
{
    assert_exits(1, SWEEP "--vary background=red,nonsense,blue --fail-fast --threads 1 -o s");
    assert_contains(read_text("s/runs.csv"), "\n2,blue,failed,not run");
}

/* Renders, saves the edit, and renders again. */
static long watch_ticks(const char *edit)
{
    Outcome outcome =
        shell("await() { n=0; until [ $(grep -c ^Watching log) = $1 ] || [ $((n += 1)) = 3000 ]; do sleep "
              "0.01; done; }\n"
              ": > log; cp pond.json s.json; \"$SPLOOSH\" render s.json --watch --stats -o watched 2> log &\n"
              "await 1; sed 's/^{/{%s,/' pond.json > new.json; mv new.json s.json; await 2; kill $!; wait; "
              "cat log >&2",
              edit);
    assert_runs("sploosh render s.json -o fresh");
    assert_same_output("watched", "fresh");
    return ticks_of(outcome);
}

TEST(watching_simulates_again_only_for_another_simulation)
{
    assert_int_equal(watch_ticks("\"background\": \"red\""), POND_TICKS);
    assert_int_equal(watch_ticks("\"gravity\": 5"), 2 * POND_TICKS);
    assert_contains(assert_exits(2, "sploosh render pond.json --cache 9").errors, "add --watch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(each_simulation_is_run_once_in_any_order_of_axes),
        POND_TEST(blur_motion_and_loops_are_shared),
        POND_TEST(fail_fast_keeps_the_order_of_the_runs),
        POND_TEST(watching_simulates_again_only_for_another_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
