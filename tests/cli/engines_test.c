/* Runs the commands of docs/engines.md as they stand on that page. Tests start in the project's root. */
#include <unistd.h>

#include "base/json/json.h"
#include "base/os/file.h"
#include "image/png/png_read.h"
#include "support/pictures.h"
#include "support/program.h"

enum { RED, GREEN, BLUE, ALPHA };

static char root[4096];

/* The page's shell blocks from one heading to the next. */
static Outcome run_section(const char *heading)
{
    assert_runs("sed -n '/^%s$/,/^## /p' '%s/docs/engines.md' | sed -n '/^```sh$/,/^```$/p' | grep -v '^```' "
                "> steps.sh",
                heading, root);
    return assert_runs("set -e; . ./steps.sh");
}

static int sample_at(const char *path, int x, int y, int channel)
{
    Text file = {0};
    Image image;
    assert_int_equal(file_read(path, 1 << 24, &file), 0);
    assert_true(png_decode(file.bytes, file.length, PNG_AS_RGBA_8, &image, &(Text){0}));
    int sample = picture_sample(&image, x, y, channel);
    image_free(&image);
    text_free(&file);
    return sample;
}

static int frames_of(const char *atlas_path, const char *animation)
{
    cJSON *atlas = json_parse_fragment(read_text(atlas_path));
    int count = cJSON_GetArraySize(json_member(json_member(atlas, "animations"), animation));
    cJSON_Delete(atlas);
    return count;
}

TEST(the_first_sheets_have_the_names_that_the_engines_ask_for)
{
    run_section("# Game engines");
    assert_int_equal(frames_of("water/sheet.json", "small"), 48);
    assert_int_equal(frames_of("water/sheet.json", "large"), 48);
    assert_int_equal(frames_of("tile/sheet.json", "color"), 64);
    assert_true(path_exists("water/sheet.tres") && path_exists("lit/normal_sheet.png"));
}

TEST(water_pours_through_a_level_that_stays_out_of_the_frames)
{
    assert_contains(run_section("## Water in your own level").output, "Same: 60 frames");
    assert_int_equal(frames_of("atlas/sheet.json", "water"), 30);
    assert_int_equal(frames_of("atlas/sheet.json", "lava"), 30);
    const char *water = "falls/water/frame_0000.png", *lava = "falls/lava/frame_0000.png";
    /* The basin is full, the air above it is not flooded, and only the preview shows the ledge. */
    assert_true(sample_at(water, 130, 155, ALPHA) > 128);
    assert_int_equal(sample_at(water, 220, 70, ALPHA), 0);
    assert_int_equal(sample_at(water, 40, 75, ALPHA), 0);
    assert_int_equal(sample_at("look/frame_0000.png", 40, 75, ALPHA), 255);
    assert_true(sample_at(water, 130, 155, BLUE) > sample_at(water, 130, 155, RED));
    assert_true(sample_at(lava, 130, 155, RED) > sample_at(lava, 130, 155, BLUE));
    assert_exits(1, "cp falls/water/frame_0001.png falls/water/frame_0000.png && "
                    "eval \"$(grep '^sploosh pack' steps.sh)\" && sploosh diff atlas.manifest.json atlas");
}

TEST(the_ocean_is_a_tile_with_the_numbers_that_its_shader_uses)
{
    run_section("## An ocean tile");
    assert_int_equal(frames_of("ocean2d/sheet.json", "color"), 96);
    assert_int_equal(frames_of("ocean2d/normal_sheet.json", "normal"), 96);
    const char *manifest = read_text("ocean.manifest.json");
    assert_contains(manifest, "\"tiles_x\": true");
    assert_contains(manifest, "\"tiles_y\": true");
    assert_contains(manifest, "\"rect\": [0, 0, 64, 64]");
    assert_contains(manifest, "\"bits\": 16, \"transfer\": \"linear\", \"range\": [-2, 2]");
    assert_contains(assert_exits(1, "cp ocean3d/foam_0000.png ocean3d/foam_0048.png && "
                                    "sploosh diff ocean.manifest.json ocean3d")
                        .output,
                    "1 of 288 frames");
}

TEST(the_river_has_a_flow_map)
{
    run_section("## Flow maps");
    assert_true(path_exists("maps/flow_0000.png") && path_exists("maps/foam_0000.png") &&
                path_exists("maps/mask_0000.png"));
}

int main(void)
{
    if (!getcwd(root, sizeof root)) return 1;
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_first_sheets_have_the_names_that_the_engines_ask_for),
        FOLDER_TEST(water_pours_through_a_level_that_stays_out_of_the_frames),
        FOLDER_TEST(the_ocean_is_a_tile_with_the_numbers_that_its_shader_uses),
        FOLDER_TEST(the_river_has_a_flow_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
