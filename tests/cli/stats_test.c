#include "support/program.h"

static double figure(Outcome outcome, const char *label)
{
    const char *line = strstr(outcome.errors, label);
    assert_non_null(line);
    return line ? strtod(line + strlen(label), NULL) : 0;
}

TEST(stats_change_no_file)
{
    Outcome outcome = assert_runs("sploosh render pond.json -q --threads 3 --stats -o with");
    assert_string_equal(outcome.output, "");
    assert_true(figure(outcome, "drawing") > 0 && figure(outcome, "encoding") > 0);
    assert_true(figure(outcome, "wall time") > 0 && figure(outcome, "peak memory") > 0);
    assert_string_equal(assert_runs("sploosh render pond.json -q -o without").errors, "");
    assert_same_output("with", "without");
}

TEST(nested_work_counts_once)
{
    Outcome outcome = assert_runs("sploosh sweep pond.json -q --threads 3 --vary seed=1:4:1 --stats");
    double parts = figure(outcome, "simulation") + figure(outcome, "drawing") + figure(outcome, "encoding");
    assert_true(parts > 0 && parts <= figure(outcome, "CPU time"));
}

TEST(sim_draws_nothing)
{
    Outcome outcome = assert_runs("sploosh sim pond.json -q --stats");
    assert_true(figure(outcome, "simulation") > 0 && figure(outcome, "drawing") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(stats_change_no_file),
        POND_TEST(nested_work_counts_once),
        POND_TEST(sim_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
