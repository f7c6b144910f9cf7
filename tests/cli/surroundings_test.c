/* Neither the names of files nor the user's language change what is written. */
#include "base/memory.h"
#include "support/program.h"

TEST(paths_may_hold_spaces_accents_and_backslashes)
{
    static const char *const NAMES[] = {"my pond", "étang 池", "back\\slash", "100%s $HOME"};
    assert_runs("sploosh render pond.json -o plain");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_runs("name='%s'; mkdir \"$name\" && cp pond.json \"$name/$name.json\" &&"
                    " sploosh render \"$name/$name.json\" && sploosh diff plain \"out/$name\"",
                    NAMES[i]);
        assert_runs(
            "name='%s'; cp plain/frame_0003.png \"$name/fond d'été.png\" &&"
            " sploosh render \"$name/$name.json\" --set \"background.image=fond d'été.png\" -o over%zu &&"
            " sploosh diff over0 over%zu",
            NAMES[i], i, i);
    }
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    write_text("comma.def",
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    const char *comma = "unset LC_ALL; export LOCPATH=\"$PWD\" LC_NUMERIC=comma";
    if (strcmp(shell("localedef -c -i comma.def ./comma; %s; locale decimal_point", comma).output, ",\n") !=
        0)
        skip();
    const char *jobs = "sploosh render pond.json --set gravity=900.5 -o $o && sploosh sim pond.json -o $o";
    assert_runs("o=a; %s", jobs);
    assert_runs("%s; o=b; %s", comma, jobs);
    assert_same_output("a", "b");
    assert_contains(assert_exits(2, "%s; sploosh check pond.json --set gravity=900,5", comma).errors,
                    "gravity");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(paths_may_hold_spaces_accents_and_backslashes),
        POND_TEST(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
