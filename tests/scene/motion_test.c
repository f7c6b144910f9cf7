#include "scene/motion.h"
#include "support/simulation.h"
#include "support/testing.h"

static const char RIVER[] = "{\"water\": [{\"model\": \"springs\", \"edges\": \"wrap\", \"current\": 90}]}";

TEST(keyframes_hold_between_equal_keys_and_never_turn_back)
{
    Keyframes keys = {(const double[]){0, 0, 1, 1, 1.1, 9, 3, 10, 4, 10, 5, 2}, 6, 1, 0};
    double before = 0, now, after;
    for (int step = -10; step <= 400; step++) {
        keyframes_at(keys, step / 100.0, &now);
        assert_between(now, step >= 300 ? 10 : before, 10);
        before = now;
    }
    keyframes_at(keys, 1 - 1e-6, &before);
    keyframes_at(keys, 1 + 1e-6, &after);
    assert_between((after - 1) / (1 - before), 0.99, 1.01);
}

TEST(a_zoom_is_geometric_and_stays_inside_the_wider_rect)
{
    Scene *scene = SCENE("{}", "camera.keyframes=[{\"time\":0},{\"time\":2,\"rect\":[750,0,50,30]}]");
    Rect halfway = camera_rect_at(&scene->camera, 1);
    assert_near(halfway.width, 200, 1e-6);
    assert_near(halfway.x, 600, 1e-6);
    assert_near(halfway.y, 0, 1e-6);
    scene_free(scene);
}

TEST(a_light_swings_around_its_position)
{
    Scene *scene = SCENE("{}", "lights=[{\"type\":\"point\",\"position\":[1,2,3]}]",
                         "lights.0.lissajous.amplitude=[10,20,0]", "lights.0.lissajous.period=[4,2,1]",
                         "lights.0.lissajous.phase=[0,90,0]");
    Vector place = light_position_at(&scene->lights.items[0], 1);
    assert_near(vector_length(vector_subtract(place, (Vector){11, -18, 3})), 0, 1e-9);
    scene_free(scene);
}

TEST(bad_motion_is_refused)
{
    assert_contains(SCENE_MESSAGES("{}", "camera.keyframes=[{\"time\":1},{\"time\":1}]"),
                    "keyframes.1.time: times must rise");
    assert_contains(SCENE_MESSAGES("{}", "camera.keyframes=[3,{\"time\":1},[]]"), "expected an object");
    assert_contains(SCENE_MESSAGES("{}", "lights=[{\"type\":\"point\",\"path\":[[0,1,2]]}]"),
                    "[time, x, y, z]");
}

TEST(a_current_makes_bounded_waves_that_add_no_volume)
{
    Simulation run = simulation_begin(SCENE(RIVER, "water.0.damping=0.001"), 1);
    const Surface *surface = simulation_at(&run, 20000)->surfaces;
    double peak = 0;
    for (int i = 0; i < surface->columns; i++)
        peak = fmax(peak, fabs(surface->height[i]));
    assert_between(peak, 2, 11);
    assert_near(surface->volume, 800 * 240, 0.1);
    simulation_end(&run);
}

TEST(a_current_carries_what_floats)
{
    Simulation run = simulation_begin(SCENE(RIVER, "bodies=[{\"position\":[100,240],\"density\":0.5}]"), 1);
    assert_near(simulation_at(&run, 600)->bodies[0].velocity.x, 90, 1);
    simulation_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keyframes_hold_between_equal_keys_and_never_turn_back),
        cmocka_unit_test(a_zoom_is_geometric_and_stays_inside_the_wider_rect),
        cmocka_unit_test(a_light_swings_around_its_position),
        cmocka_unit_test(bad_motion_is_refused),
        cmocka_unit_test(a_current_makes_bounded_waves_that_add_no_volume),
        cmocka_unit_test(a_current_carries_what_floats),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
