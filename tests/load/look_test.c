/* Changes every value within every key that the tables mark as the look. */
#include <stdio.h>

#include "load/identity/simulation_hash.h"
#include "load/keys/schemas.h"
#include "schema/types/types.h"
#include "support/program.h"
#include "support/simulation.h"

#define FOLDER "tests/load/every_key"

/* In each, everything has struck the water by the last tick. */
static const double LAST_TICK = 3.5;
static const char *const SCENES[] = {
    JSON({
        "size" : [ 32, 24 ],
        "waterline" : 20,
        "palette" : [ "red", "blue" ],
        "water" : [ {"model" : "springs"} ],
        "splashes" : [ {"x" : 9, "speed" : 300, "over_life" : {"size" : [ 1, 2 ]}} ],
        "emitters" : [
            {
                "position" : [ 20, 9 ],
                "velocity" : [ 9, 90 ],
                "burst" : 3,
                "over_life" : {"opacity" : [ 1, 0 ]}
            },
            {"position" : [ 9, 2 ], "burst" : 2, "style" : "sprite", "image" : "stone.png"}
        ],
        "bodies" : [ {
            "position" : [ 24, 7 ],
            "size" : 6,
            "velocity" : [ 9, 90 ],
            "image" : "stone.png",
            "flipbook" : [ 2, 1 ]
        } ],
        "layers" : [ {"image" : "stone.png"} ],
        "clip" : {"rect" : [ 0, 0, 20, 20 ]},
        "effects" : [ {"type" : "wobble"} ]
    }),
    JSON({
        "size" : [ 32, 24 ],
        "water" : [ {"model" : "liquid"} ],
        "solids" : [ {"circle" : [ 9, 14, 5 ]} ],
        "splashes" : [ {"x" : 29, "speed" : 300} ],
        "bodies" : [ {"position" : [ 20, 8 ], "size" : 6, "velocity" : [ 0, 90 ]} ]
    }),
    JSON({
        "camera" : {"view" : "perspective"},
        "water" : [ {"model" : "pipes", "cells" : 8} ],
        "splashes" : [ {"x" : 3, "y" : 3, "speed" : 4} ],
        "crowds" : [ {"count" : 1} ],
        "props" : [ {"mesh" : "wedge.obj", "size" : 3, "position" : [ 5, 7, 0 ]} ],
        "bodies" : [ {"position" : [ 6, 4, 0.3 ], "velocity" : [ 0, 0, -3 ], "rigid" : true} ]
    }),
    JSON({
        "ground" : {},
        "water" : [ {"model" : "deep", "cells" : 8} ],
        "splashes" : [ {"x" : 3, "y" : 3, "speed" : 4} ]
    }),
};

typedef struct {
    SceneSource source;
    uint64_t simulation, state, values;
    const Field *changed[200];
    int changed_count;
} Trial;

static Scene *load(const SceneSource *source, const char *override)
{
    Diagnostics diagnostics = {0};
    Scene *scene = scene_load(source, (Overrides){&override, override ? 1 : 0}, &diagnostics);
    diagnostics_free(&diagnostics);
    return scene;
}

static uint64_t values_hash(const Scene *scene)
{
    Text json = {0};
    scene_write(scene, 0, &json);
    uint64_t hash = hash_bytes(json.bytes, json.length);
    text_free(&json);
    return hash;
}

/* False if the scene refuses the value, or has it already. */
static bool try_value(const Trial *trial, const char *path, const char *value)
{
    char *override = string_format("%s=%s", path, value);
    Scene *scene = load(&trial->source, override);
    bool changed = scene && values_hash(scene) != trial->values;
    if (changed && scene_simulation_hash(scene) != trial->simulation) fail_msg("%s is not shared", override);
    if (!changed)
        scene_free(scene);
    else if (simulation_hash(scene, 1, LAST_TICK) != trial->state)
        fail_msg("%s moves the state", override);
    free(override);
    return changed;
}

static bool change_leaf(const Trial *trial, const char *path, const cJSON *value, const Field *field)
{
    static const char *const OTHERS[] = {"false", "true", "#123456", "bed.png", "1", "2", NULL};
    char half[32];
    (void)snprintf(half, sizeof half, "%.17g", value->valuedouble / 2);
    if (cJSON_IsNumber(value) && try_value(trial, path, half)) return true;
    for (const char *const *other = field->choices ? field->choices : OTHERS; *other; other++)
        if (try_value(trial, path, *other)) return true;
    return false;
}

static bool was_changed(const Trial *trial, const Field *field)
{
    for (int i = 0; i < trial->changed_count; i++)
        if (trial->changed[i] == field) return true;
    return false;
}

/* `look` is the marked key that the value is within, or NULL. */
static void change_within(Trial *trial, const char *path, const cJSON *value, const Field *field,
                          const Field *look)
{
    if (field->look) look = field;
    if (look && !value->child && change_leaf(trial, path, value, field) && !was_changed(trial, look))
        trial->changed[trial->changed_count++] = look;
    int index = 0;
    for (const cJSON *child = value->child; child; child = child->next, index++) {
        bool keyed = cJSON_IsObject(value);
        char *inner = keyed ? string_format("%s%s%s", path, *path ? "." : "", child->string)
                            : string_format("%s.%d", path, index);
        change_within(trial, inner, child,
                      keyed && field->table ? schema_find_field(field->table, child->string) : field, look);
        free(inner);
    }
}

static void assert_all_changed(const Trial *trial, const ObjectSchema *schema)
{
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        const Field *first = schema_find_field(schema, field->key);
        assert_int_equal(field->look, first->look);
        if (field->look && !was_changed(trial, first))
            fail_msg("no scene here has a \"%s\" to change in its %s", field->key, schema->noun);
        if (!field->look && field->table && field->type != &TYPE_REFERENCE)
            assert_all_changed(trial, field->table);
    }
}

TEST(no_key_of_the_look_moves_the_state)
{
    Trial trial = {.source = {.name = (char[]){"scene"}, .folder = (char[]){FOLDER}}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        text_append(&trial.source.text, SCENES[i]);
        Scene *scene = load(&trial.source, NULL);
        assert_non_null(scene);
        text_clear(&trial.source.text);
        scene_write(scene, 0, &trial.source.text); /* so that no default follows a change */
        trial.values = values_hash(scene);
        trial.simulation = scene_simulation_hash(scene);
        trial.state = simulation_hash(scene, 1, LAST_TICK);
        cJSON *resolved = json_parse_fragment(text_string(&trial.source.text));
        change_within(&trial, "", resolved, &(Field){.table = &SCENE_SCHEMA}, NULL);
        cJSON_Delete(resolved);
        text_free(&trial.source.text);
    }
    assert_all_changed(&trial, &SCENE_SCHEMA);
}

static uint64_t hash_of(Scene *scene)
{
    uint64_t hash = scene_simulation_hash(scene);
    scene_free(scene);
    return hash;
}

TEST(the_look_counts_where_the_simulation_follows_it)
{
    const char *row = JSON({"water" : [ {"model" : "springs"} ], "emitters" : [ {"position" : [ 9, 9 ]} ]});
    uint64_t plain = hash_of(SCENE(row));
    assert_int_equal(hash_of(SCENE(row, "description=Words.", "background=red")), plain);
    assert_int_not_equal(hash_of(SCENE(row, "size=[800, 400]")), plain);
    assert_int_not_equal(hash_of(SCENE(row, "emitters.0.over_life.size=[1, 2]")), plain);
    assert_int_not_equal(hash_of(SCENE("{}", "gravity=9")),
                         hash_of(SCENE("{}", "gravity=9", "camera.view=top")));
}

TEST(a_file_counts_unless_only_the_look_names_it)
{
    const char *level = JSON({
        "background" : {"image" : "a.png"},
        "layers" : [ {"image" : "b.png"} ],
        "solids" : [ {"image" : "a.png", "rect" : [ 0, 0, 9, 9 ]} ]
    });
    assert_runs("echo '{\"size\": [4, 4]}' > s.json && sploosh sweep s.json --frames 0 --vary "
                "background=red,blue -o s"
                " && cp s/run_0000/frame_0000.png a.png && cp a.png b.png");
    uint64_t first = hash_of(SCENE(level));
    assert_runs("cp s/run_0001/frame_0000.png b.png");
    assert_int_equal(hash_of(SCENE(level)), first);
    assert_runs("cp b.png a.png");
    assert_int_not_equal(hash_of(SCENE(level)), first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_of_the_look_moves_the_state),
        cmocka_unit_test(the_look_counts_where_the_simulation_follows_it),
        FOLDER_TEST(a_file_counts_unless_only_the_look_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
