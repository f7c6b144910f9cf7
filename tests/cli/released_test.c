/* What sploosh 0.1.0 wrote must keep opening. It wrote tests/released/0.1.0, which is never made again:
 * scene.json by `check --resolved`, and the folders by RENDER and SWEEP below, each as two shards. */
#include "support/program.h"

#define RENDER "sploosh render scene.json --pass mask --format none "
#define SWEEP "sploosh sweep scene.json --sim-only --vary water.pond.tension=0.02,-1 "

static char *released;

static void copy_released(void) { assert_runs("cp -R '%s'/. .", released); }

TEST(diff_reads_a_released_manifest)
{
    copy_released();
    assert_runs("sploosh render scene.json --pass mask -o new");
    assert_contains(assert_runs("sploosh diff render/manifest.json new").output, "Same: 3 frames");
    assert_runs(RENDER "-o other --set splashes.0.x=4");
    const char *output = assert_exits(1, "sploosh diff render/manifest.json other").output;
    assert_contains(output, "version changed from \"sploosh 0.1.0\"");
    assert_contains(output, "splashes.0.x changed from 16 to 4");
}

TEST(released_shards_are_collected_as_their_release_would)
{
    copy_released();
    assert_runs("mv render/manifest.json whole.json && " RENDER "-o render --collect");
    assert_runs("cmp whole.json render/manifest.json");
    assert_contains(assert_exits(2, RENDER "-o render --collect --set seed=1").errors, "from another job");
}

TEST(shards_of_two_releases_do_not_mix)
{
    copy_released();
    assert_runs(RENDER "-o render --shard 2/2");
    assert_contains(assert_exits(2, RENDER "-o render --collect").errors, "not sploosh 0.1.0");
    assert_exits(1, SWEEP "--vary seed=0,1 -o new");
    assert_runs("cp sweep/records/0000.json new/records");
    assert_contains(assert_exits(2, SWEEP "--vary seed=0,1 -o new --collect").errors,
                    "run_0001 in new is from another job or version");
}

TEST(a_render_deletes_the_tail_that_a_released_manifest_lists)
{
    copy_released();
    assert_runs("touch render/mask_0002.png && sploosh render scene.json --pass mask --set duration=0.03 -o "
                "render --resume");
    assert_string_equal(shell("cd render; echo *.png").output, "mask_0000.png mask_0001.png\n");
}

TEST(resume_brings_a_released_sweep_up_to_date)
{
    copy_released();
    assert_exits(1, SWEEP "-o sweep --resume");
    assert_exits(1, SWEEP "-o new");
    assert_runs("diff -r new sweep");
}

TEST(a_released_sweep_is_collected_as_it_is)
{
    copy_released();
    assert_exits(1, SWEEP "-o sweep --collect");
    assert_contains(read_text("sweep/runs.csv"), "\n0,0.02,ok,");
    assert_contains(read_text("sweep/runs.csv"), "\n1,-1,failed,");
    assert_runs("diff -r sweep/records '%s'/sweep/records", released);
    assert_exits(2, SWEEP "-o sweep --collect --set seed=1");
}

int main(void)
{
    released = realpath("tests/released/0.1.0", NULL);
    if (!released) return 1;
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(diff_reads_a_released_manifest),
        FOLDER_TEST(released_shards_are_collected_as_their_release_would),
        FOLDER_TEST(shards_of_two_releases_do_not_mix),
        FOLDER_TEST(a_render_deletes_the_tail_that_a_released_manifest_lists),
        FOLDER_TEST(resume_brings_a_released_sweep_up_to_date),
        FOLDER_TEST(a_released_sweep_is_collected_as_it_is),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(released);
    return failures;
}
