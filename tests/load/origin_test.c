#include "load/origin.h"

#include "load/keys/schemas.h"
#include "support/scenes.h"
#include "support/testing.h"

#define POOL JSON({"water" : [ {"model" : "grid", "cells" : 8} ]})
#define ROW JSON({"water" : [ {"model" : "springs"} ]})

static void assert_origin(Scene *scene, double x, double y, double z)
{
    assert_near(scene->origin.x, x, 0);
    assert_near(scene->origin.y, y, 0);
    assert_near(scene->origin.z, z, 0);
    scene_free(scene);
}

TEST(a_scene_within_64_of_its_sizes_stays_where_it_is)
{
    assert_origin(SCENE(POOL, "water.0.rect=[640, -650, 10, 10]", "water.0.level=640"), 0, 0, 0);
    assert_origin(SCENE(ROW, "water.0.rect=[51200, 240, 2, 2]"), 0, 0, 0);
    assert_origin(SCENE(POOL, "camera.rect=[5e6, 0, 10, 10]"), 0, 0, 0);
}

TEST(a_farther_one_takes_its_origin_from_the_water)
{
    assert_origin(SCENE(POOL, "water.0.rect=[641, 3, 10, 10]", "water.0.level=2"), 641, 3, 0);
    assert_origin(SCENE(POOL, "water.0.level=-3000"), 0, 0, -3000);
    assert_origin(SCENE(ROW, "water.0.rect=[5e7, 300, 800, 100]"), 5e7, 0, 0);
    assert_origin(SCENE(ROW, "water.0.rect=[0, 1000240, 800, 240]"), 0, 1e6, 0);
    assert_origin(SCENE("{}", "camera.rect=[5e7, 0, 800, 480]"), 5e7, 0, 0);
}

TEST(decimals_survive_the_move)
{
    Scene *scene = SCENE(POOL, "water.0.rect=[500000.1, 4500000.7, 10, 10]",
                         "probes=[{\"x\": 500003.4, \"y\": 4500000.823}]");
    assert_near(scene->probes.items[0].x, 3.3, 0);
    assert_near(scene->probes.items[0].y, 0.123, 0);
    scene_free(scene);
}

TEST(the_default_side_camera_stays_at_the_users_origin)
{
    Scene *scene = SCENE(ROW, "water.0.rect=[5e7, 240, 800, 240]");
    assert_near(scene->camera.rect.x + scene->origin.x, 0, 0);
    scene_free(scene);
}

TEST(messages_are_in_the_users_coordinates)
{
    assert_contains(SCENE_MESSAGES(POOL, "water.0.rect=[5e5, 0, 10, 10]", "probes=[{\"x\": 3, \"y\": 3}]"),
                    "spans x from 500000 to 500010");
    const char *dry = SCENE_MESSAGES(POOL, "water.0.level=3000", "water.0.bed=3001");
    assert_contains(dry, "the level of 3000");
    assert_string_equal(strchr(dry, '\n'), "\n");
    assert_contains(SCENE_MESSAGES(POOL, "water.1={\"model\": \"grid\", \"rect\": [5e6, 0, 10, 10]}"),
                    "\"water1\" lies so far from the other water");
}

static bool may_hold_position(const Field *field)
{
    bool is_length = field->unit == UNIT_LENGTH || field->unit == UNIT_METRES;
    return (is_length && field->range.low == -MAX_LENGTH) || field->type == &TYPE_RECT ||
           field->type == &TYPE_OPTIONAL_RECT || field->type == &TYPE_PATH || field->type == &TYPE_PATH_3;
}

static int check_marks(const ObjectSchema *table)
{
    static const char OFFSETS[] = " initial.height effect.strength lissajous.amplitude export.height_range"
                                  " solid keyframe.offset body.points map.meander export.displacement_range"
                                  " body.center_of_mass_offset export.z_depth_range ";
    int marked = 0;
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        char *name = string_format(" %s.%s ", table->noun, field->key);
        if (may_hold_position(field) && field->position == POSITION_NONE && !strstr(OFFSETS, name))
            fail_msg("%sneeds a .position, or a place among this test's offsets", name);
        free(name);
        marked += field->position != POSITION_NONE;
        if (field->table && field->type != &TYPE_REFERENCE) marked += check_marks(field->table);
    }
    return marked;
}

TEST(every_key_that_holds_a_position_says_so) { assert_true(check_marks(&SCENE_SCHEMA) > 30); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_within_64_of_its_sizes_stays_where_it_is),
        cmocka_unit_test(a_farther_one_takes_its_origin_from_the_water),
        cmocka_unit_test(decimals_survive_the_move),
        cmocka_unit_test(the_default_side_camera_stays_at_the_users_origin),
        cmocka_unit_test(messages_are_in_the_users_coordinates),
        cmocka_unit_test(every_key_that_holds_a_position_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
