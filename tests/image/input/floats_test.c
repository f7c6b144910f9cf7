/* OpenEXR and Radiance files, as maps and skies. OpenEXR's C++ library wrote the .exr files: each is 19 by
 * 18, and its k-th channel of R, G, B and A holds x + y / 4 + 64 k. */
#include "base/os/file.h"
#include "image/exr/exr_read.h"
#include "image/input/decoders.h"
#include "image/radiance/radiance_read.h"
#include "support/program.h"

#define FOLDER "tests/image/input/files/"
#define CHECK_SKY "sploosh check pool.json --set background.image="
#define CHECK_MAP "sploosh check pool.json --set water.0.bed.file="

static char *files;

static Text fixture(const char *name)
{
    Text contents = {0};
    char *path = string_format(FOLDER "%s", name);
    assert_int_equal(file_read(path, 1 << 20, &contents), 0);
    free(path);
    return contents;
}

static void assert_ramp(const char *name, int most_channels, int channels)
{
    Text file = fixture(name), problem = {0};
    Image image;
    assert_true(exr_decode((uint8_t *)file.bytes, file.length, most_channels, &image, &problem));
    assert_memory_equal(&image.shape, (&(ImageShape){19, 18, channels, 32}), sizeof image.shape);
    for (int y = 0; y < 18; y++)
        for (int x = 0; x < 19; x++)
            for (int c = 0; c < channels; c++)
                assert_true(image_float_row(&image, y)[x * channels + c] == x + y / 4.0f + 64 * c);
    image_free(&image);
    text_free(&file);
}

TEST(every_layout_of_exr_gives_its_samples)
{
    NEEDS(EXR);
    static const struct {
        const char *name;
        int channels;
    } FILES[] = {{"half_piz.exr", 4}, {"float_zip_offset.exr", 3}, {"mixed_tiles.exr", 4}, {"y_pxr24.exr", 1},
                 {"z_rle.exr", 1},    {"y_plain.exr", 1}};
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        assert_ramp(FILES[i].name, 4, FILES[i].channels);
        assert_ramp(FILES[i].name, 3, FILES[i].channels == 1 ? 1 : 3);
        assert_ramp(FILES[i].name, 1, 1);
    }
}

TEST(a_radiance_file_gives_its_samples)
{
    NEEDS(HDR);
    Text file = fixture("sky.hdr"), problem = {0};
    Image image;
    assert_true(radiance_decode((uint8_t *)file.bytes, file.length, &image, &problem));
    assert_memory_equal(image_float_row(&image, 2) + 3 * 4,
                        ((float[]){132 / 256.0f, 130 / 256.0f, 200 / 256.0f}), 12);
    assert_true(image_float_row(&image, 1)[3 * 5] == 133 * 16);
    image_free(&image);
    text_free(&file);
}

TEST(a_file_cut_short_anywhere_is_refused)
{
    NEEDS(EXR);
    NEEDS(HDR);
    static const char *const NAMES[] = {"sky.hdr", "half_piz.exr", "float_zip_offset.exr", "y_plain.exr"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        Text file = fixture(NAMES[i]), problem = {0};
        Image image;
        for (size_t count = 4; count < file.length; count++)
            assert_false(i ? exr_decode((uint8_t *)file.bytes, count, 4, &image, &problem)
                           : radiance_decode((uint8_t *)file.bytes, count, &image, &problem));
        text_free(&problem);
        text_free(&file);
    }
}

static void add_files(void)
{
    assert_runs("cp '%s'/*.exr '%s'/*.hdr '%s'/*.png .", files, files, files);
    write_text("pool.json",
               "{\"size\": [32, 24], \"water\": [{\"model\": \"shallow\", \"rect\": [0, 0, 19, 18], "
               "\"cells\": 19, \"level\": 30, \"bed\": -1}]}");
}

static void assert_refused(const char *command, const char *reason)
{
    assert_contains(assert_exits(2, "%s", command).errors, reason);
}

TEST(an_exr_map_is_read_as_it_is)
{
    NEEDS(EXR);
    add_files();
    assert_runs("for file in half_piz y_pxr24; do sploosh sim pool.json --frames 0 --dump depth -o $file "
                "--set water.0.bed.file=$file.exr || exit; done; cmp half_piz/*.npy y_pxr24/*.npy");
    Text dump = {0};
    assert_runs("cp half_piz/*.npy depth.npy");
    assert_int_equal(file_read("depth.npy", 1 << 20, &dump), 0);
    float last;
    memcpy(&last, dump.bytes + dump.length - sizeof last, sizeof last);
    assert_near(last, 30 - (18 + 17 / 4.0), 1e-5);
    text_free(&dump);
    assert_refused(CHECK_MAP "half_piz.exr --set 'water.0.bed.range=[0, 1]'", "remove \"range\"");
    assert_refused(CHECK_MAP "nan.exr", "nan.exr");
    assert_runs(CHECK_MAP "nan.exr --set water.0.bed.nodata=nan");
}

TEST(a_bad_sky_is_refused_by_name)
{
    NEEDS(EXR);
    NEEDS(HDR);
    add_files();
    assert_runs("touch empty.hdr && head -c 900 half_piz.exr >cut.exr && head -c 200 sky.hdr >cut.hdr");
    write_text("tall.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 40000\n");
    assert_refused(CHECK_SKY "absent.exr", "absent.exr");
    assert_refused(CHECK_SKY "empty.hdr", "\"empty.hdr\" is empty");
    assert_refused(CHECK_SKY "cut.exr", "\"cut.exr\" is a damaged OpenEXR file");
    assert_refused(CHECK_SKY "cut.hdr", "\"cut.hdr\" is a damaged Radiance HDR file (it is cut short)");
    assert_refused(CHECK_SKY "tall.hdr", "\"tall.hdr\" is 40000x20000 pixels, and the limit is");
    assert_refused(CHECK_SKY "wide.exr", "\"wide.exr\" is 16385x1 pixels, and the limit is");
    assert_refused(CHECK_SKY "dwa.exr", "with DWA compression");
    assert_refused(CHECK_SKY "b44.exr", "with B44 compression");
    assert_refused(CHECK_SKY "layers.exr", "neither R, G and B channels nor Y");
    assert_refused(CHECK_MAP "sky.hdr", "is read only as a sky");
    assert_refused("sploosh check pool.json --set water.0.floor.image=half_piz.exr",
                   "only as a sky or a map");
    assert_refused("sploosh check pond.json --set background.image=sky.hdr",
                   "only the top and perspective views");
    assert_contains(assert_runs(CHECK_SKY "half_piz.exr").errors, "twice as wide as it is high");
    assert_contains(shell(CHECK_SKY "color.png --set background.angle=9").errors,
                    "a Radiance HDR or OpenEXR image");
    assert_string_equal(assert_runs(CHECK_SKY "sky.hdr --set background.angle=9 -q").errors, "");
}

int main(void)
{
    files = realpath(FOLDER, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_of_exr_gives_its_samples),
        cmocka_unit_test(a_radiance_file_gives_its_samples),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        POND_TEST(an_exr_map_is_read_as_it_is),
        POND_TEST(a_bad_sky_is_refused_by_name),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(files);
    return failures;
}
