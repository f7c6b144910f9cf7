/* diff looks at every output of every format, and says so where it cannot. */
#include <png.h>

#include "base/os/file.h"
#include "image/png/png_chunks.h"
#include "image/png/png_read.h"
#include "image/png/png_write.h"
#include "support/program.h"

#define RENDER "sploosh render -q pond.json "
#define KEEP "&& cp out/manifest.json kept.json && cp -R out golden"
#define PAGES "--format sheet --padding 3 --extrude 2 --max-size 220 --pass color,mask "

static Text load(const char *path)
{
    Text file = {0};
    assert_int_equal(file_read(path, 1 << 24, &file), 0);
    return file;
}

static void store(const char *path, Text *file)
{
    assert_int_equal(file_write(path, file->bytes, file->length), 0);
    text_free(file);
}

static void spoil_pixel(const char *path, int x, int y)
{
    Text file = load(path);
    Image image;
    assert_true(png_decode(file.bytes, file.length, PNG_AS_RGBA_8, &image, &(Text){0}));
    uint8_t *pixel = image_row(&image, y) + 4 * x;
    pixel[0] ^= 0x80, pixel[3] = 255;
    text_clear(&file);
    png_encode(&image, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL, &file);
    store(path, &file);
    image_free(&image);
}

static void spoil_byte(const char *path, size_t from_end)
{
    Text file = load(path);
    file.bytes[file.length - from_end] ^= 1;
    store(path, &file);
}

/* Against the manifest, from either side, and against the folder. Then mends the folder. */
static void assert_seen(const char *by_manifest, const char *by_folder)
{
    assert_contains(assert_exits(1, "sploosh diff kept.json out").output, by_manifest);
    assert_exits(1, "sploosh diff out kept.json");
    assert_contains(assert_exits(1, "sploosh diff golden out").output, by_folder);
    assert_exits(2, "sploosh diff new.json out --update");
    assert_runs("cp golden/* out");
}

TEST(every_part_of_a_sheet_is_checked)
{
    static const char *const OPTIONS[] = {"", "--set background=transparent --power-of-two --max-size 256",
                                          "--set background=transparent --premultiply"};
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        assert_runs("rm -rf out golden; " RENDER PAGES "--columns 2 %s -o out " KEEP, OPTIONS[i]);
        assert_string_equal(assert_runs("sploosh diff kept.json out").output, "Same: 24 frames\n");
        spoil_pixel("out/mask_sheet_1.png", 2, 2);
        assert_seen("another pixel hash, in mask_sheet_1.png", "mask_sheet_1.png: 1 pixel");
        spoil_pixel("out/sheet.png", 0, 9);
        assert_seen("sheet.png: 1 pixel differs outside the frames", "sheet.png: 1 pixel");
        spoil_pixel("out/sheet.png", 69, 9);
        assert_seen("sheet.png: 1 pixel differs outside the frames", "sheet.png: 1 pixel");
    }
    write_text("out/sheet.json", "{}");
    assert_seen("sheet.json: frames changed", "sheet.json: frames changed");
    assert_runs("sed '2,3s/\"x\": 2/\"x\": 3/' golden/sheet_1.json > out/sheet_1.json");
    assert_seen("frame.x changed from 2 to 3", "frame.x changed from 2 to 3");
    assert_runs("cp out/sheet_1.png out/sheet.png");
    assert_seen("sheet.png: size", "sheet.png: size");
}

TEST(a_sheet_that_tiles_has_valid_edges)
{
    assert_runs(RENDER
                "--set water.0.edges=wrap --format sheet --extrude 3 --columns 5 --frames 0,1,4:11 -o out");
    assert_runs("sploosh diff out/manifest.json out");
}

TEST(a_folder_without_its_manifest_is_read_by_the_kept_one)
{
    assert_runs(RENDER PAGES "-o out && mv out/manifest.json kept.json && sploosh diff kept.json out");
    spoil_pixel("out/sheet.png", 2, 2);
    assert_contains(assert_exits(1, "sploosh diff kept.json out -o report").output, "1 of 24");
    assert_true(path_exists("report/sploosh-diff/actual/frame_0000.png"));
}

TEST(any_missing_output_differs)
{
    static const char *const FORMATS[] = {"png --frames 0", "sheet --max-size 130", "apng", "y4m",
#ifdef HAVE_CGIF
                                          "gif"
#endif
    };
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++)
        assert_runs("rm -rf out golden; " RENDER "--pass color,mask --format %s -o out " KEEP " &&"
                    "sploosh diff kept.json out && sploosh diff golden out || exit 1\n"
                    "expect() { code=$1; shift; sploosh diff \"$@\"; test $? = $code || exit 1; }\n"
                    "for f in $(ls out | grep -v manifest); do rm out/$f\n"
                    "  expect 1 kept.json out; expect 1 golden out; expect 1 out golden; expect 1 out out\n"
                    "  expect 2 golden out --update; cp golden/$f out; done\n"
                    "rm out/*; cp kept.json out/manifest.json; expect 1 kept.json out",
                    FORMATS[i]);
}

TEST(atlases_of_two_releases_differ_only_by_what_they_say_of_frames)
{
    assert_runs(
        RENDER
        "--format sheet --max-size 130 -o new && cp -R new old &&"
        "sed 's/\"sploosh [0-9.]*\"/\"sploosh 0.1.1\"/' new/manifest.json > old/manifest.json &&"
        "sed 's/\"sploosh [0-9.]*\"/\"sploosh 0.1.1\"/' new/sheet.json | tr -d '\\n' > old/sheet.json &&"
        "cp -R new normals && sed 's/{\"image\"/{\"normalMap\": \"n.png\", \"image\"/' new/sheet.json "
        "> normals/sheet.json");
    assert_runs("sploosh diff old new && sploosh diff old normals && sploosh diff old/manifest.json old");
    assert_contains(assert_exits(1, "sploosh diff new normals").output, "normalMap");
    /* That release's --update kept no atlas. */
    assert_runs("rm old/sheet*.json && sploosh diff old new");
    assert_exits(1, "echo {} > new/sheet_1.json; sploosh diff old new");
}

TEST(equal_atlases_take_little_memory_but_must_be_json)
{
    assert_runs(RENDER "--format sheet -o out && cp out/sheet.json whole");
    assert_contains(assert_exits(1, "head -c 99 whole > out/sheet.json; sploosh diff out out").output,
                    "not a JSON object");
    assert_exits(1, "cat whole whole > out/sheet.json; sploosh diff out out");
    if (shell("ulimit -v 100000 && sploosh --version").status != 0) skip(); /* as under a sanitizer */
    assert_runs(RENDER "--format sheet --size 2x2 --set fps=1000 --set duration=15 -o long && "
                       "ulimit -v 100000 && sploosh diff long/manifest.json long --threads 1");
}

/* Gives an animation's last frame another delay. */
static void spoil_delay(const char *path)
{
    Text file = load(path);
    PngInfo facts;
    assert_true(png_inspect(file.bytes, file.length, &facts, &(Text){0}));
    PngChunk control = {0};
    for (PngChunk chunk = facts.first_data; strcmp(chunk.type, "IEND") != 0; chunk = png_chunk_after(chunk))
        if (strcmp(chunk.type, "fcTL") == 0) control = chunk;
    uint8_t *data = (uint8_t *)file.bytes + (control.data - (uint8_t *)file.bytes);
    data[21] = 30;
    png_save_uint_32(data + control.length, png_chunk_crc(data - 4, control.length + 4));
    store(path, &file);
}

TEST(every_frame_of_an_apng_is_checked)
{
    assert_runs(RENDER "--format apng --pass color,mask -o out " KEEP "&&" RENDER
                       "--format apng --set splashes.0.speed=300 -o other &&" RENDER
                       "--format apng --frames 0:10 -o short");
    assert_string_equal(assert_runs("sploosh diff kept.json out").output, "Same: 24 frames\n");
    assert_string_equal(assert_runs("sploosh diff golden out").output, "Same: 24 frames\n");
    assert_runs("cp other/animation.png out");
    assert_exits(1, "sploosh diff golden out -o report");
    assert_true(path_exists("report/sploosh-diff/heat/animation.png#11.png"));
    assert_runs("sploosh diff golden/animation.png out/animation.png --max-pixels 100%%");
    assert_seen("first frame_0001.png", "first animation.png#1\n");
    assert_runs("cp short/animation.png out");
    assert_seen("frame_0011.png: missing from animation.png", "animation.png#11: missing");
    spoil_delay("out/mask_animation.png");
    assert_seen("mask_0011.png: shown for 0.5 s", "mask_animation.png#11: shown for 0.5 s");
    assert_runs("head -c 900 golden/animation.png > out/animation.png");
    assert_contains(assert_exits(2, "sploosh diff kept.json out").errors, "out/animation.png");
}

/* ffmpeg stores only the box that changed, and blends and disposes of it in whichever way is smallest. */
TEST(an_apng_from_another_encoder_has_the_same_frames)
{
    if (shell("command -v ffmpeg").status) skip();
    assert_runs(
        "for background in transparent '#336699'; do rm -rf out golden\n" RENDER
        "--set background=$background --format apng -o out " KEEP "&&"
        "ffmpeg -v error -y -i golden/animation.png -pix_fmt rgba -plays 0 -f apng out/animation.png &&"
        "! cmp -s golden/animation.png out/animation.png && sploosh diff golden out || exit 1; done\n"
        "sploosh diff kept.json out");
}

TEST(a_y4m_is_checked_as_far_as_it_can_be)
{
    assert_runs(RENDER "--format y4m --pass color,mask --frames 0,2,8 -o out " KEEP);
    assert_contains(assert_runs("sploosh diff kept.json out").output, "no pixels were read for 3 frames");
    spoil_byte("out/mask_animation.y4m", 9);
    assert_seen("mask_0008.png: its repeats", "other bytes, first in frame 6");
    spoil_byte("out/mask_animation.y4m", 2 * (64 * 48 + 6) + 9);
    assert_seen("mask_0008.png: another pixel hash", "other bytes, first in frame 4");
    assert_runs(RENDER "--format y4m -o other && cp other/animation.y4m out");
    assert_seen("12 frames at 60 fps, expected 7 at 30", "12 frames, expected 7");
    assert_runs("head -c 9000 golden/animation.y4m > out/animation.y4m");
    assert_contains(assert_exits(2, "sploosh diff kept.json out").errors, "out/animation.y4m");
}

TEST(a_gif_is_compared_by_its_bytes_and_updated)
{
#ifndef HAVE_CGIF
    skip();
#endif
    assert_runs(RENDER "--format gif -o out " KEEP "&& echo mine > out/banner.gif");
    assert_contains(assert_runs("sploosh diff kept.json out").output, "no pixels were read for 12 frames");
    assert_contains(assert_runs("sploosh diff golden out").output, "byte by byte");
    assert_runs(RENDER "--format gif --set splashes.0.speed=300 -o out");
    assert_contains(assert_exits(1, "sploosh diff golden out").output, "animation.gif: other bytes");
    assert_runs("sploosh diff golden out --update && cmp golden/animation.gif out/animation.gif");
    assert_runs("head -c 999 golden/animation.gif > out/animation.gif");
    assert_contains(assert_exits(2, "sploosh diff golden/manifest.json out").errors, "damaged GIF");
}

TEST(hashes_alone_are_called_that_in_every_report)
{
    assert_runs(RENDER "--format none -o out " KEEP);
    static const char *const OPERANDS[] = {"kept.json out", "kept.json out/manifest.json", "golden out"};
    for (size_t i = 0; i < sizeof OPERANDS / sizeof *OPERANDS; i++) {
        assert_contains(assert_runs("sploosh diff %s", OPERANDS[i]).output,
                        "Same: 12 frames\nNote: no pixels were read for 12 frames");
        const char *json = assert_runs("sploosh diff %s --json --junit j.xml -o report", OPERANDS[i]).output;
        assert_contains(json, "\"notes\": [\"no pixels were read");
        assert_contains(json, "\"compared\": \"hashes\"");
        assert_contains(read_text("j.xml"), "<system-out>no pixels were read");
        assert_contains(read_text("report/index.html"), "no pixels were read");
    }
}

TEST(the_runs_of_a_sweep_without_pictures_are_compared_by_their_hashes)
{
    assert_runs("sploosh sweep -q pond.json --vary gravity=500,900 --format none -o a && cp -R a b &&"
                "sploosh diff a b && cp b/run_0000/manifest.json b/run_0001");
    assert_contains(assert_exits(1, "sploosh diff a b").output, "first run_0001/frame_0001.png");
    assert_runs("rm -r b/run_0001 b/records/0001.json && ! sploosh diff a b && sploosh diff a b --update && "
                "sploosh diff a b");
}

#define SIM_ONLY "sploosh sweep -q pond.json --sim-only "

TEST(numbers_are_said_not_to_be_compared)
{
    assert_runs(SIM_ONLY "--vary gravity=500,900 -o a && cp -R a b && rm b/runs.csv");
    assert_string_equal(
        assert_runs("sploosh diff a b").output,
        "Same: 1 frame\nNote: CSV files and dumps were not compared: EXPECTED holds 3, and ACTUAL 2\n");
    assert_contains(assert_runs("sploosh diff a b --json --junit j.xml -o report").output,
                    "\"notes\": [\"CSV files");
    assert_contains(read_text("j.xml"), "were not compared");
    assert_contains(read_text("report/index.html"), "were not compared");

    assert_runs(RENDER "-o plain && cp -R plain dumped && sploosh sim -q pond.json --dump height,3 -o sim && "
                       "cp sim/*.npy dumped");
    assert_string_equal(assert_runs("sploosh diff plain plain").output, "Same: 12 frames\n");
    assert_contains(assert_runs("sploosh diff plain/manifest.json dumped").output,
                    "EXPECTED holds 0, and ACTUAL 1");
    assert_contains(assert_exits(2, "sploosh diff sim sim").errors, "does not compare CSV files and dumps");
}

TEST(a_run_that_is_recorded_but_gone_differs)
{
    assert_exits(1, SIM_ONLY "--vary gravity=500,900,bad -o a/s");
    assert_runs("cp -R a b && sploosh diff a b && rm -r b/s/run_0001 b/s/runs.csv");
    static const char *const OPERANDS[] = {"a b", "b a", "b b"};
    for (size_t i = 0; i < sizeof OPERANDS / sizeof *OPERANDS; i++) {
        const char *output = assert_exits(1, "sploosh diff %s", OPERANDS[i]).output;
        assert_contains(output, "Different: 1 run, first");
        assert_contains(output, "s/run_0001: missing from b, though its records list it");
        assert_contains(assert_exits(2, "sploosh diff %s --update", OPERANDS[i]).errors,
                        "b lacks s/run_0001");
    }
    /* What an earlier, larger sweep left may be deleted. */
    assert_runs(SIM_ONLY "--vary gravity=500 -o a/s && rm -r a/s/run_0001 && sploosh diff a a");
}

TEST(a_video_with_another_frame_count_differs)
{
    static const char *const FORMATS[] = {"y4m",
#ifdef HAVE_CGIF
                                          "gif"
#endif
    };
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        const char *format = FORMATS[i];
        assert_runs("rm -rf out && " RENDER
                    "--set fps=30 --format %s -o out && sploosh diff out/manifest.json out",
                    format);
        static const char *const OTHERS[][2] = {{"--frames 0:3", ": 4 frames"},
                                                {"--frames 0:5:2", ": 3 frames"},
                                                {"--set duration=0.3", ": 9 frames"}};
        for (size_t k = 0; k < sizeof OTHERS / sizeof *OTHERS; k++) {
            assert_runs(RENDER "--set fps=30 --format %s %s -o other && cp other/animation.%s out", format,
                        OTHERS[k][0], format);
            assert_contains(assert_exits(1, "sploosh diff out/manifest.json out").output, OTHERS[k][1]);
        }
    }
}

TEST(shards_speak_for_a_folder_until_they_are_collected)
{
    assert_runs(RENDER "--format none -o whole && cp whole/manifest.json kept.json &&" RENDER
                       "--format none --shard 1/2 -o out");
    assert_contains(assert_exits(1, "sploosh diff kept.json out").output, "6 of 12");
    assert_runs(RENDER "--format none --shard 2/2 -o out && sploosh diff kept.json out");
    assert_runs(RENDER
                "--format none --shard 1/2 --set gravity=5 -o later && touch -t 200101010000 whole/* &&"
                "cp later/* whole");
    assert_contains(assert_exits(2, "sploosh diff kept.json whole").errors, "--collect");
    assert_runs(RENDER "--shard 1/2 -o a && rm a/frame_0002.png && cp -R a b");
    assert_contains(assert_exits(1, "sploosh diff a b").output, "frame_0002.png: missing, though");
}

TEST(frames_beside_a_sheet_do_not_pass_for_it)
{
    assert_runs(RENDER "-o png && cp png/manifest.json kept.json &&" RENDER "--format sheet -o out &&"
                       "cp png/frame* out && sploosh diff kept.json out");
    spoil_pixel("out/sheet.png", 0, 0);
    assert_contains(assert_exits(1, "sploosh diff kept.json out").output, "first sheet.png#frame_0000.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POND_TEST(every_part_of_a_sheet_is_checked),
        POND_TEST(a_sheet_that_tiles_has_valid_edges),
        POND_TEST(a_folder_without_its_manifest_is_read_by_the_kept_one),
        POND_TEST(any_missing_output_differs),
        POND_TEST(atlases_of_two_releases_differ_only_by_what_they_say_of_frames),
        POND_TEST(equal_atlases_take_little_memory_but_must_be_json),
        POND_TEST(every_frame_of_an_apng_is_checked),
        POND_TEST(an_apng_from_another_encoder_has_the_same_frames),
        POND_TEST(a_y4m_is_checked_as_far_as_it_can_be),
        POND_TEST(a_gif_is_compared_by_its_bytes_and_updated),
        POND_TEST(hashes_alone_are_called_that_in_every_report),
        POND_TEST(the_runs_of_a_sweep_without_pictures_are_compared_by_their_hashes),
        POND_TEST(numbers_are_said_not_to_be_compared),
        POND_TEST(a_run_that_is_recorded_but_gone_differs),
        POND_TEST(a_video_with_another_frame_count_differs),
        POND_TEST(shards_speak_for_a_folder_until_they_are_collected),
        POND_TEST(frames_beside_a_sheet_do_not_pass_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
