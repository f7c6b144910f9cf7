/* The formats as a user meets them, in scenes. */
#include <unistd.h>

#include "image/input/decoders.h"
#include "support/program.h"

#define CHECK_PICTURE "sploosh check pond.json --set background.image="
#define CHECK_MAP "sploosh check pool.json --set water.0.bed.file="
#define RANGE " --set 'water.0.bed.range=[-2, -1]'"

static char *files;

static void add_files(void)
{
    assert_runs("cp '%s'/* .", files);
    write_text("pool.json",
               "{\"size\": [32, 24], \"water\": [{\"model\": \"shallow\", \"rect\": [0, 0, 19, 18], "
               "\"cells\": 19, \"bed\": {\"file\": \"color.png\"}}]}");
}

static void assert_refused(const char *command, const char *reason)
{
    const char *errors = assert_exits(2, "%s", command).errors;
    assert_contains(errors, reason);
    assert_string_equal(strchr(errors, '\n'), "\n");
}

TEST(a_picture_is_known_by_its_contents)
{
    NEEDS(WEBP);
    add_files();
    assert_runs(
        "cp lossless.webp art.jpg && for file in color.png art.jpg lossy.webp; do "
        "sploosh render pond.json --frames 0 -o out/$file --set background.image=$file || exit; done; "
        "cmp out/color.png/*.png out/art.jpg/*.png && ! cmp out/color.png/*.png out/lossy.webp/*.png");
}

TEST(a_map_is_the_same_in_every_lossless_format)
{
    NEEDS(WEBP);
    NEEDS(TIFF);
    add_files();
    assert_runs(
        "for file in color.png lossless.webp rgb_planes.tif u8_packbits.tif; do sploosh render pool.json "
        "--frames 0 -o out/$file --set water.0.bed.file=$file" RANGE " || exit; done; cd out && "
        "cmp color.png/*.png lossless.webp/*.png && cmp color.png/*.png rgb_planes.tif/*.png && "
        "! cmp color.png/*.png u8_packbits.tif/*.png");
}

TEST(only_whole_numbers_take_a_range)
{
    NEEDS(TIFF);
    add_files();
    assert_runs(CHECK_MAP "f32_tiles.tif");
    assert_refused(CHECK_MAP "f32_tiles.tif" RANGE, "remove \"range\"");
    assert_refused(CHECK_MAP "i16_tiles_bigtiff.tif", "the values that -32768 and 32767 stand for");
    write_text("a.r16", "12345678");
    assert_runs(CHECK_MAP "a.r16" RANGE);
    assert_refused(CHECK_MAP "a.r16", "\"a.r16\" is a raw file; add \"range\"");
}

TEST(another_format_is_told_which_are_read)
{
    add_files();
    write_text("a.png", "GIF89a");
    assert_refused(
        CHECK_PICTURE "a.png",
        "\"a.png\" is a GIF file; a picture must be a PNG, JPEG, WebP, Radiance HDR or OpenEXR file");
    assert_refused(CHECK_PICTURE "rgba.tif",
                   "is a TIFF file, which is read only as a map; a picture must be");
    assert_refused(CHECK_MAP "pool.json", "is in a format that is not read; a map must be a NumPy, TIFF,");
}

TEST(the_libraries_print_nothing)
{
    NEEDS(JPEG);
    NEEDS(TIFF);
    add_files();
    assert_null(strstr(assert_runs(CHECK_MAP "u16_geo_upside_down.tif" RANGE).errors, "TIFF"));
    assert_runs("head -c 200 baseline.jpg >cut.jpg && head -c 200 f64.tif >cut.tif");
    assert_refused(CHECK_PICTURE "cut.jpg", "\"cut.jpg\" is a damaged JPEG file (it is cut short)");
    assert_refused(CHECK_MAP "cut.tif", "\"cut.tif\" is a damaged TIFF file");
}

/* It is past the limit on bytes, so only a look before the reading can give this message. */
TEST(an_oversized_file_is_refused_unread)
{
    add_files();
    write_text("huge.r16", "");
    assert_int_equal(truncate("huge.r16", 2L * 40000 * 40000), 0);
    assert_refused(CHECK_MAP "huge.r16" RANGE, "\"huge.r16\" is 40000x40000 pixels, and the limit is 16384");
}

/* Empty files hide the real libraries. */
TEST(only_a_file_that_needs_a_missing_library_is_refused)
{
#ifndef __linux__
    skip();
#endif
    add_files();
    assert_runs("touch libjpeg.so.62 libjpeg.so.8 libwebp.so.7 libtiff.so.5 libtiff.so.6");
    assert_runs("export LD_LIBRARY_PATH=.; " CHECK_PICTURE "color.png");
    assert_refused("export LD_LIBRARY_PATH=.; " CHECK_PICTURE "grey.jpg", "lacks libjpeg-turbo");
    assert_refused("export LD_LIBRARY_PATH=.; " CHECK_PICTURE "lossy.webp", "lacks libwebp");
    assert_refused("export LD_LIBRARY_PATH=.; " CHECK_MAP "f64.tif", "lacks libtiff");
}

int main(void)
{
    files = realpath("tests/image/input/files", NULL);
    const struct CMUnitTest tests[] = {
        POND_TEST(a_picture_is_known_by_its_contents),
        POND_TEST(a_map_is_the_same_in_every_lossless_format),
        POND_TEST(only_whole_numbers_take_a_range),
        POND_TEST(another_format_is_told_which_are_read),
        POND_TEST(the_libraries_print_nothing),
        POND_TEST(an_oversized_file_is_refused_unread),
        POND_TEST(only_a_file_that_needs_a_missing_library_is_refused),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(files);
    return failures;
}
