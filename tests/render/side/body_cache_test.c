#include "sim/playback/playback.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { WIDTH = 96, HEIGHT = 48 };

#define STILL_LIFE                                                                                           \
    "{\"size\": [96, 48], \"background\": \"transparent\", \"bodies\": ["                                    \
    "{\"size\": 24, \"finish\": \"stone\", \"path\": [[0, 16, 24]]},"                                        \
    "{\"shape\": \"polygon\", \"points\": [[-12, 9], [12, 9], [0, -12]], \"path\": [[0, 78, 24]]}]}"

/* The change comes after the tiles are kept. One renderer must draw what a new one does. */
static void assert_follows(Scene *scene)
{
    static const double TIMES[] = {0, 0.1, 0.2, 0.3, 1, 1.1, 1.2, 1.3};
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Renderer *renderer = renderer_create(scene, WIDTH, HEIGHT, 1, NULL);
    Image images[PASS_COUNT] = {[PASS_COLOR] = image_create(renderer_shape(renderer, PASS_COLOR))};
    for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
        Snapshot *snapshot = playback_at(playback, TIMES[i], &diagnostics);
        Image fresh = picture_of_snapshot(scene, snapshot, PASS_COLOR, WIDTH, HEIGHT, NULL);
        if (TIMES[i] == 1) assert_true(picture_difference(&images[PASS_COLOR], &fresh) > 8);
        renderer_draw(renderer, snapshot, images);
        assert_int_equal(picture_difference(&images[PASS_COLOR], &fresh), 0);
        image_free(&fresh);
        snapshot_free(snapshot);
    }
    image_free(&images[PASS_COLOR]);
    renderer_free(renderer);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
}

TEST(a_kept_tile_gives_way_when_a_body_the_camera_or_a_light_moves)
{
    static const char *const CHANGES[] = {
        "bodies.0.path=[[0.5, 16, 24], [0.7, 17, 24]]", "bodies.1.path=[[0.5, 78, 24], [0.7, 78, 25]]",
        "camera.keyframes=[{\"time\": 0.5}, {\"time\": 0.7, \"rect\": [1, 0, 96, 48]}]",
        "lights=[{\"type\": \"point\", \"path\": [[0.5, 0, 0, 30], [0.7, 90, 40, 30]]}]"};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
        assert_follows(SCENE(STILL_LIFE, CHANGES[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kept_tile_gives_way_when_a_body_the_camera_or_a_light_moves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
