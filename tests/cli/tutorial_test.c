/* Runs the tutorial's commands as they stand on its page. Tests start in the project's root. */
#include <unistd.h>

#include "support/program.h"

static char root[4096];

TEST(the_tutorial_does_what_it_says)
{
    assert_runs("sed -n '/^```sh$/,/^```$/p' '%s/docs/tutorial.md' | grep -v '^```' > steps.sh", root);
    assert_contains(assert_runs("set -e; . ./steps.sh").output, "the splash changed");
    const char *files[] = {"out/puddle/index.html",       "assets/sheet.png", "assets/sheet.json",
                           "assets/normal_sheet.png",     "feel/contact.png", "feel/index.html",
                           "feel/run_0008/frame_0029.png"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        assert_true(path_exists(files[i]));
}

int main(void)
{
    if (!getcwd(root, sizeof root)) return 1;
    const struct CMUnitTest tests[] = {FOLDER_TEST(the_tutorial_does_what_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
