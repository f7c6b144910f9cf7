/* The structs cannot grow, so each new key is stored in a member that its view does not use. */
#include "support/added_keys.h"

#include <string.h>

#include "load/keys/schemas.h"

const AddedKey ADDED_KEYS[] = {
    {"wind", "wind=3", "wind=4"},
    {"air", "air={\"density\": 1.2}", "air.density=1"},
    {"meshes", "meshes=[]", "meshes=[{}]"},
    {"splashes.0.spin", "splashes.0.spin=7", "splashes.0.spin=0"},
    {"water.0.material.clarity", "water.0.material.clarity=5", "water.0.material.clarity=8"},
    {"water.0.viscosity", "water.0.viscosity=0.5", "water.0.viscosity=0.003"},
    {"export.gusts", "export.gusts=30", "export.gusts=31"},
    {NULL, NULL, NULL},
};

static void default_spin(const FieldCursor *object) { ((Splash *)object->data)->y = 7; }

static void default_gusts(const FieldCursor *object)
{
    ((Export *)object->data)->flow_range = object->reader->scene->duration * object->reader->scene->tick_rate;
}

#define NUMBER_ROW(its_key, Type, member)                                                                    \
    .key = (its_key), .type = &TYPE_NUMBER, .offset = offsetof(Type, member), .range = FROM(0, 1e6),         \
    .help = ""

static const Field AIR_FIELDS[] = {{NUMBER_ROW("density", Pose, fov), .default_json = "1.2"}};
static const ObjectSchema AIR_SCHEMA = {.noun = "air", SCHEMA_OF(Pose, AIR_FIELDS)};

static const Field MESH_FIELDS[] = {{NUMBER_ROW("scale", WaveMachine, period), .default_json = "1"}};
static const ObjectSchema MESH_SCHEMA = {.noun = "mesh", SCHEMA_OF(WaveMachine, MESH_FIELDS)};

/* Each goes before the row named `before` in the table with that noun. */
static const struct {
    const char *noun, *before;
    Field row;
} ADDITIONS[] = {
    {"scene",
     "gravity",
     {NUMBER_ROW("wind", Scene, camera.pose.target.x), .only = &SIDE_VIEW, .default_json = "3"}},
    {"scene",
     "gravity",
     {.key = "air",
      .type = &TYPE_OBJECT,
      .offset = offsetof(Scene, camera.pose),
      .only = &SIDE_VIEW,
      .table = &AIR_SCHEMA,
      .default_json = "{}"}},
    {"scene",
     "effects",
     {.key = "meshes",
      .type = &TYPE_LIST,
      .offset = offsetof(Scene, plain_water.detail.image),
      .only = &SIDE_VIEW,
      .table = &MESH_SCHEMA,
      .default_json = "[]"}},
    {"splash", "speed", {NUMBER_ROW("spin", Splash, y), .only = &SIDE_VIEW, .compute = default_spin}},
    {"export",
     "normals",
     {NUMBER_ROW("gusts", Export, flow_range), .only = &SIDE_VIEW, .compute = default_gusts}},
    /* These two are keys that only another view or model had. */
    {"material", "glow", {NUMBER_ROW("clarity", Material, clarity), .only = &SIDE_VIEW, .default_json = "5"}},
    {"water",
     "tension",
     {NUMBER_ROW("viscosity", Water, cell_size), .only = &SIDE_VIEW, .default_json = "0.5"}},
    /* The same for 3D scenes. */
    {"metaballs", "threshold", {NUMBER_ROW("fuse", Metaballs, fuse), .only = &VIEWS_3D, .default_json = "0"}},
    {"water", "friction", {NUMBER_ROW("spread", Water, current), .only = &VIEWS_3D, .default_json = "0"}},
};

static ObjectSchema original_scene, original_water;
static Arena tables;

static bool gains_keys(const ObjectSchema *schema)
{
    for (size_t i = 0; i < COUNT_OF(ADDITIONS); i++)
        if (strcmp(ADDITIONS[i].noun, schema->noun) == 0) return true;
    return false;
}

static void extend(ObjectSchema *schema)
{
    Field *rows = ARENA_ARRAY(&tables, Field, schema->count + COUNT_OF(ADDITIONS));
    size_t count = 0;
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        for (size_t i = 0; i < COUNT_OF(ADDITIONS); i++)
            if (strcmp(ADDITIONS[i].noun, schema->noun) == 0 &&
                schema_find_field(schema, ADDITIONS[i].before) == field)
                rows[count++] = ADDITIONS[i].row;
        rows[count] = *field;
        if (field->table && field->table != &WATER_SCHEMA && gains_keys(field->table)) {
            ObjectSchema *inner = arena_adopt(&tables, memory_copy(field->table, 1, sizeof *inner));
            extend(inner);
            rows[count].table = inner;
        }
        count++;
    }
    schema->fields = rows;
    schema->count = count;
}

int keys_add(void **state __attribute__((unused)))
{
    original_scene = SCENE_SCHEMA;
    original_water = WATER_SCHEMA;
    extend(&SCENE_SCHEMA);
    extend(&WATER_SCHEMA);
    return 0;
}

int keys_remove(void **state __attribute__((unused)))
{
    SCENE_SCHEMA = original_scene;
    WATER_SCHEMA = original_water;
    arena_free(&tables);
    return 0;
}
