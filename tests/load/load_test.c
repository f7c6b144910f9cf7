#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "support/scenes.h"
#include "support/testing.h"
#include "water/springs/settings.h"

#define POND "{\"water\": [{\"model\": \"springs\"}]}"

static const char FULL[] = JSON({
    "$schema" : "s.json",
    "description" : "a \"pond\"\n",
    "seed" : 9007199254740991,
    "pixels_per_unit" : 3,
    "warmup" : 0.7,
    "background" : {"gradient" : [ "#102030", "#40506070" ]},
    "water" : [
        {"model" : "springs", "edges" : "wrap", "material" : {"preset" : "lava", "glow" : 0.1}},
        {"model" : "springs", "name" : "tank", "rect" : [ 500, 10, 33.3, 7 ]}
    ],
    "emitters" :
        [ {"name" : "jet", "position" : [ 1, 2 ], "stop" : 2, "water" : "tank"}, {"position" : [ 0, 0 ]} ],
    "splashes" : [ {"x" : 510, "speed" : 9, "every" : 0.5, "droplets" : "jet"} ],
    "bodies" :
        [ {"shape" : "box", "size" : 5, "path" : [ [ 0, 1, 2 ], [ 1, 3, 4 ] ]}, {"position" : [ 7, 8 ]} ],
    "probes" : [ {"x" : 0} ],
    "lights" : [ {"type" : "point", "position" : [ 1, 2, 3 ]} ]
});

TEST(defaults_are_filled_in)
{
    Scene *scene = SCENE(POND, "tick_rate=50", "warmup=2", "emitters=[{\"position\": [1, 2]}]");
    const Water *water = scene->water.items;
    assert_near(scene->fps, 50, 0);
    assert_near(scene->gravity, 1080, 0);
    assert_near(scene->metaballs.threshold, 175.0 / 255, 0);
    assert_string_equal(water->name, "water0");
    assert_memory_equal(&water->rect, &((Rect){0, 240, 800, 240}), sizeof(Rect));
    assert_int_equal(spring_settings(water)->count, 201);
    assert_near(scene->emitters.items[0].start, -2, 0);
    assert_true(isinf(scene->emitters.items[0].stop));
    assert_int_equal(scene->emitters.items[0].water.index, NO_INDEX);
    assert_int_equal(scene->lights.count, 1);
    assert_int_equal(scene->lights.items[0].type, LIGHT_SUN);
    scene_free(scene);
}

TEST(defaults_in_pixels_convert_and_given_values_do_not)
{
    Scene *scene = SCENE(
        POND, "pixels_per_unit=40", "lights=[]",
        "bodies=[{\"position\": [1, 2]}, {\"position\": [0, 0], \"shape\": \"box\", \"size\": [1, 2]}]");
    assert_near(scene->gravity, 27, 0);
    assert_near(scene->metaballs.fuse, 0.5, 0);
    assert_near(scene->camera.rect.width, 20, 0);
    assert_int_equal(spring_settings(&scene->water.items[0])->count, 201);
    assert_near(scene->bodies.items[0].size.y, 1.2, 0);
    assert_near(scene->bodies.items[0].mass, 2.5 * PI * 24 * 24 / 160, 1e-9);
    assert_near(scene->bodies.items[1].mass, 2.5 * 40 * 80 / 160, 1e-9);
    assert_int_equal(scene->lights.count, 0);
    scene_free(scene);
}

TEST(names_and_places_become_indices)
{
    Scene *scene = SCENE(FULL);
    assert_int_equal(scene->splashes.items[0].water.index, 1);
    assert_int_equal(scene->splashes.items[0].droplets.emitter.index, 0);
    assert_int_equal(scene->emitters.items[0].water.index, 1);
    assert_string_equal(scene->probes.items[0].name, "probe0");
    assert_int_equal(scene->water.items[0].edges[SIDE_RIGHT], EDGE_WRAP);
    assert_near(scene->water.items[0].material.glow, 0.1, 0);
    assert_int_equal(scene->water.items[0].material.top_color.alpha, 255);
    assert_near(scene->bodies.items[0].position.y, 2, 0);
    scene_free(scene);

    scene = SCENE(FULL, "water.0.rect=[0, 0, 500, 9]", "probes.0.x=500");
    assert_int_equal(scene->probes.items[0].water.index, 1);
    scene_free(scene);
}

TEST(each_place_finds_its_own_water_among_many)
{
    const char *rows = JSON({
        "probes" : [ {"x" : 0} ],
        "water" : [
            {"model" : "springs", "rect" : [ 60, 0, 10, 1 ]}, {"model" : "springs", "rect" : [ 0, 0, 50, 1 ]},
            {"model" : "springs", "rect" : [ 30, 9, 5, 1 ]}, {"model" : "springs", "rect" : [ 10, 9, 5, 1 ]}
        ]
    });
    static const struct {
        const char *override;
        int index;
    } PLACES[] = {{"probes.0.x=0", 1},
                  {"probes.0.x=20", 1},
                  {"probes.0.x=50", 1},
                  {"probes.0.x=60", 0},
                  {"probes.0.x=70", 0}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        Scene *scene = SCENE(rows, PLACES[i].override);
        assert_int_equal(scene->probes.items[0].water.index, PLACES[i].index);
        scene_free(scene);
    }
    assert_contains(SCENE_MESSAGES(rows, "probes.0.x=32"), "\"water1\" and \"water2\" both lie");
    assert_contains(SCENE_MESSAGES(rows, "probes.0.x=55"), "misses");
    assert_contains(SCENE_MESSAGES(rows, "probes.0.x=-1"), "misses");
}

TEST(the_resolved_scene_reloads_to_the_same_one)
{
    Scene *first = SCENE(FULL);
    Text once = {0}, twice = {0};
    scene_write(first, 0, &once);
    Scene *second = SCENE(once.bytes);
    scene_write(second, 0, &twice);
    assert_string_equal(once.bytes, twice.bytes);
    assert_true(second->seed == 9007199254740991);
    assert_string_equal(second->description, "a \"pond\"\n");
    assert_near(second->metaballs.fuse, 20.0 / 3, 0);
    assert_memory_equal(&first->background, &second->background, sizeof(Background));
    assert_memory_equal(&first->water.items[0].material, &second->water.items[0].material, sizeof(Material));
    assert_memory_equal(&first->emitters.items[1], &second->emitters.items[1], sizeof(Emitter));
    assert_memory_equal(&first->bodies.items[1], &second->bodies.items[1], sizeof(Body));
    assert_memory_equal(&first->bodies.items[0].size, &second->bodies.items[0].size, sizeof(Vector));
    text_free(&once);
    text_free(&twice);
    scene_free(first);
    scene_free(second);
}

TEST(one_run_reports_every_error_in_the_order_of_the_text)
{
    assert_string_equal(
        SCENE_MESSAGES("{\"splashes\": [{\"x\": 900, \"speed\": 1}, 7],\n"
                       " \"water\": [{\"model\": \"springs\", \"tensoin\": 1, \"passes\": 1.5}],\n"
                       " \"fps\": 1, \"fps\": 2}",
                       "antialias=yes"),
        "test.json:1:21: error: splashes.0.x: 900 misses the water; \"water0\" spans x from 0 to 800\n"
        "test.json:1:39: error: splashes.1: expected an object, {\"time\": ...}, found 7\n"
        "test.json:2:33: error: water.0.tensoin: unknown key; did you mean \"tension\"?\n"
        "test.json:2:57: error: water.0.passes: expected a whole number from 0 to 64, found 1.5\n"
        "test.json:3:12: error: fps: repeated key; keep one of them\n"
        "--set antialias=yes: error: antialias: expected true or false, found the string \"yes\"\n");
}

TEST(each_error_is_reported_once_with_its_remedy)
{
    static const char *const CASES[][2] = {
        {"version=2", "version 2, newer"},
        {"duration=1e999", "too large"},
        {"size=[16385, 1]", "size.0: expected a whole number from 1 to 16384"},
        {"background=reddish", "\"#rrggbb\""},
        {"background={}", "one of \"gradient\" and \"image\""},
        {"water.0.material.preset=lvaa", "did you mean \"lava\"?"},
        {"water.0.material.top_color=#12345", "a color"},
        {"water.0={}",
         "water.0.model: missing; add \"model\" (\"springs\", \"grid\", \"shallow\", \"pipes\", "
         "\"deep\" or \"liquid\")"},
        {"water.1.rect=[500, 0, -1, 1]", "rect.2: expected a number from"},
        {"water.0.rect.2=600", "\"water0\" and \"tank\" both lie at x = 510"},
        {"splashes.0.water=water0", "510 misses the water"},
        {"splashes.0.water=tnak", "did you mean \"tank\"?"},
        {"splashes.0.droplets=tank", "no emitter is named"},
        {"splashes.0.every=0.01", "shorter than a tick"},
        {"splashes.0={\"speed\": 1}", "splashes.0.x: missing"},
        {"splashes.0={\"x\": 1, \"speed\": 1, \"time\": -1}", "warning: splashes.0.time: this is before"},
        {"probes.0.name=jet", "emitters.0 already has the name"},
        {"bodies.0.name=probe0", "default name"},
        {"probes.0.name=time", "reserved"},
        {"probes.0.name=a,b", "a name of letters"},
        {"emitters.0.start=3", "before the start"},
        {"emitters.0.position=[1, 2, 3]", "expected a list of 2, [x, y], found a list of 3"},
        {"emitters.0.image=a.png", "applies only to \"style\": \"sprite\""},
        {"bodies.1.size=[1, 2]", "expected a number"},
        {"bodies.0.path.1.0=0", "times must rise"},
        {"lights.0.direction=[0, 1, 0]", "applies only to a sun"},
        {"lights.0={\"type\": \"sunn\", \"direction\": [0, 1, 0]}", "did you mean \"sun\"?"},
        {"lights.0={\"type\": \"sun\", \"direction\": [0, 0, 0]}", "points nowhere"},
        {"duration=16667", "1000020 frames"},
        {"warmup=2e7", "ticks are more than"},
        {"water.0.count=999999", "springs in all"},
        {"emitters.1.rate=4e6", "emitters.1: 14733333 live particles"},
        {"splashes.0.mass=2e8", "set droplets to false"},
        {"emitters.0.name=a b", "a name of letters"},
        {"fps=\"30\"", "without quotes"},
        {"fps=1,5", "1000000000, found the string"},
        {"splashes.1={x:1}", "in single quotes"},
        {"water[0].count=9", "an index follows a dot"},
        {"fps", "expected PATH=VALUE"},
        {"water.2.count=9", "water.2: no such item; use an index from 0 to 1"},
        {"water.tnak.count=9", "did you mean \"tank\"?"},
        {"camera.rcet.0=9", "camera.rcet: unknown key; did you mean \"rect\"?"},
        {"fps.0=9", "set it as a whole"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *messages = SCENE_MESSAGES(FULL, CASES[i][0]);
        assert_contains(messages, CASES[i][1]);
        assert_string_equal(strchr(messages, '\n'), "\n");
    }
    assert_contains(SCENE_MESSAGES("[]"), "a scene is an object");
    assert_contains(SCENE_MESSAGES(JSON({"probes" : [ {"x" : 1} ]})), "has no water");
}

TEST(limits_admit_what_reaches_them)
{
    assert_string_equal(SCENE_MESSAGES(POND, "fps=100", "duration=10000", "water.0.count=1000000"), "");
    const char *bursts = JSON({
        "emitters" : [
            {"position" : [ 0, 0 ], "burst" : 10000000, "life" : 1},
            {"position" : [ 0, 0 ], "rate" : 1e7, "life" : 1, "start" : 1}
        ]
    });
    assert_string_equal(SCENE_MESSAGES(bursts), "");
    assert_contains(SCENE_MESSAGES(bursts, "emitters.1.start=0.9"), "live particles");
}

TEST(overrides_reach_what_the_file_leaves_out)
{
    Scene *scene =
        SCENE(FULL, "size.1=100", "water.tank.material.preset=oil", "water.water0.tension=0.01",
              "emitters.jet.velocity.1=-5", "camera.rect.0=4", "description=a=b", "fps=1", "fps=2");
    assert_int_equal(scene->size[0], 800);
    assert_int_equal(scene->size[1], 100);
    assert_int_equal(scene->water.items[1].material.preset, PRESET_OIL);
    assert_near(spring_settings(&scene->water.items[0])->tension, 0.01, 0);
    assert_near(scene->emitters.items[0].velocity.y, -5, 0);
    assert_memory_equal(&scene->camera.rect, &((Rect){4, 0, 800.0 / 3, 100.0 / 3}), sizeof(Rect));
    assert_string_equal(scene->description, "a=b");
    assert_near(scene->fps, 2, 0);
    scene_free(scene);

    scene = SCENE("{\"background\": \"sky\"}", "lights.0.intensity=2",
                  "background.gradient=[\"#000000\", \"#ffffff\"]");
    assert_near(scene->lights.items[0].intensity, 2, 0);
    assert_int_equal(scene->background.kind, BACKGROUND_GRADIENT);
    scene_free(scene);
}

TEST(a_path_exists_whatever_its_value)
{
    SceneSource source = {.name = "test.json", .folder = ".", .text = {POND, strlen(POND), 0}};
    Diagnostics diagnostics = {0};
    assert_true(scene_has_path(&source, (Overrides){0}, "water.0.material.glow", "--vary", &diagnostics));
    assert_true(scene_has_path(&source, (Overrides){0}, "size.1", "--vary", &diagnostics));
    assert_false(scene_has_path(&source, (Overrides){0}, "size.2", "--vary", &diagnostics));
    assert_false(scene_has_path(&source, (Overrides){0}, "water.0.tensoin", "--vary", &diagnostics));
    assert_true(scene_has_path(&source, (Overrides){0}, "water.1", "--vary", &diagnostics));
    assert_false(scene_has_path(&source, (Overrides){0}, "water.1.model", "--vary", &diagnostics));
    assert_false(scene_has_path(&source, (Overrides){0}, "water.2", "--vary", &diagnostics));
    assert_int_equal(diagnostics.count, 4);
    assert_string_equal(diagnostics.items[0].location, "--vary");
    diagnostics_free(&diagnostics);
}

static void check_table(const ObjectSchema *table)
{
    assert_in_range(table->count, 1, MAX_FIELDS);
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        assert_non_null(field->help);
        if (field->compute || field->choose) assert_true(field->default_help || field->required);
        assert_true(schema_find_field(table, field->key) == field || field->only);
        if (field->table && field->type != &TYPE_REFERENCE) check_table(field->table);
    }
}

TEST(every_row_is_well_formed) { check_table(&SCENE_SCHEMA); }

TEST(the_index_past_the_end_adds_an_item)
{
    Scene *scene =
        SCENE(FULL, "splashes.1={\"x\": 100, \"speed\": 300}", "splashes.1.mass=2",
              "bodies.0.path.2=[2, 5, 6]", "bodies.1.path.0=[0, 3, 4]", "effects.0={\"type\": \"distort\"}");
    assert_int_equal(scene->splashes.count, 2);
    assert_true(scene->splashes.items[1].x == 100 && scene->splashes.items[1].mass == 2);
    assert_near(scene->bodies.items[0].path.items[2].position.y, 6, 0);
    assert_int_equal(scene->bodies.items[1].path.count, 1);
    assert_int_equal(scene->effects.count, 1);
    scene_free(scene);

    scene = SCENE(POND, "lights.1={\"type\": \"point\", \"position\": [1, 2, 3]}");
    assert_true(scene->lights.count == 2 && scene->lights.items[0].type == LIGHT_SUN);
    scene_free(scene);
    assert_contains(SCENE_MESSAGES(FULL, "splashes.2={}"), "no such item");
    assert_contains(SCENE_MESSAGES(FULL, "splashes.1.x=1"), "set item 1 as a whole to add one");
    assert_contains(SCENE_MESSAGES(FULL, "bodies.0.path.0.3=1"), "no such item");
}

TEST(an_override_fixes_no_default_beside_it)
{
    Scene *scene = SCENE(POND, "lights.0.type=point", "lights.0.position=[1, 2, 3]",
                         "effects.0={\"type\": \"distort\"}", "effects.0.strength.1=2");
    assert_int_equal(scene->lights.items[0].type, LIGHT_POINT);
    assert_memory_equal(scene->effects.items[0].strength, ((double[]){5, 2}), sizeof(double[2]));
    scene_free(scene);
}

TEST(a_loop_judges_each_item_alone)
{
    const char *splashes =
        SET(splashes, [ {"x" : 1, "speed" : 1, "mass" : -1}, {"x" : 1, "speed" : 1, "every" : 0.7} ]);
    assert_contains(SCENE_MESSAGES(POND, "loop=true", splashes), "splashes.1.every: 0.7 does not divide");
    assert_string_equal(
        SCENE_MESSAGES(POND, "loop=true", SET(splashes, [ {"x" : 1, "speed" : 1, "time" : -1} ])), "");
    const char *messages = SCENE_MESSAGES(POND, "loop=true", "duration=ten",
                                          SET(camera.keyframes, [ {"time" : 0}, {"time" : 9} ]));
    assert_string_equal(strchr(messages, '\n'), "\n");
}

TEST(a_long_list_past_a_limit_gets_one_error)
{
    Text text = {0};
    text_append(&text, "{\"probes\": [{\"x\": 1, \"water\": \"last\"}], \"water\": [");
    for (int i = 0; i < 10100; i++)
        text_append(&text, "{\"model\": \"springs\"},");
    text_append(&text, "{\"model\": \"springs\", \"name\": \"last\", \"unread\": 1}]}");
    const char *messages = SCENE_MESSAGES(text_string(&text));
    assert_contains(messages, "water.4975.count: 1000176 springs in all");
    assert_string_equal(strchr(messages, '\n'), "\n");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_filled_in),
        cmocka_unit_test(defaults_in_pixels_convert_and_given_values_do_not),
        cmocka_unit_test(names_and_places_become_indices),
        cmocka_unit_test(each_place_finds_its_own_water_among_many),
        cmocka_unit_test(the_resolved_scene_reloads_to_the_same_one),
        cmocka_unit_test(one_run_reports_every_error_in_the_order_of_the_text),
        cmocka_unit_test(each_error_is_reported_once_with_its_remedy),
        cmocka_unit_test(limits_admit_what_reaches_them),
        cmocka_unit_test(overrides_reach_what_the_file_leaves_out),
        cmocka_unit_test(a_path_exists_whatever_its_value),
        cmocka_unit_test(every_row_is_well_formed),
        cmocka_unit_test(the_index_past_the_end_adds_an_item),
        cmocka_unit_test(an_override_fixes_no_default_beside_it),
        cmocka_unit_test(a_loop_judges_each_item_alone),
        cmocka_unit_test(a_long_list_past_a_limit_gets_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
