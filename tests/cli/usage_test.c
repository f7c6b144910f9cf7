#include "base/memory.h"
#include "base/version.h"
#include "cli/command.h"
#include "support/program.h"

TEST(every_command_has_help_with_an_example)
{
    const char *overview = assert_runs("sploosh --help").output;
    for (const Command *const *command = COMMANDS; *command; command++) {
        assert_contains(overview, (*command)->summary);
        const char *help = assert_runs("sploosh %s --help", (*command)->name).output;
        assert_contains(help, (*command)->examples[0]);
        for (const OptionId *id = (*command)->options; *id; id++)
            assert_contains(help, OPTIONS[*id].name);
    }
    assert_string_equal(assert_runs("sploosh --version").output, SPLOOSH_PROGRAM "\n");
}

TEST(bad_usage_names_the_cure_and_writes_nothing)
{
    static const char *const CASES[][2] = {
        {"", "Usage:"},
        {"rendr pond.json", "did you mean \"render\"?"},
        {"pond.json", "sploosh render pond.json"},
        {"render", "needs SCENE"},
        {"render pond.json pond.json", "too many"},
        {"render missing.json", "missing.json"},
        {"render pond.json --frmaes 1", "did you mean --frames?"},
        {"render pond.json --res", "did you mean --resume?"},
        {"render pond.json -z", "no option -z"},
        {"render pond.json --size", "needs a value"},
        {"render pond.json --quiet=1", "takes no value"},
        {"render pond.json -o ''", "needs a value"},
        {"render pond.json -o -", "needs a folder"},
        {"render pond.json -o pond.json/frames", "a file is in the way"},
        {"render pond.json --size 16385x1", "from 1 to 16384"},
        {"render pond.json --size 10x10x", "WxH"},
        {"render pond.json --threads 0", "from 1"},
        {"render pond.json --simd mmx", "scalar, baseline"},
        {"render pond.json --shard 3/2", "I from 1 to N"},
        {"render pond.json --shard 1/2 --collect", "leave out --shard"},
        {"render pond.json --frames 12", "frames 0 to 11"},
        {"render pond.json --set water.0.tensoin=1", "tension"},
        {"sim pond.json --dump 5:1", "--dump"},
        {"sim pond.json --dump hieght", "use height"},
        {"sim pond.json --resume", "sim has no option --resume"},
        {"init rokc", "did you mean \"rock\"?"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Outcome outcome = assert_exits(2, "sploosh %s", CASES[i][0]);
        assert_contains(outcome.errors, CASES[i][1]);
        assert_string_equal(outcome.output, "");
    }
    assert_string_equal(shell("ls -A").output, "pond.json\n");
}

TEST(options_go_on_either_side_of_operands)
{
    assert_runs("POSIXLY_CORRECT=1 sploosh render -qoa pond.json --frames=1 && test -e a/frame_0001.png");
    assert_runs("cp pond.json ./-odd.json && sploosh sim -- -odd.json && test -e out/-odd/metrics.csv");
}

TEST(a_list_given_twice_gets_a_warning)
{
    assert_contains(assert_runs("sploosh render pond.json --pass color --pass normal").errors,
                    "--pass color,normal");
    assert_string_equal(assert_runs("sploosh check pond.json --set fps=1 --set fps=2").errors, "");
}

TEST(every_example_is_described_and_loads)
{
    assert_contains(assert_runs("sploosh init").output, "rock ");
    assert_runs("sploosh init | while read name description; do"
                " test -n \"$description\" && sploosh init $name | sploosh check - || exit 1; done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(every_command_has_help_with_an_example),
        POND_TEST(bad_usage_names_the_cure_and_writes_nothing),
        POND_TEST(options_go_on_either_side_of_operands),
        POND_TEST(a_list_given_twice_gets_a_warning),
        FOLDER_TEST(every_example_is_described_and_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
