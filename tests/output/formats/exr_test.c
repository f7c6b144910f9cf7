/* --format exr through each command, and its files as another program reads them. */
#include <inttypes.h>
#include <math.h>

#include "base/math/random.h"
#include "base/os/file.h"
#include "image/exr/exr_read.h"
#include "image/exr/exr_write.h"
#include "support/program.h"

#define RENDER "sploosh render pool.json --format exr "

enum { WIDTH = 40, HEIGHT = 24 };

/* Four frames of ripples, seen from 5 m straight above. */
static void add_pool(void)
{
    Text problem = {0};
    bool able = exr_can_encode(&problem);
    text_free(&problem);
    if (!able) skip();
    write_text("pool.json",
               "{\"size\": [40, 24], \"duration\": 0.2, \"fps\": 20, \"background\": \"transparent\","
               "\"camera\": {\"view\": \"perspective\", \"position\": [0, 0, 5], \"target\": [0, 0, 0]},"
               "\"water\": [{\"model\": \"grid\", \"rect\": [-4, -4, 8, 8], \"cells\": 16}],"
               "\"bodies\": [{\"position\": [1.5, 0, 1], \"size\": 1, \"velocity\": [2, 0, 0]}]}");
}

static Image read_exr(const char *path)
{
    Text file = {0}, problem = {0};
    Image image;
    assert_int_equal(file_read(path, 1 << 20, &file), 0);
    assert_true(exr_decode((uint8_t *)file.bytes, file.length, 4, &image, &problem));
    text_free(&file);
    return image;
}

/* Sample for sample. ffmpeg's planes are G, B, R and A. */
static Image read_as_ffmpeg_does(const char *path)
{
    Image image = read_exr(path);
    int channels = image.shape.channels;
    assert_runs("ffmpeg -v error -y -i %s -f rawvideo planes", path);
    Text planes = {0};
    assert_int_equal(file_read("planes", 1 << 20, &planes), 0);
    assert_int_equal(planes.length, WIDTH * HEIGHT * channels * sizeof(float));
    for (int plane = 0; plane < channels; plane++)
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int channel = channels == 1 || plane == 3 ? plane : (plane + 1) % 3;
            assert_memory_equal(planes.bytes + (plane * WIDTH * HEIGHT + i) * sizeof(float),
                                image_float_row(&image, 0) + i * channels + channel, sizeof(float));
        }
    text_free(&planes);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, image_hash(&image));
    assert_contains(read_text("out/manifest.json"), hash);
    return image;
}

TEST(another_program_reads_the_hashed_samples)
{
    add_pool();
    if (shell("command -v ffmpeg").status) skip();
    assert_runs(RENDER "--frames 0 --pass color,normal,height -o out");
    Image color = read_as_ffmpeg_does("out/frame_0000.exr"),
          normal = read_as_ffmpeg_does("out/normal_0000.exr"),
          height = read_as_ffmpeg_does("out/height_0000.exr");
    assert_int_equal(color.shape.channels, 4);
    assert_near(image_float_row(&normal, 2)[3 * 2 + 2], 1, 1e-4);
    assert_near(image_float_row(&height, 2)[2], 0, 1e-4);
    assert_null(strstr(read_text("out/manifest.json"), "srgb"));
    image_free(&color);
    image_free(&normal);
    image_free(&height);
}

/* The ball's top is 3.5 m from the camera, and in a frame it moves 0.1 m, across a view of 40 degrees. */
TEST(another_program_reads_depth_and_motion)
{
    add_pool();
    if (shell("command -v ffmpeg").status) skip();
    const char *options = "--frames 0 --pass z_depth,motion --set camera.fov=40 --set bodies.0.position.0=0";
    assert_runs(RENDER "%s -o out", options);
    Image depth = read_as_ffmpeg_does("out/z_depth_0000.exr"),
          motion = read_as_ffmpeg_does("out/motion_0000.exr");
    const float *on_ball = image_float_row(&motion, HEIGHT / 2) + WIDTH / 2 * motion.shape.channels;
    assert_near(image_float_row(&depth, 2)[2], 5, 1e-3);
    assert_near(image_float_row(&depth, HEIGHT / 2)[WIDTH / 2], 3.5, 0.02);
    assert_near(hypot(on_ball[0], on_ball[1]), 0.1 / 3.5 * HEIGHT / 2 / tan(20 * M_PI / 180), 0.03);
    assert_runs(RENDER "%s --set bodies.0.velocity.0=3 -o faster", options);
    assert_exits(1, "sploosh diff out faster");
    image_free(&depth);
    image_free(&motion);
}

/* Noise is stored as it is, since it does not compress. */
TEST(any_bits_survive)
{
    add_pool();
    Image noise = image_create((ImageShape){5, 35, 4, IMAGE_FLOAT_DEPTH});
    for (int i = 0; i < 5 * 35 * 4; i++) {
        uint32_t bits = (uint32_t)random_branch(1, (uint64_t)i) & ~(1U << 23); /* never NaN */
        memcpy(image_float_row(&noise, 0) + i, &bits, sizeof bits);
    }
    Text file = {0};
    assert_true(exr_encode(&noise, true, &file));
    assert_int_equal(file_write("noise.exr", file.bytes, file.length), 0);
    Image read = read_exr("noise.exr");
    assert_int_equal(image_hash(&read), image_hash(&noise));
    image_free(&read);
    image_free(&noise);
    text_free(&file);
}

static void write_pair(const char *path, float first, float second)
{
    Text file = {0};
    assert_true(exr_encode(&(Image){{2, 1, 1, IMAGE_FLOAT_DEPTH}, (uint8_t *)(float[]){first, second}}, false,
                           &file));
    assert_int_equal(file_write(path, file.bytes, file.length), 0);
    text_free(&file);
}

TEST(diff_is_exact_and_its_tolerance_is_relative_above_one)
{
    add_pool();
    write_pair("a.exr", -0.5f, 100);
    write_pair("bit.exr", -0.5f, nextafterf(100, 200));
    write_pair("near.exr", -0.51f, 101);
    write_pair("nan.exr", -0.5f, NAN);
    assert_exits(1, "sploosh diff a.exr bit.exr");
    assert_exits(1, "sploosh diff a.exr near.exr --tolerance 2 --max-pixels 1");
    assert_runs("sploosh diff a.exr near.exr --tolerance 3");
    assert_exits(1, "sploosh diff a.exr nan.exr --tolerance 200");
    assert_contains(assert_exits(2, "head -c 340 a.exr >cut.exr; sploosh diff a.exr cut.exr").errors,
                    "cut.exr");
}

TEST(shards_resume_and_diff_read_the_files)
{
    add_pool();
    assert_runs(RENDER "-o whole && " RENDER "--shard 1/2 -o parts && " RENDER
                       "--shard 2/2 -o parts && " RENDER "--collect -o parts");
    assert_runs("cmp whole/manifest.json parts/manifest.json && sploosh diff whole parts && sploosh diff "
                "whole/manifest.json parts");
    assert_runs("cp whole/frame_0001.exr parts/frame_0002.exr && ln parts/frame_0003.exr kept");
    assert_exits(1, "sploosh diff whole/manifest.json parts");
    assert_exits(1, "sploosh diff whole parts -o report");
    assert_runs("test $(find report -name 'frame_0002.exr.png' | wc -l) = 3");
    assert_runs(RENDER "--resume -o parts && sploosh diff whole parts && test kept -ef parts/frame_0003.exr");
    assert_runs(RENDER "-o parts --set duration=0.1 && ! test -e parts/frame_0002.exr");
    assert_runs("sploosh diff whole parts --update; sploosh diff whole parts");
}

TEST(the_folder_keeps_what_is_not_its_own)
{
    add_pool();
    assert_runs("sploosh render pool.json -o out && " RENDER "-o out && test -e out/frame_0003.png");
    assert_contains(assert_exits(2, "sploosh diff out/frame_0000.png out/frame_0000.exr").errors,
                    "one format");
    assert_contains(assert_exits(2, "sploosh pack out -o atlas").errors, "--format exr");
    assert_runs("mkdir other && LC_ALL=C sed s/sploosh/blender/ out/frame_0000.exr >other/frame_0000.exr");
    assert_contains(assert_exits(2, RENDER "-o other").errors, "frame_0000.exr");
    assert_runs("cp out/frame_0000.exr other && " RENDER "-o other");
}

TEST(a_sweep_shows_stills)
{
    add_pool();
    assert_runs("sploosh sweep pool.json --format exr --frames 0 --vary seed=1,2 -o out && test -e "
                "out/contact.png && "
                "test -e out/run_0001/frame_0000.exr && test -e out/stills/run_0001/frame_0000.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(another_program_reads_the_hashed_samples),
        FOLDER_TEST(another_program_reads_depth_and_motion),
        FOLDER_TEST(any_bits_survive),
        FOLDER_TEST(diff_is_exact_and_its_tolerance_is_relative_above_one),
        FOLDER_TEST(shards_resume_and_diff_read_the_files),
        FOLDER_TEST(the_folder_keeps_what_is_not_its_own),
        FOLDER_TEST(a_sweep_shows_stills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
