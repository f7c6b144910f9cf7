/* Cases that run in both pool models, and print each figure as a row of a table. */
#pragma once

#include "support/pool_trial.h"
#include "support/testing.h"

#define CASE(name)                                                                                           \
    static void name##_case(Model model);                                                                    \
    TEST(pipes_##name) { name##_case(MODEL_PIPES); }                                                         \
    TEST(shallow_##name) { name##_case(MODEL_SHALLOW); }                                                     \
    static void name##_case(Model model)
#define BOTH_MODELS(name) cmocka_unit_test(pipes_##name), cmocka_unit_test(shallow_##name)

void judge(Model model, const char *figure, double measured, double exact, double low, double high);
void judge_error(Model model, const char *figure, double error, double limit);
void judge_near(Model model, const char *figure, double measured, double exact, double share);

/* The first argument picks cases by name, and a second moves them to the tests' OpenCL device. Returns the
 * group's setup. */
CMFixtureFunction pool_cases_choose(int count, char **arguments);
