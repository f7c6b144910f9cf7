/* Grows scenes by random changes drawn from the schema, keeping each change that loads, and then runs them.
 * SPLOOSH_RANDOM_SCENES=FIRST:LAST picks other seeds, for a longer run. */
#include <stdio.h>

#include "base/math/random.h"
#include "base/os/file.h"
#include "image/npy/npy_write.h"
#include "load/keys/schemas.h"
#include "load/load.h"
#include "load/validate/rules.h"
#include "scene/liquids.h"
#include "scene/spray_strength.h"
#include "scene/timing.h"
#include "support/program.h"
#include "support/scenes.h"
#include "water/deep/deep.h"
#include "water/dispersion/basin.h"
#include "water/grid/stability.h"
#include "water/pool/keys.h"
#include "water/springs/settings.h"

enum { CHANGES = 60, MAX_TICKS = 24, MAX_CELLS = 4096, MAX_PARTICLES = 2000, MAX_STEPS = 40 };
/* A loop first runs until its water and particles repeat. */
enum { MAX_LOOPING_CELL_STEPS = 1024, MAX_LOOPING_LIFE_TICKS = 600, MAX_LOOPING_PARTICLES = 500 };
enum { MAX_LIQUID_CELLS = 1600, MAX_LOOPING_LIQUID_CELLS = 200, MAX_LOOPING_SPEED = 200 };
enum { FLAT_CELLS = 16 };

/* A starting point has one of each thing, for the changes to work on. */
#define SHARED_KEYS                                                                                          \
    "\"duration\": 0.1, \"lights\": [{\"type\": \"point\", \"position\": [3, 2, 5]}, {\"type\": \"sun\"}],"
static const char SIDE_SCENE[] =
    "{" SHARED_KEYS "\"size\": [64, 48], \"water\": [{\"model\": \"springs\"}],"
    "\"splashes\": [{\"x\": 9, \"speed\": 300}], \"probes\": [{\"x\": 5}],"
    "\"emitters\": [{\"position\": [20, 20], \"velocity\": [9, 90], \"burst\": 3}],"
    "\"bodies\": [{\"position\": [40, 18], \"size\": 9, \"velocity\": [0, 90]}]}";
static const char LEVEL_SCENE[] =
    "{" SHARED_KEYS "\"size\": [64, 48], \"water\": [{\"model\": \"%s\"%s}],"
    "\"solids\": [{\"polygon\": [[0, 20], [20, 30], [9, 48]]}, {\"line\": [[44, 9], [44, 22], [56, 22]],"
    "\"keyframes\": [{\"time\": 0}, {\"time\": 0.05, \"angle\": 20}]}, {\"circle\": [30, 44, 5]}],"
    "\"splashes\": [{\"x\": 29, \"speed\": 300}], \"probes\": [{\"x\": 25}],"
    "\"emitters\": [{\"position\": [20, 20], \"velocity\": [9, 90], \"burst\": 3}],"
    "\"bodies\": [{\"position\": [34, 18], \"size\": 9, \"velocity\": [0, 90]},"
    "{\"position\": [50, 30], \"shape\": \"polygon\", \"points\": [[0, 0], [9, 0], [0, 7]]}]}";
static const char LIQUID_KEYS[] = ", \"fill\": [{\"rect\": [0, 24, 64, 24]}], \"whitewater\": {}";
static const char SOURCES[] = "[{\"rect\": [4, 4, 6, 8], \"velocity\": [90, 0], \"rate\": 700},"
                              "{\"rect\": [50, 40, 9, 8], \"rate\": -700}]";
static const char FLAT_SCENE[] =
    "{" SHARED_KEYS "\"camera\": {\"view\": \"%s\"}, \"water\": [{\"model\": \"%s\", \"cells\": %d}],"
    "\"splashes\": [{\"x\": 3, \"y\": 3, \"speed\": 4}], \"probes\": [{\"x\": 5, \"y\": 5}],"
    "\"emitters\": [{\"position\": [4, 6, 0.1], \"velocity\": [0, 1, -3], \"burst\": 3}],"
    "\"bodies\": [{\"position\": [6, 4, 0.3], \"velocity\": [0, 0, -3]}], \"crowds\": [{\"count\": 3}]}";

static const char POOL_SOURCES[] =
    "[{\"rect\": [4, 4, 2, 1], \"rate\": 1}, {\"rect\": [7, 2, 1, 1], \"rate\": -1}]";
static const char MACHINES[] = "[{\"rect\": [0, 0, 1, 10], \"period\": 0.1, \"stroke\": 0.05}]";

/* What a seed's scene starts with. It keeps its loop and its NumPy map through every change. */
typedef struct {
    bool flat, loops, has_array, has_level;
    const char *view, *model;
} Recipe;

static Recipe recipe_for(int seed)
{
    static const char *const MODELS[] = {"grid", "shallow", "pipes"};
    int kind = seed % 12, round = seed / 12;
    if (kind >= 8)
        return (Recipe){.loops = round % 3 == 1,
                        .has_level = true,
                        .view = "side",
                        .model = kind > 8 ? "liquid" : "springs"};
    if (kind == 6)
        return (Recipe){.flat = true,
                        .loops = round % 3 == 1,
                        .has_array = round % 4 == 3,
                        .view = round % 2 ? "top" : "perspective",
                        .model = "deep"};
    return (Recipe){.flat = kind < 6,
                    .loops = round % 3 == 1,
                    .has_array = kind < 6 && (kind + round) % 4 < 2,
                    .view = kind % 2 ? "top" : "perspective",
                    .model = MODELS[kind % 3]};
}

static double loop_period; /* of the scene so far; 0 if it does not loop */
static RandomKey key;
static uint64_t draws;

static double unit(void) { return random_unit(key, draws++); }
static int below(int count) { return (int)(unit() * count); }
static cJSON *any_child(const cJSON *parent)
{
    return cJSON_GetArrayItem(parent, below(cJSON_GetArraySize(parent)));
}

static double bound(const cJSON *schema, const char *name, double otherwise)
{
    const cJSON *number = json_member(schema, name);
    return number ? number->valuedouble : otherwise;
}

static bool has_type(const cJSON *schema, const char *type)
{
    const char *actual = cJSON_GetStringValue(json_member(schema, "type"));
    return actual && strcmp(actual, type) == 0;
}

/* These would make even loading slow. */
static double affordable_maximum(const char *name)
{
    return strcmp(name, "cells") == 0 ? 40 : strcmp(name, "count") == 0 ? 300 : 1e300;
}

static cJSON *draw_number(const cJSON *schema, const char *name)
{
    static const double SCALES[] = {0, 1e-30, 1e-4, 0.1, 1, 1, 10, 10, 10, 100, 1e4};
    double low = bound(schema, "minimum", bound(schema, "exclusiveMinimum", 0) + 1e-300);
    double high = fmin(bound(schema, "maximum", 1e8), affordable_maximum(name));
    double value = SCALES[below(COUNT_OF(SCALES))];
    value *= 1.25 * unit() - 0.25;
    if (below(5) == 0) value = below(2) ? low : high;
    if (loop_period > 0 && (strcmp(name, "every") == 0 || strcmp(name, "period") == 0))
        value = loop_period / (1 + below(6));
    value = fmin(fmax(value, low), high);
    return cJSON_CreateNumber(has_type(schema, "integer") ? round(value) : value);
}

static cJSON *draw_string(const cJSON *schema, const char *name)
{
    const char *pattern = cJSON_GetStringValue(json_member(schema, "pattern"));
    if (strcmp(name, "mesh") == 0) return cJSON_CreateString("builtin:duck");
    if (!pattern)
        return cJSON_CreateString(strcmp(name, "file") == 0 && below(4) ? "array.npy" : "picture.png");
    static const char *const COLORS[] = {"#000000", "#ffffff", "#00000000", "#3080c080"};
    return cJSON_CreateString(strchr(pattern, '#') ? COLORS[below(COUNT_OF(COLORS))] : "water0");
}

static cJSON *draw_value(const cJSON *schema, const char *name);

static cJSON *draw_array(const cJSON *schema, const char *name)
{
    const cJSON *items = json_member(schema, "items");
    int fewest = (int)bound(schema, "minItems", 0), most = (int)bound(schema, "maxItems", fewest + 2);
    cJSON *array = cJSON_CreateArray();
    for (int i = 0, count = fewest + below(most - fewest + 1); i < count; i++)
        cJSON_AddItemToArray(array,
                             draw_value(cJSON_IsArray(items) ? cJSON_GetArrayItem(items, i) : items, name));
    return array;
}

static void draw_member(cJSON *object, const cJSON *property)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, property->string);
    cJSON_AddItemToObject(object, property->string, draw_value(property, property->string));
}

static cJSON *draw_object(const cJSON *schema)
{
    const cJSON *properties = json_member(schema, "properties"), *required;
    cJSON *object = cJSON_CreateObject();
    cJSON_ArrayForEach(required, json_member(schema, "required"))
        draw_member(object, json_member(properties, required->valuestring));
    bool is_map = json_member(properties, "file") && json_member(properties, "shape");
    if (is_map) draw_member(object, json_member(properties, below(2) ? "file" : "shape"));
    const char *file = cJSON_GetStringValue(json_member(object, "file"));
    if (is_map && file && strstr(file, ".png")) draw_member(object, json_member(properties, "range"));
    if (json_member(properties, "gradient") && below(2)) {
        cJSON_AddStringToObject(object, "image", "sky.exr");
        draw_member(object, json_member(properties, below(2) ? "angle" : "intensity"));
    }
    if (!object->child) draw_member(object, any_child(properties));
    return object;
}

static cJSON *draw_value(const cJSON *schema, const char *name)
{
    if (json_member(schema, "anyOf")) return draw_value(any_child(json_member(schema, "anyOf")), name);
    if (json_member(schema, "enum")) return cJSON_Duplicate(any_child(json_member(schema, "enum")), true);
    if (has_type(schema, "boolean")) return cJSON_CreateBool(below(2));
    if (has_type(schema, "string")) return draw_string(schema, name);
    if (has_type(schema, "array")) return draw_array(schema, name);
    return has_type(schema, "object") ? draw_object(schema) : draw_number(schema, name);
}

/* The schema of the object that a property is, may be, or is a list of. */
static const cJSON *object_schema(const cJSON *schema)
{
    if (!schema || has_type(schema, "object")) return schema;
    const cJSON *option;
    cJSON_ArrayForEach(option, json_member(schema, "anyOf"))
    {
        if (has_type(option, "object")) return option;
    }
    const cJSON *items = json_member(schema, "items");
    return has_type(items, "object") ? items : NULL;
}

/* Draws one member anew, here or further in. */
static void change_object(cJSON *object, const cJSON *schema, bool prefer_inner)
{
    const cJSON *properties = json_member(schema, "properties"), *property = any_child(properties);
    if (object->child && below(3) < (prefer_inner ? 2 : 1)) {
        const cJSON *present = json_member(properties, any_child(object)->string);
        if (object_schema(present)) property = present;
    }
    if (prefer_inner && below(4) == 0) property = json_member(properties, "water");
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, property->string);
    cJSON *inner = cJSON_IsArray(member) ? any_child(member) : member;
    if (cJSON_IsObject(inner) && object_schema(property) && below(20) != 0)
        change_object(inner, object_schema(property), false);
    else
        draw_member(object, property);
}

/* Noise, a step or a constant, with a value for each cell or of another shape. */
static void draw_array_file(void)
{
    static const size_t SIDES[] = {1, 2, 5, FLAT_CELLS, FLAT_CELLS, FLAT_CELLS, 37};
    static const double SCALES[] = {1e-40, 1e-4, 0.1, 0.1, 1, 1, 1, 10};
    size_t rows = SIDES[below(COUNT_OF(SIDES))], columns = SIDES[below(COUNT_OF(SIDES))],
           count = rows * columns;
    double scale = SCALES[below(COUNT_OF(SCALES))];
    int pattern = below(3);
    float *values = NEW_ARRAY(float, count);
    for (size_t i = 0; i < count; i++) {
        double share = pattern == 0 ? unit() : pattern == 1 && i % columns > columns / 2;
        values[i] = (float)(scale * (1.5 * share - 1));
    }
    Text file = {0};
    bool one_axis = below(4) == 0;
    npy_encode(values, one_axis ? &count : (size_t[]){rows, columns}, one_axis ? 1 : 2, &file);
    assert_int_equal(file_write("array.npy", file.bytes, file.length), 0);
    text_free(&file);
    free(values);
}

static double particles_in(const Scene *scene, double seconds)
{
    double count = 0;
    for (int i = 0; i < scene->emitters.count; i++) {
        const Emitter *emitter = &scene->emitters.items[i];
        double periods = scene->loop ? ceil(emitter->life / scene_loop_period(scene)) : 1;
        count += (emitter->burst + emitter->rate * seconds) * periods;
    }
    for (int i = 0; i < scene->splashes.count; i++)
        count += (double)splash_droplet_count(scene, &scene->splashes.items[i]);
    return count;
}

/* Anything fast can make each tick take all its substeps, and a loop may run for many ticks. */
static bool liquid_is_quick(const Scene *scene, const Water *water)
{
    return (double)water->columns * water->rows <=
           (scene->loop ? MAX_LOOPING_LIQUID_CELLS : MAX_LIQUID_CELLS);
}

/* The same holds for rigid bodies. Speeds are in pixels a tick. */
static bool substeps_are_few(const Scene *scene)
{
    double pixels = scene->pixels_per_unit / scene->tick_rate, fastest = fabs(scene->gravity) * pixels;
    bool has_substeps = scene_has_liquid(scene);
    for (const Body *body = scene->bodies.items; body < scene->bodies.items + scene->bodies.count; body++) {
        has_substeps |= body->rigid;
        fastest = fmax(fastest, vector_length(body->velocity) * pixels +
                                    vector_length(body->spin) / 10 / scene->tick_rate);
    }
    for (int i = 0; i < scene->sources.count; i++)
        fastest = fmax(fastest, vector_length(scene->sources.items[i].velocity) * pixels);
    return !has_substeps || fastest <= MAX_LOOPING_SPEED;
}

/* As if it had land. */
static double deep_steps(const Scene *scene, const Water *water)
{
    Dispersion dispersion = deep_dispersion(scene, water);
    return basin_substeps(&dispersion, water->cell_size, 1 / scene->tick_rate);
}

static bool water_is_quick(const Scene *scene, const Water *water)
{
    if (water_is_particles(water)) return liquid_is_quick(scene, water);
    double cells = (water_is_height_field(water) ? 0 : spring_settings(water)->count) +
                   (double)water->columns * water->rows;
    double steps = water->has.disperses    ? deep_steps(scene, water)
                   : water_has_flow(water) ? pool_steps_needed(scene, water, 0)
                   : water_is_height_field(water)
                       ? grid_steps_per_tick(grid_settings(water), water->cell_size, scene->tick_rate)
                       : 1;
    if (cells > MAX_CELLS || (water_has_flow(water) && steps > MAX_STEPS)) return false;
    return !scene->loop || cells * steps <= MAX_LOOPING_CELL_STEPS;
}

static bool is_quick(const Scene *scene)
{
    if (scene->loop && !substeps_are_few(scene)) return false;
    double seconds = scene->warmup + scene->duration * scene->time_scale + 1 / scene->tick_rate;
    for (int i = 0; i < scene->water.count; i++)
        if (!water_is_quick(scene, &scene->water.items[i])) return false;
    for (int i = 0; scene->loop && i < scene->emitters.count; i++)
        if (scene->emitters.items[i].life * scene->tick_rate > MAX_LOOPING_LIFE_TICKS) return false;
    return scene_frame_count(scene) <= MAX_TICKS && seconds * scene->tick_rate <= MAX_TICKS &&
           particles_in(scene, seconds) <= (scene->loop ? MAX_LOOPING_PARTICLES : MAX_PARTICLES);
}

/* Saves the scene as scene.json if it is valid, true to its recipe and quick to run. */
static bool scene_keep(const cJSON *json, Recipe recipe)
{
    char *text = cJSON_PrintUnformatted(json);
    SceneSource source = {.name = "random", .folder = "."};
    text_append(&source.text, text);
    Diagnostics diagnostics = {0};
    Scene *scene = scene_load(&source, (Overrides){0}, &diagnostics);
    bool kept = scene && is_quick(scene) && (scene->loop || !recipe.loops) &&
                (strstr(text, "array.npy") || !recipe.has_array);
    if (kept) {
        write_text("scene.json", text);
        loop_period = scene_loop_period(scene);
    }
    scene_free(scene);
    diagnostics_free(&diagnostics);
    text_free(&source.text);
    cJSON_free(text);
    return kept;
}

static void add_array(cJSON *water, bool pool)
{
    static const char *const KEYS[] = {"bed", "height", "flow_x", "flow_y"};
    int which = below(pool ? 4 : 2);
    cJSON *owner = which ? cJSON_AddObjectToObject(water, "initial") : water;
    cJSON_AddStringToObject(cJSON_AddObjectToObject(owner, KEYS[which]), "file", "array.npy");
}

/* Half of the pools start as rivers, since a current and its edges are seldom drawn together. */
static void add_river(cJSON *water, bool has_array)
{
    int kind = below(4);
    if (kind > 1) return;
    cJSON_AddItemToObject(
        water, "edges",
        cJSON_Parse(kind ? "\"wrap\"" : JSON([ {"discharge" : 3}, {"level" : -0.2}, "wall", "open" ])));
    if (kind) cJSON_AddItemToObject(water, "current", cJSON_Parse("[1, -0.5]"));
    cJSON_AddNumberToObject(water, "manning", 0.03);
    if (!has_array)
        cJSON_AddItemToObject(water, "bed",
                              cJSON_Parse(JSON({"shape" : "valley", "from" : -0.5, "to" : -1, "rocks" : 4})));
}

static cJSON *starting_scene(Recipe recipe)
{
    char *flat = string_format(FLAT_SCENE, recipe.view, recipe.model, FLAT_CELLS);
    bool liquid = strcmp(recipe.model, "liquid") == 0;
    char *level = string_format(LEVEL_SCENE, recipe.model, liquid ? LIQUID_KEYS : "");
    cJSON *scene = cJSON_Parse(recipe.flat ? flat : recipe.has_level ? level : SIDE_SCENE);
    free(flat);
    free(level);
    if (liquid) cJSON_AddItemToObject(scene, "sources", cJSON_Parse(SOURCES));
    bool deep = strcmp(recipe.model, "deep") == 0;
    if (deep && below(2))
        cJSON_AddItemToObject(json_member(scene, "water")->child, "islands",
                              cJSON_Parse("[{\"circle\": [8, 8, 1]}]"));
    if (deep && below(3))
        cJSON_AddItemToObject(json_member(scene, "water")->child, "wind",
                              cJSON_Parse("{\"speed\": 12, \"fetch\": 2000}"));
    bool pool = recipe.flat && !deep && strcmp(recipe.model, "grid") != 0;
    if (pool) cJSON_AddItemToObject(scene, "wave_machines", cJSON_Parse(MACHINES));
    if (pool) add_river(json_member(scene, "water")->child, recipe.has_array);
    if (pool && below(2))
        cJSON_AddItemToObject(json_member(scene, "water")->child, "layer",
                              cJSON_Parse("{\"model\": \"deep\", \"wind\": {\"speed\": 3}}"));
    if (cJSON_HasObjectItem(scene, "wave_machines") && below(2))
        cJSON_AddItemToObject(scene, "sources", cJSON_Parse(POOL_SOURCES));
    if (recipe.has_array) add_array(json_member(scene, "water")->child, pool);
    if (recipe.loops) cJSON_AddTrueToObject(scene, "loop");
    if (recipe.loops && below(2)) { /* long enough for swimmers' circuits and dives */
        cJSON_SetNumberValue(json_member(scene, "duration"), 4);
        cJSON_AddNumberToObject(scene, "tick_rate", 5);
    }
    return scene;
}

static void scene_grow(int seed, const cJSON *schema)
{
    key = random_key((uint64_t)seed, "scene");
    draws = 0;
    Recipe recipe = recipe_for(seed);
    cJSON *scene = NULL;
    for (int tries = 0; !scene || !scene_keep(scene, recipe); tries++) { /* a deep map may be too slow */
        assert_true(tries < 20);
        cJSON_Delete(scene);
        draw_array_file();
        scene = starting_scene(recipe);
    }
    for (int i = 0; i < CHANGES; i++) {
        cJSON *changed = cJSON_Duplicate(scene, true);
        if (i == 0)
            draw_member(changed, json_member(json_member(schema, "properties"), "effects"));
        else
            change_object(changed, schema, true);
        bool kept = scene_keep(changed, recipe);
        cJSON_Delete(kept ? scene : changed);
        if (kept) scene = changed;
    }
    cJSON_Delete(scene);
}

/* A run may stop at a limit that only running reveals. `ulimit -t` counts CPU time, so load does not matter.
 */
static bool scene_runs(int seed)
{
    const char *passes =
        recipe_for(seed).flat ? "color,normal,height,mask,flow,foam,caustics,displacement,z_depth,motion"
        : strstr(read_text("scene.json"), "\"model\":\"liquid\"") ? "color,normal,mask,flow,foam"
                                                                  : "color,normal,height,mask";
    Outcome outcome = shell(
        "set -e; ulimit -t 60; rm -rf a b c\n"
        "draw() { sploosh render $1 -o $2 --threads $3 --size %dx%d --pass %s --format none --quiet; }\n"
        "draw scene.json a 1; sploosh check scene.json --resolved --quiet >resolved.json\n"
        "draw resolved.json b 2; grep _hash a/manifest.json >a/hashes; grep _hash b/manifest.json | diff - "
        "a/hashes\n"
        "sploosh sim scene.json -o c --threads 1 --quiet; ! grep -i -w -E 'nan|inf' c/metrics.csv",
        1 + below(40), 1 + seed % 23, passes);
    bool at_limit = strstr(outcome.errors, "live particles") || strstr(outcome.errors, "10,000 steps");
    if (outcome.status == 0 || (outcome.status == 3 && at_limit)) return true;
    fprintf(stderr, "seed %d: exit code %d\n%s\n%.300s%.1500s\n", seed, outcome.status,
            read_text("scene.json"), outcome.output, outcome.errors);
    return false;
}

TEST(whatever_loads_runs_and_its_resolved_form_draws_the_same)
{
    const char *seeds = getenv("SPLOOSH_RANDOM_SCENES");
    char *rest;
    int first = (int)strtol(seeds ? seeds : "0:35", &rest, 10), failures = 0;
    int last = *rest ? (int)strtol(rest + 1, NULL, 10) : first;
    assert_runs(
        "echo '{\"duration\": 0.01}' | sploosh render - -o . --size 6x4 && mv frame_0000.png picture.png");
    shell("echo '{\"duration\": 0.01}' | sploosh render - -o sky --size 8x4 --format exr && mv sky/*.exr "
          "sky.exr");
    cJSON *schema = object_json_schema(&SCENE_SCHEMA);
    for (int seed = first; seed <= last; seed++) {
        scene_grow(seed, schema);
        failures += !scene_runs(seed);
    }
    cJSON_Delete(schema);
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FOLDER_TEST(whatever_loads_runs_and_its_resolved_form_draws_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
