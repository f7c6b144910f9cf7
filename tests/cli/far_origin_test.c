#include "base/memory.h"
#include "base/os/file.h"
#include "image/npy/npy_read.h"
#include "image/npy/npy_write.h"
#include "support/program.h"

/* In these, X, Y and Z before a number add the scene's offset to it. */
static const char POOL[] =
    "{'size': [96, 64], 'duration': 1, 'fps': 3,"
    " 'camera': {'view': 'perspective', 'keyframes': [{'time': 0}, {'time': 0.3, 'rect': [X1, Y1.1, 8, 6]},"
    "   {'time': 0.6, 'position': [X5.1, Y14, Z6], 'target': [X5, Y5, Z0]}]},"
    " 'water': [{'model': 'pipes', 'cells': 24, 'rect': [X0, Y0, 10, 10], 'level': Z0, 'material': "
    "{'detail': {}},"
    "   'bed': {'shape': 'bowl', 'from': Z-0.4, 'to': Z-1.5, 'center': [X4.7, Y5.2]},"
    "   'outline': {'polygon': [[X0.3, Y0.3], [X9.7, Y0.6], [X9.6, Y9.7], [X0.4, Y9.1]]},"
    "   'islands': [{'circle': [X7.7, Y7.1, 0.8]}, {'ellipse': [X6.1, Y1.3, 2, 1]}]}],"
    " 'splashes': [{'x': X5.3, 'y': Y5.1, 'speed': 6, 'time': 0.1}], 'probes': [{'x': X4.9, 'y': Y5.3}],"
    " 'emitters': [{'position': [X2.2, Y7.3, Z0.6], 'velocity': [1, 0, 2], 'rate': 30, 'radius': 0.1}],"
    " 'bodies': [{'position': [X3.1, Y5.2, Z0.3], 'density': 0.5, 'size': 1},"
    "   {'path': [[0, X2.1, Y2.2, Z0.1], [1, X4.3, Y2.9, Z0]]}],"
    " 'crowds': [{'count': 2}], 'wave_machines': [{'rect': [X1, Y3, 1, 2], 'period': 1, 'stroke': 0.1}],"
    " 'lights': [{'type': 'point', 'position': [X3, Y3, Z2.2]},"
    "   {'type': 'point', 'path': [[0, X8, Y3, Z2], [1, X8, Y8.8, Z1]]}],"
    " 'effects': [{'type': 'shimmer', 'rect': [X2, Y2, 5, 5]}]}";

static const char ROW[] =
    "{'size': [200, 120], 'duration': 0.5, 'fps': 6, 'camera': {'rect': [X0, Y0, 200, 120]},"
    " 'water': [{'model': 'springs', 'rect': [X0, Y70, 200, 50]}], 'probes': [{'x': X99}],"
    " 'splashes': [{'x': X100.1, 'speed': 500}], 'bodies': [{'position': [X150.3, Y30], 'size': 20}],"
    " 'emitters': [{'position': [X20.1, Y40], 'velocity': [60, -100], 'rate': 40}],"
    " 'lights': [{'type': 'point', 'position': [X50, Y10, 40]}],"
    " 'effects': [{'type': 'distort', 'rect': [X30, Y50, 100, 60]}]}";

static void write_scene(const char *path, const char *pattern, double x, double y, double z)
{
    Text scene = {0};
    for (char *rest = (char *)pattern; *rest;) {
        char letter = *rest++;
        if (letter >= 'X' && letter <= 'Z')
            text_printf(&scene, "%.3f", strtod(rest, &rest) + (double[]){x, y, z}[letter - 'X']);
        else
            text_printf(&scene, "%c", letter == '\'' ? '"' : letter);
    }
    write_text(path, text_string(&scene));
    text_free(&scene);
}

static void assert_same_run(const char *near_options, const char *far_options)
{
    assert_runs("for command in render sim; do sploosh $command near.json -o near %s &&"
                " sploosh $command far.json -o far %s || exit; done",
                near_options, far_options);
    assert_runs("for file in frame_0000.png frame_0001.png frame_0002.png metrics.csv; do"
                " cmp near/$file far/$file || exit; done; ! cmp -s far/frame_0000.png far/frame_0002.png");
}

TEST(a_pool_at_map_coordinates_looks_as_at_the_origin)
{
    write_scene("near.json", POOL, 0, 0, 0);
    write_scene("far.json", POOL, 500000.1, -4500000.7, 3812.3);
    assert_same_run("", "");
    assert_same_run("--set camera.view=top --set water.0.model=shallow --set water.0.bed=-1.1",
                    "--set camera.view=top --set water.0.model=shallow --set water.0.bed=3811.2");
    assert_contains(read_text("far/manifest.json"), "\"rect\": [500000.1, -4500000.7, 10, 10]");
    assert_contains(assert_runs("sploosh check far.json --resolved").output, "\"level\": 3812.3");
    assert_runs("test \"$(grep job_hash near/manifest.json)\" != \"$(grep job_hash far/manifest.json)\"");
}

static void write_bed(const char *path, float level)
{
    Text file = {0};
    npy_encode((float[]){level - 1, level - 0.5f, level - 2, level - 1.25f}, (size_t[]){2, 2}, 2, &file);
    assert_int_equal(file_write(path, file.bytes, file.length), 0);
    text_free(&file);
}

TEST(a_bed_from_a_file_moves_with_the_level)
{
    write_scene("near.json", POOL, 0, 0, 0);
    write_scene("far.json", POOL, 0, 0, 9000);
    write_bed("near.npy", 0);
    write_bed("far.npy", 9000);
    assert_same_run("--set camera.view=top --set 'water.0.bed={\"file\": \"near.npy\"}'",
                    "--set camera.view=top --set 'water.0.bed={\"file\": \"far.npy\"}'");
    assert_runs("cp near/frame_0000.png bed.png");
    assert_same_run(
        "--set camera.view=top --set 'water.0.bed={\"file\": \"bed.png\", \"range\": [-2, -1]}'",
        "--set camera.view=top --set 'water.0.bed={\"file\": \"bed.png\", \"range\": [8998, 8999]}'");
}

TEST(a_far_row_and_its_droplets_look_as_at_the_origin)
{
    write_scene("near.json", ROW, 0, 0, 0);
    write_scene("far.json", ROW, 5e7, 0, 0);
    assert_same_run("", "");
    write_scene("far.json", ROW, -5e7, 7e6, 0);
    assert_same_run("", "");
}

TEST(dumps_are_in_the_users_coordinates)
{
    write_scene("far.json", POOL, 5000, -7000, 3000);
    assert_runs("sploosh sim far.json -o o --frames 0 --dump bodies,particles --set emitters.0.burst=1"
                " --set emitters.0.rate=0 --set warmup=0.02");
    const char *paths[] = {"o/bodies_0000.npy", "o/particles_0000.npy"};
    const double expected[][3] = {{5003.1, -6994.8, 3000.3}, {5002.2, -6992.7, 3000.6}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Text file = {0}, problem = {0};
        ValueGrid table;
        assert_int_equal(file_read(paths[i], 1 << 20, &file), 0);
        assert_true(npy_decode(file.bytes, file.length, &table, &problem));
        for (int axis = 0; axis < 3; axis++)
            assert_near(table.values[axis], expected[i][axis], 0.1);
        free(table.values);
        text_free(&file);
    }
}

TEST(a_default_that_is_held_in_range_runs_as_it_resolves)
{
    write_scene("far.json", "{'water': [{'model': 'grid', 'cells': 4, 'level': Z0}]}", 0, 0, -1e8);
    assert_runs("sploosh check far.json --resolved >resolved.json && for name in far resolved; do"
                " sploosh sim $name.json -o $name --frames 0 || exit; done;"
                " cmp far/metrics.csv resolved/metrics.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_pool_at_map_coordinates_looks_as_at_the_origin),
        FOLDER_TEST(a_bed_from_a_file_moves_with_the_level),
        FOLDER_TEST(a_far_row_and_its_droplets_look_as_at_the_origin),
        FOLDER_TEST(dumps_are_in_the_users_coordinates),
        FOLDER_TEST(a_default_that_is_held_in_range_runs_as_it_resolves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
