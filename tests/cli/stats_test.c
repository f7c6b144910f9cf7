#include <stdlib.h>
#include <string.h>

#include "support/program.h"

static double figure(Outcome outcome, const char *label)
{
    const char *line = strstr(outcome.errors, label);
    assert_non_null(line);
    return line ? strtod(line + strlen(label), NULL) : 0;
}

static void stats_change_no_file(void **state)
{
    (void)state;
    Outcome outcome = assert_runs("sploosh render pond.json -q --threads 3 --stats -o with");
    assert_string_equal(outcome.output, "");
    assert_true(figure(outcome, "drawing") > 0 && figure(outcome, "encoding") > 0);
    assert_true(figure(outcome, "wall time") > 0 && figure(outcome, "peak memory") > 0);
    assert_string_equal(assert_runs("sploosh render pond.json -q -o without").errors, "");
    assert_same_output("with", "without");
}

static void nested_work_counts_once(void **state)
{
    (void)state;
    Outcome outcome = assert_runs("sploosh sweep pond.json -q --threads 3 --vary seed=1:4:1 --stats");
    double parts = figure(outcome, "simulation") + figure(outcome, "drawing") + figure(outcome, "encoding");
    assert_true(parts > 0 && parts <= figure(outcome, "CPU time"));
}

static void sim_draws_nothing(void **state)
{
    (void)state;
    Outcome outcome = assert_runs("sploosh sim pond.json -q --stats");
    assert_true(figure(outcome, "simulation") > 0 && figure(outcome, "drawing") == 0);
}

static void watching_refuses_a_stream(void **state)
{
    (void)state;
    Outcome outcome = assert_exits(2, "sploosh render pond.json --watch --format y4m -o -");
    assert_non_null(strstr(outcome.errors, "--watch"));
    assert_string_equal(outcome.output, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {POND_TEST(stats_change_no_file), POND_TEST(nested_work_counts_once),
                                       POND_TEST(sim_draws_nothing), POND_TEST(watching_refuses_a_stream)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
