#include "support/pool_cases.h"

#include "support/devices.h"

void judge(Model model, const char *figure, double measured, double exact, double low, double high)
{
    print_message("| %s | %s | %.5g | exact %.5g | from %.5g to %.5g |\n",
                  model == MODEL_PIPES ? "pipes" : "shallow", figure, measured, exact, low, high);
    assert_between(measured, low, high);
}

void judge_error(Model model, const char *figure, double error, double limit)
{
    judge(model, figure, error, 0, 0, limit);
}

void judge_near(Model model, const char *figure, double measured, double exact, double share)
{
    judge(model, figure, measured, exact, exact * (1 - share), exact * (1 + share));
}

static int use_device(void **state)
{
    (void)state;
    device_use(test_device());
    return 0;
}

CMFixtureFunction pool_cases_choose(int count, char **arguments)
{
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return count > 2 ? use_device : NULL;
}
