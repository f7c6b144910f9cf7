/* The keys that a water has whatever its model. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "scene/filling.h"
#include "scene/framing.h"
#include "scene/shapes/region_shape.h"
#include "schema/position.h"
#include "water/common/river_extent.h"
#include "water/model_keys.h"

#define CREST_PER_STROKE 1.5

enum { MAX_MODELS = 16 };

static const char *const CLOSED_EDGES[] = {"wall", "wrap", NULL};
static const char *const ANY_EDGES[] = {"wall", "wrap", "open", NULL};
static const char *const LIQUID_EDGES[] = {"wall", "open", NULL};
/* Filled in from the models at start-up. */
static const char *model_names[MAX_MODELS + 1];
static Text model_help;

static bool is_row(CONDITION_PARAMETERS) { return ((const Water *)object)->has.geometry == GEOMETRY_ROW; }
static bool is_height_field(CONDITION_PARAMETERS) { return water_is_height_field(object); }
static bool has_outline(CONDITION_PARAMETERS) { return ((const Water *)object)->has.outline; }
static bool is_liquid(CONDITION_PARAMETERS) { return water_is_particles(object); }
static bool has_open_edges(CONDITION_PARAMETERS)
{
    return ((const Water *)object)->has.open_edges && !is_liquid(scene, object);
}
static bool lacks_open_edges(CONDITION_PARAMETERS) { return !((const Water *)object)->has.open_edges; }

static bool is_state_with_flow(CONDITION_PARAMETERS)
{
    const Water *water = (const void *)((const char *)object - offsetof(Water, initial));
    return water_has_flow(water) && !water->has.disperses;
}

static const Condition ROWS = {is_row, "the springs model"}, HEIGHT_FIELDS = {is_height_field, "flat water"},
                       LIQUIDS = {is_liquid, "the liquid model"},
                       WITH_OUTLINE = {has_outline, "the pool and deep models"},
                       WITH_OPEN_EDGES = {has_open_edges, "the pool and deep models"},
                       WITHOUT_OPEN_EDGES = {lacks_open_edges, "the springs and grid models"},
                       WITH_FLOW = {is_state_with_flow, "the pool models"};

static void set_model(Water *water, const WaterModel *model)
{
    water->model = model;
    water->has = model->capabilities;
}

static bool read_model(const FieldCursor *cursor)
{
    int index = 0;
    FieldCursor choice = *cursor;
    choice.data = &index;
    if (!TYPE_CHOICE.read(&choice)) return false;
    set_model(cursor->parent->data, WATER_MODELS[index]);
    return true;
}

static cJSON *write_model(WRITE_PARAMETERS)
{
    return cJSON_CreateString((*(const WaterModel *const *)data)->name);
}

static cJSON *describe_model(const Field *field) { return TYPE_CHOICE.schema(field); }

static const FieldType TYPE_MODEL = {"choice", read_model, write_model, describe_model};

static bool suits_view(const WaterModel *model, const Scene *scene)
{
    return (model->capabilities.geometry == GEOMETRY_HEIGHT_FIELD) == scene_is_3d(scene);
}

/* The first that suits the view stands in for a refused model, so that the other keys are judged fairly. */
static void likely_model(const FieldCursor *object)
{
    int index = 0;
    while (WATER_MODELS[index + 1] && !suits_view(WATER_MODELS[index], object->reader->scene))
        index++;
    set_model(object->data, WATER_MODELS[index]);
}

static void default_flat_rect(const FieldCursor *object)
{
    ((Water *)object->data)->rect = DEFAULT_FLAT_RECT;
}

static void default_bed(const FieldCursor *object)
{
    Water *water = object->data;
    double bed = origin_clamp(water->level - 1, object->reader->scene->origin.z);
    water->bed = (Map){.constant = bed, .lowest = bed, .highest = bed};
}

/* Its default needs the maps, the sources and the wave machines, so it waits for freeboards_finish. */
static void postpone_freeboard(const FieldCursor *object) { ((Water *)object->data)->freeboard = -1; }

void freeboards_finish(Scene *scene)
{
    double *strokes = NEW_ARRAY(double, scene->water.count);
    for (int i = 0; i < scene->wave_machines.count; i++) {
        const WaveMachine *machine = &scene->wave_machines.items[i];
        strokes[machine->water.index] = max_double(strokes[machine->water.index], machine->stroke);
    }
    for (int i = 0; i < scene->water.count; i++) {
        Water *water = &scene->water.items[i];
        if (water->freeboard >= 0) continue;
        double room = CALM_FREEBOARD +
                      max_double(water->initial.height.highest, pool_filled_rise(scene, water)) +
                      CREST_PER_STROKE * strokes[i];
        if (water_is_river(water) && scene->gravity > 0)
            room += max_double(river_extent(water, scene->gravity).top - water->level, 0);
        water->freeboard = min_double(room, MAX_LENGTH);
    }
    free(strokes);
}

void water_check_in_scene(const FieldCursor *object)
{
    const WaterModel *model = ((const Water *)object->data)->model;
    if (model->check_in_scene) model->check_in_scene(object);
}

void water_warn_if_dry(const FieldCursor *object)
{
    const Water *water = object->data;
    if (!water_is_height_field(water) || !member_is_known(object, "bed") ||
        object->reader->scene->wave_machines.count || water->level_varies || water_is_river(water) ||
        water->bed.lowest < water->level + water->initial.height.highest)
        return;
    cursor_warning(
        (FieldCursor[]){cursor_member(object, "bed")},
        "this is the z of the floor, and is nowhere below the level of %.15g, so there is no water; "
        "for a depth of 2 m make it %.15g",
        water->level, water->level - 2);
}

/* The default suits a rect that is roughly square. `rows` is what it gives this one. */
static void warn_of_default_cells(const FieldCursor *cursor, const Water *water, double rows)
{
    static const double MANY_CELLS = 1024 * 1024;
    double shape = water->rect.height / water->rect.width, columns = water->columns;
    if (rows * columns > MANY_CELLS)
        cursor_warning(
            cursor,
            "the default of %d columns gives this long rect %.0f rows, or %.1f million cells, which "
            "take much time and memory; set \"cells\": %.0f for about as many as a square has",
            water->columns, rows, rows * columns / 1e6, ceil(columns / sqrt(shape)));
    else if (shape * columns < 0.5)
        cursor_warning(
            cursor,
            "the default of %d columns makes a cell %.6g m wide, and the rect's height of %.15g m grows "
            "to that; set \"cells\": %.0f or more",
            water->columns, water->rect.width / columns, water->rect.height, ceil(1 / shape));
}

/* Cells are square, so their number settles the rows and the rect's height. Maps are read later, and only
 * while the cells so far are within the limit. */
static bool read_cells(const FieldCursor *cursor)
{
    if (!TYPE_INTEGER.read(cursor)) return false;
    Water *water = cursor->parent->data;
    double rows = max_double((double)round_count(water->columns * water->rect.height / water->rect.width), 1);
    double *total = &cursor->reader->cells;
    if (total_passes_limit(total, rows * water->columns, CELL_LIMIT))
        cursor_error(cursor,
                     "%.0f cells in all (here %d by %.0f) are more than the limit of %d; set fewer cells",
                     *total, water->columns, rows, CELL_LIMIT);
    else if (!member_is_given(cursor->parent, "cells") && member_is_valid(cursor->parent, "rect"))
        warn_of_default_cells(cursor, water, rows);
    water->rows = floor_within(rows, 1, CELL_LIMIT);
    water->cell_size = water->rect.width / water->columns;
    water->rect.height = rows * water->rect.width / water->columns;
    return true;
}

static cJSON *write_cells(WRITE_PARAMETERS) { return TYPE_INTEGER.write(scene, field, data); }

static cJSON *describe_cells(const Field *field) { return TYPE_INTEGER.schema(field); }

static const FieldType TYPE_CELLS = {"whole number", read_cells, write_cells, describe_cells};

#define FLOW_ROW(member)                                                                                     \
    MEMBER(InitialState, member, TYPE_MAP), .table = &MAP_SCHEMA, .only = &WITH_FLOW,                        \
                                            .unit = UNIT_METRES_PER_SECOND, .range = FROM(-1e4, 1e4),        \
                                            .default_json = "0"

static const Field INITIAL_FIELDS[] = {
    {MAP_ROW(InitialState, height), .unit = UNIT_METRES, .default_json = "0",
     .help = "Rise of the surface above the level."},
    {FLOW_ROW(flow_x), .help = "Speed of the water along x."},
    {FLOW_ROW(flow_y), .help = "Speed of the water along y."},
};

static const ObjectSchema INITIAL_SCHEMA = {.noun = "initial", SCHEMA_OF(InitialState, INITIAL_FIELDS)};

static void default_row_rect(const FieldCursor *object)
{
    Rect picture = scene_picture_rect(object->reader->scene);
    ((Water *)object->data)->rect = (Rect){0, picture.height / 2, picture.width, picture.height / 2};
}

static void default_liquid_rect(const FieldCursor *object)
{
    ((Water *)object->data)->rect = scene_picture_rect(object->reader->scene);
}

static void default_liquid_cells(const FieldCursor *object)
{
    static const double PIXELS_PER_CELL = 4;
    Water *water = object->data;
    double pixels = water->rect.width * object->reader->scene->pixels_per_unit;
    water->columns = floor_within((double)round_count(pixels / PIXELS_PER_CELL), 1, CELL_LIMIT);
}

static void default_fill(const FieldCursor *object)
{
    Water *water = object->data;
    Arena *arena = &object->reader->scene->arena;
    Region *region = ARENA_ARRAY(arena, Region, 1);
    region->rect = water->rect;
    region->rect.height /= 2;
    region->rect.y += region->rect.height;
    region_prepare(region, arena);
    water->fill.items = region;
    water->fill.count = 1;
}

static const Field COMMON_FIELDS[] = {
    {NAME_ROW(Water), .compute = name_by_number, .default_help = "water0, water1, ..."},
    {MEMBER(Water, model, TYPE_MODEL), .choices = model_names, .required = true, .compute = likely_model},
    {MEMBER(Water, rect, TYPE_RECT), .position = POSITION_XY, .only = &ROWS, .unit = UNIT_LENGTH,
     .compute = default_row_rect, .default_help = "the lower half of the picture",
     .help = "Its position and size. The surface rests at the top."},
    {MEMBER(Water, rect, TYPE_RECT), .position = POSITION_XY, .only = &HEIGHT_FIELDS, .unit = UNIT_METRES,
     .compute = default_flat_rect, .default_help = "`[0, 0, 10, 10]`",
     .help = "Its position and size. The height snaps to a whole number of cells."},
    {MEMBER(Water, rect, TYPE_RECT), .position = POSITION_XY, .only = &LIQUIDS, .unit = UNIT_LENGTH,
     .compute = default_liquid_rect, .default_help = "the whole picture", .help = "Where liquid may be."},
    {.key = "cells",
     .type = &TYPE_INTEGER,
     .offset = offsetof(Water, columns),
     .only = &LIQUIDS,
     .range = FROM(1, CELL_LIMIT),
     .compute = default_liquid_cells,
     .default_help = "one every 4 px",
     .help = "Number of columns of square cells. Each full cell holds four particles."},
    {MEMBER(Water, fill, TYPE_LIST), .only = &LIQUIDS, .table = &REGION_SCHEMA, .compute = default_fill,
     .default_help = "the lower half of rect",
     .help = "Regions that hold liquid at rest when the world begins, less any solid or body."},
    {.key = "cells",
     .type = &TYPE_CELLS,
     .offset = offsetof(Water, columns),
     .only = &HEIGHT_FIELDS,
     .range = FROM(1, CELL_LIMIT),
     .default_json = "256",
     .help = "Number of columns of square cells."},
    {MEMBER(Water, level, TYPE_NUMBER), .position = POSITION_Z, .only = &HEIGHT_FIELDS, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .default_json = "0", .help = "The z of the resting surface."},
    {MEMBER(Water, freeboard, TYPE_NUMBER), .only = &HEIGHT_FIELDS, .unit = UNIT_METRES, .range = ANY_EXTENT,
     .compute = postpone_freeboard,
     .default_help = "0.15, plus the highest initial height and 1.5 times the greatest stroke; more for a "
                     "river, or a pool that is filled",
     .help = "How far the deck stands above the level in the perspective view. It holds no water back."},
    {MAP_ROW(Water, bed), .position = POSITION_Z_MAP, .only = &HEIGHT_FIELDS, .unit = UNIT_METRES,
     .compute = default_bed, .default_help = "level - 1", .help = "The z of the floor."},
    {MEMBER(Water, initial, TYPE_OBJECT), .only = &HEIGHT_FIELDS, .table = &INITIAL_SCHEMA,
     .default_json = "{}", .help = "Its state when the simulation starts."},
    {MEMBER(Water, edges, TYPE_CHOICE), .only = &WITHOUT_OPEN_EDGES, .choices = CLOSED_EDGES,
     .default_json = "\"wall\"",
     .help = "Whether waves bounce off an edge or come in again at the opposite one."},
    {MEMBER(Water, edges, TYPE_EDGES), .only = &WITH_OPEN_EDGES, .choices = ANY_EDGES,
     .default_json = "\"wall\"",
     .help = "An open edge lets waves leave. A pool's edge may also be {\"discharge\": Q}, across which Q "
             "m³/s flow in, or {\"level\": Z}, which holds the surface at that z. A list of four gives left, "
             "right, top and bottom."},
    {MEMBER(Water, edges, TYPE_EDGES), .only = &LIQUIDS, .choices = LIQUID_EDGES,
     .default_json = "[\"wall\", \"wall\", \"open\", \"wall\"]",
     .help = "Left, right, top and bottom, or one word for all. What leaves by an open edge is gone, but "
             "falls back in over the top."},
    {MEMBER(Water, visible, TYPE_BOOLEAN), .look = true, .default_json = "true",
     .help = "If false it is simulated and absorbs droplets, but only the droplets are drawn."},
    {MEMBER(Water, material, TYPE_OBJECT), .look = true, .table = &MATERIAL_SCHEMA, .default_json = "{}",
     .help = "How it looks."},
    {MEMBER(Water, floor, TYPE_OBJECT), .look = true, .only = &HEIGHT_FIELDS, .table = &FLOOR_SCHEMA,
     .default_json = "{}", .help = "How its bed looks."},
    {MEMBER(Water, outline, TYPE_OBJECT), .only = &WITH_OUTLINE, .table = &OUTLINE_SCHEMA,
     .default_json = "{}", .help = "The wall around the water, within the rect: one shape."},
    {MEMBER(Water, islands, TYPE_LIST), .only = &WITH_OUTLINE, .table = &OUTLINE_SCHEMA, .default_json = "[]",
     .help = "Walled shapes that stand in the water, such as pillars."},
};

static void check_water(const FieldCursor *object)
{
    Water *water = object->data;
    const FieldCursor *root = object->parent->parent;
    if (!cJSON_IsObject(object->node) || !MEMBERS_ARE_VALID(object, "rect", "cells") ||
        !MEMBERS_ARE_VALID(root, "size", "pixels_per_unit"))
        object->reader->water_unknown = true;
    for (int side = 1; side < SIDE_COUNT && !water->has.open_edges; side++)
        water->edges[side] = water->edges[0];
    if (!suits_view(water->model, object->reader->scene)) {
        object->reader->water_unknown = true;
        MEMBER_ERROR(object, "model",
                     "%s and flat water cannot share a scene, as no view shows both; move this one "
                     "to a scene of its own",
                     water_is_particles(water) || scene_has_liquid(object->reader->scene) ? "a liquid"
                                                                                          : "spring rows");
    }
    if (water->model->check) water->model->check(object);
}

ObjectSchema WATER_SCHEMA = {.noun = "water", .size = sizeof(Water), .check = check_water, .numbered = true};

static bool is_listed_earlier(int model, const KeyGroup *keys)
{
    for (int i = 0; i < model; i++)
        if (water_has_keys(&(Water){.model = WATER_MODELS[i]}, keys)) return true;
    return false;
}

/* The table is the common rows, and then each model's own. */
__attribute__((constructor)) static void assemble_water_schema(void)
{
    static Field fields[MAX_FIELDS];
    size_t count = COUNT_OF(COMMON_FIELDS);
    memcpy(fields, COMMON_FIELDS, sizeof COMMON_FIELDS);
    text_append(&model_help, "How it is simulated:");
    for (int i = 0; WATER_MODELS[i]; i++) {
        const WaterModel *model = WATER_MODELS[i];
        assert(i < MAX_MODELS);
        model_names[i] = model->name;
        text_printf(&model_help, " %s is %s%c", model->name, model->summary, WATER_MODELS[i + 1] ? ';' : '.');
        for (int group = 0; group < MAX_KEY_GROUPS && model->keys[group]; group++) {
            const KeyGroup *keys = model->keys[group];
            if (is_listed_earlier(i, keys)) continue;
            assert(count + keys->count <= MAX_FIELDS);
            memcpy(fields + count, keys->fields, keys->count * sizeof(Field));
            count += keys->count;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (fields[i].type == &TYPE_MODEL) fields[i].help = text_string(&model_help);
    WATER_SCHEMA.fields = fields;
    WATER_SCHEMA.count = count;
}
