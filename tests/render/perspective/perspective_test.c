#include "base/math/maths.h"
#include "sim/playback/playback.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { SIDE = 160 };

/* At 90 degrees the focal length is 80 pixels. */
static const char POOL[] = JSON({
    "size" : [ 160, 160 ],
    "background" : "#ffffff",
    "camera" : {"view" : "perspective", "position" : [ 20, 24, 2 ], "target" : [ 20, 22, 0 ], "fov" : 90},
    "water" : [ {
        "model" : "grid",
        "rect" : [ 0, 0, 40, 40 ],
        "cells" : 32,
        "bed" : -3,
        "freeboard" : 0.001,
        "floor" : {"pattern" : "plain", "color" : "#000000"},
        "material" : {"clarity" : 1000}
    } ]
});

#define RED_BALL(x, y, z)                                                                                    \
    SET(bodies, [ {"position" : [ x, y, z ], "size" : 0.4, "color" : "#ff0000", "finish" : "flat"} ])

/* The centre of what is strongly red, which leaves out a faint reflection. */
static Vector red_spot(Image image)
{
    Vector sum = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (picture_sample(&image, x, y, RED) > picture_sample(&image, x, y, GREEN) + 120)
                sum = vector_add(sum, (Vector){x + 0.5, y + 0.5, 1});
    image_free(&image);
    assert_true(sum.z > 4);
    return vector_scale(sum, 1 / sum.z);
}

TEST(a_point_lands_on_its_calculated_pixel)
{
    Vector spot = red_spot(picture_at(SCENE(POOL, RED_BALL(21.5, 20, 1)), 0));
    double forward = (4 + 1) / sqrt(2), down = (1 - 4) / sqrt(2);
    assert_near(spot.x, 80 + 80 * 1.5 / forward, 0.5);
    assert_near(spot.y, 80 + 80 * down / forward, 0.5);
}

TEST(a_mark_on_the_floor_shifts_as_snell_says)
{
    /* The centre ray meets the water at y = 22, at 45 degrees. */
    double sine = sqrt(0.5) / 1.333, y = 22 - 2.8 * sine / sqrt(1 - sine * sine);
    Scene *scene = SCENE(POOL, RED_BALL(20, 0, -2.8));
    scene->bodies.items[0].position.y = y;
    Vector spot = red_spot(picture_at(scene, 0));
    assert_near(spot.x, 80, 0.5);
    assert_near(spot.y, 80, 0.5);
}

TEST(looking_straight_down_agrees_with_the_top_view)
{
    const char *hump =
        "water.0.initial.height=" JSON({"shape" : "hump", "to" : 0.6, "center" : [ 26, 12 ], "radius" : 3});
    Scene *above = SCENE(POOL, hump, "camera.position=[20,20,400]", "camera.target=[20,20,0]",
                         "camera.fov=5.7248", "water.0.cells=128");
    Scene *top = SCENE(POOL, hump, "camera={}", "water.0.cells=128");
    Image a = picture_of(above, 0, PASS_NORMAL, SIDE, SIDE, NULL),
          b = picture_of(top, 0, PASS_NORMAL, SIDE, SIDE, NULL);
    assert_in_range(picture_difference(&a, &b), 0, 1);
    assert_true(picture_sample(&a, 112, 48, RED) >
                140); /* the hump's right flank, and not its mirror image */
    image_free(&a);
    image_free(&b);
    scene_free(above);
    scene_free(top);
}

TEST(the_window_from_below_spans_97_degrees)
{
    Image image = picture_at(SCENE(POOL, "size=[400,40]", "camera.position=[20,20,-1]",
                                   "camera.target=[20,20,0]", "camera.fov=22.62"),
                             0);
    int lit = 0;
    for (int x = 0; x < 400; x++)
        lit += picture_sample(&image, x, 20, GREEN) > 60;
    assert_near(2 * atan(lit / 2.0 / 100) * 180 / PI, 97.2, 0.6);
    image_free(&image);
}

TEST(the_waterline_is_within_a_pixel_at_any_pitch_and_field_of_view)
{
    const double pitches[] = {-60, -20, 0, 35, 70}, fovs[] = {20, 60, 120};
    for (int i = 0; i < 15; i++) {
        double pitch = pitches[i % 5] * PI / 180, focal = 80 / tan(fovs[i / 5] * PI / 360),
               row = 30.3 + 4 * i;
        /* The lens is 0.05 m ahead; this height puts the surface on that row of it. */
        double z = -0.05 * (sin(pitch) - cos(pitch) * (row - 80) / focal);
        Scene *scene =
            SCENE(POOL, "water.0.material.top_color=#000000", "water.0.material.bottom_color=#000000",
                  "water.0.material.clarity=0.001", "water.0.material.gloss=10", "water.0.freeboard=0.2");
        scene->camera.pose = (Pose){{20, 20, z}, {20, 20 - cos(pitch), z + sin(pitch)}, fovs[i / 5]};
        /* Looking down, the liquid is black below the meniscus. Looking up, only sky lies above the mask. */
        Image image = picture_of(scene, 0, pitch <= 0 ? PASS_COLOR : PASS_MASK, SIDE, SIDE, NULL);
        int last_dry = 0;
        for (int y = 0; y < SIDE; y++)
            if (pitch <= 0 ? picture_sample(&image, 80, y, RED) > 30 : picture_sample(&image, 80, y, 0) == 0)
                last_dry = y;
        assert_near(last_dry + 1, row, 1);
        scene_free(scene);
        image_free(&image);
    }
}

TEST(fog_thickens_with_distance_under_water)
{
    int reds[2];
    for (int i = 0; i < 2; i++) {
        Scene *scene = SCENE(POOL, RED_BALL(20, 0, -1), "camera.position=[20,24,-1]",
                             "camera.target=[20,0,-1]", "camera.fov=20", "water.0.material={}");
        scene->bodies.items[0].position.y = i ? 19 : 23;
        Image image = picture_at(scene, 0);
        reds[i] = picture_sample(&image, 80, 80, RED);
        image_free(&image);
    }
    assert_true(reds[1] < reds[0] / 2);
}

TEST(a_camera_inside_a_wall_or_under_the_floor_still_renders)
{
    const char *positions[] = {"camera.position=[-2,5,-0.5]", "camera.position=[5,5,-9]",
                               "camera.position=[0,0,0]"};
    for (int i = 0; i < 3; i++) {
        Scene *scene = SCENE(POOL, positions[i]);
        assert_same_everywhere(scene, 0, PASS_COLOR, 40, 30);
        scene_free(scene);
    }
}

TEST(a_wireframe_darkens_the_surface_alone)
{
    const char *pale = "water.0.floor.color=#ffffff", *level = "camera.target=[20,0,2]";
    Image plain = picture_at(SCENE(POOL, pale, level), 0),
          wired = picture_at(SCENE(POOL, pale, level, "camera.wireframe=true"), 0);
    assert_true(picture_total(&wired, GREEN) < picture_total(&plain, GREEN) - 500);
    assert_memory_equal(plain.samples, wired.samples, 70 * image_row_bytes(plain.shape));
    image_free(&plain);
    image_free(&wired);
}

static int alpha_at(Scene *scene, int y)
{
    Image image = picture_at(scene, 0);
    assert_int_equal(image.shape.channels, 4);
    assert_int_equal(picture_sample(&image, 4, 7, ALPHA), 255); /* the water */
    int alpha = picture_sample(&image, 4, y, ALPHA);
    if (alpha) assert_near(picture_sample(&image, 4, y, RED), 200, 1);
    image_free(&image);
    return alpha;
}

TEST(the_background_keeps_its_alpha)
{
    const char *small = "size=[9,8]", *level = "camera.target=[20,0,2]";
    assert_int_equal(alpha_at(SCENE(POOL, small, level, SET(background, "transparent")), 0), 0);
    assert_int_equal(alpha_at(SCENE(POOL, small, level, SET(background, "#c8000080")), 0), 0x80);
    for (int y = 0; y < 3; y++) {
        Scene *graded = SCENE(POOL, small, level, SET(background, {"gradient" : [ "#00000000", "#c80000" ]}));
        assert_near(alpha_at(graded, y), 255 * (1 - atan((3.5 - y) / 4) / (PI / 2)), 1);
    }
    Scene *pictured = SCENE(POOL, small, level);
    pictured->background =
        (Background){BACKGROUND_IMAGE, .image.image = {{1, 1, 4, 8}, (uint8_t[]){200, 0, 0, 64}}};
    assert_int_equal(alpha_at(pictured, 0), 64);
}

TEST(every_level_and_thread_count_draws_the_same)
{
    const char *scene_text = JSON({
        "camera" : {"view" : "perspective", "position" : [ 3, 5.5, 1 ], "target" : [ 3, 2, 0 ], "fov" : 70},
        "water" : [ {"model" : "pipes", "rect" : [ 0, 0, 6, 6 ], "cells" : 40} ],
        "crowds" : [ {"count" : 3} ],
        "splashes" : [ {"x" : 3, "y" : 3, "speed" : 6} ],
        "bodies" : [ {"position" : [ 2, 3, 0 ], "shape" : "box", "density" : 0.5} ]
    });
    Scene *scenes[] = {SCENE(scene_text, "water.0.outline.circle=[3,3,2.8]"),
                       SCENE(scene_text, "camera.position=[3,5.5,0.005]",
                             SET(background, {"gradient" : [ "#12345600", "#fedcba" ]})),
                       SCENE(scene_text, "water.0.edges=open", "water.0.bed.shape=hump")};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_same_everywhere(scenes[i], 0.3, PASS_COLOR, 131, 75);
        assert_same_everywhere(scenes[i], 0.3, (Pass[]){PASS_MASK, PASS_HEIGHT, PASS_FLOW}[i], 67, 35);
        scene_free(scenes[i]);
    }
    /* Pixels this fine share skin, reflections and the bed's shade between rows. */
    Scene *close = SCENE(scene_text, "camera.position=[3,5.5,3]", "camera.fov=8", "crowds.0.count=30");
    assert_same_everywhere(close, 0.1, PASS_COLOR, 131, 75);
    scene_free(close);
}

/* The frame at `time`, from a renderer that has drawn the first frame already. Releases the scene. */
static Image later_frame(Scene *scene, double time)
{
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, NULL, NULL);
    Renderer *renderer = renderer_create(scene, scene->size[0], scene->size[1], 1, NULL);
    Image images[PASS_COUNT] = {[PASS_COLOR] = image_create(renderer_shape(renderer, PASS_COLOR))};
    for (int i = 0; i < 2; i++) {
        Snapshot *snapshot = playback_at(playback, i * time, &diagnostics);
        assert_non_null(snapshot);
        renderer_draw(renderer, snapshot, images);
        snapshot_free(snapshot);
    }
    renderer_free(renderer);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    scene_free(scene);
    return images[PASS_COLOR];
}

/* A still camera keeps the deck's albedo and the bed's mesh, and one that has just arrived keeps nothing. The
 * ball and its shadow have crossed the deck since the first frame. */
TEST(what_a_still_camera_keeps_changes_no_later_frame)
{
    const char *scene_text = JSON({
        "size" : [ 96, 64 ],
        "camera" : {"view" : "perspective", "position" : [ 2, 7, 2 ], "target" : [ 2, 2, 0 ], "fov" : 60},
        "water" : [ {
            "model" : "pipes",
            "rect" : [ 0, 0, 4, 4 ],
            "cells" : 16,
            "floor" : {"pattern" : "tiles"},
            "bed" : {"shape" : "hump", "from" : -1, "to" : 0.1}
        } ],
        "bodies" : [ {"size" : 0.8, "path" : [ [ 0, 1, 4.8, 0.8 ], [ 0.1, 3, 4.8, 0.8 ] ]} ]
    });
    Image still = later_frame(SCENE(scene_text), 0.1);
    Image arrived = later_frame(
        SCENE(scene_text, "camera.position=[1,7,2]",
              SET(camera.keyframes,
                  [ {"time" : 0, "position" : [ 1, 7, 2 ]}, {"time" : 0.1, "position" : [ 2, 7, 2 ]} ])),
        0.1);
    assert_int_equal(picture_difference(&still, &arrived), 0);
    image_free(&still);
    image_free(&arrived);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_lands_on_its_calculated_pixel),
        cmocka_unit_test(a_mark_on_the_floor_shifts_as_snell_says),
        cmocka_unit_test(looking_straight_down_agrees_with_the_top_view),
        cmocka_unit_test(the_window_from_below_spans_97_degrees),
        cmocka_unit_test(the_waterline_is_within_a_pixel_at_any_pitch_and_field_of_view),
        cmocka_unit_test(fog_thickens_with_distance_under_water),
        cmocka_unit_test(a_camera_inside_a_wall_or_under_the_floor_still_renders),
        cmocka_unit_test(a_wireframe_darkens_the_surface_alone),
        cmocka_unit_test(the_background_keeps_its_alpha),
        cmocka_unit_test(every_level_and_thread_count_draws_the_same),
        cmocka_unit_test(what_a_still_camera_keeps_changes_no_later_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
