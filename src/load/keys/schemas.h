/* The table of each kind of object, and the rows that several share. */
#pragma once

#include "scene/default_rect.h"
#include "scene/liquids.h"
#include "scene/timing.h"
#include "schema/types/types.h"

extern ObjectSchema SCENE_SCHEMA; /* not const, so that a test can add keys */
extern const ObjectSchema CAMERA_SCHEMA, BACKGROUND_SCHEMA, METABALLS_SCHEMA, MATERIAL_SCHEMA, EMITTER_SCHEMA,
    SPLASH_SCHEMA, BODY_SCHEMA, PROBE_SCHEMA, EFFECT_SCHEMA, LIGHT_SCHEMA, EXPORT_SCHEMA;
extern const ObjectSchema DECK_SCHEMA, GROUND_SCHEMA;
extern const FieldType TYPE_OPTIONAL_GROUND;
extern const ObjectSchema FLOOR_SCHEMA, MAP_SCHEMA, OUTLINE_SCHEMA, CROWD_SCHEMA, WAVE_MACHINE_SCHEMA;
extern const ObjectSchema OVER_LIFE_SCHEMA;
extern const ObjectSchema REGION_SCHEMA, SOLID_SCHEMA, SOURCE_SCHEMA;
extern const ObjectSchema PICTURE_LAYER_SCHEMA, CLIP_SCHEMA, PROP_SCHEMA;
extern const FieldType TYPE_CLIP;
extern ObjectSchema WATER_SCHEMA;      /* put together at start-up, and constant from then on */
extern const ObjectSchema EDGE_SCHEMA; /* of an item of TYPE_EDGES that is an object */
extern const FieldType TYPE_MAP, TYPE_BACKGROUND, TYPE_DROPLETS, TYPE_EDGES, TYPE_POLYGON, TYPE_LINE,
    TYPE_CIRCLE;

extern const ObjectSchema PALETTE_SCHEMA;
extern const FieldType TYPE_TONES, TYPE_PALETTE;

extern const Synonym SCENE_SYNONYMS[];

enum { FORMAT_VERSION = 1 };

#define WATER_ROW(Type) MEMBER(Type, water, TYPE_REFERENCE), .table = &WATER_SCHEMA
#define ANY_WATER_ROW(Type) WATER_ROW(Type), .compute = default_any_water, .default_help = "any"
#define START_ROW(Type)                                                                                      \
    MEMBER(Type, start, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .compute = default_start,     \
                                      .default_help = "-warmup"
#define STOP_ROW(Type)                                                                                       \
    MEMBER(Type, stop, TYPE_OPTIONAL_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME,                       \
                                              .compute = default_stop, .default_help = "never",              \
                                              .help = "When it ends."
#define MAP_ROW(Type, member) MEMBER(Type, member, TYPE_MAP), .table = &MAP_SCHEMA, .range = ANY_COORDINATE
#define DROPLETS_ROW(Type)                                                                                   \
    MEMBER(Type, droplets, TYPE_DROPLETS),                                                                   \
        .default_json = "true",                                                                              \
        .help = "Whether it throws droplets, or the name of an emitter whose look they copy."

static inline void default_any_water(const FieldCursor *object)
{
    ((Reference *)cursor_field(object, "water").data)->index = NO_INDEX;
}

static inline void default_start(const FieldCursor *object)
{
    *(double *)cursor_field(object, "start").data = scene_beginning(object->reader->scene);
}

static inline void default_stop(const FieldCursor *object)
{
    *(double *)cursor_field(object, "stop").data = INFINITY;
}

static inline void check_stop(const FieldCursor *object)
{
    double start = *(double *)cursor_field(object, "start").data,
           stop = *(double *)cursor_field(object, "stop").data;
    if (stop < start && member_is_valid(object, "start"))
        MEMBER_ERROR(object, "stop", "%.15g is before the start; make it %.15g or later", stop, start);
}

/* The item of the scene's `water` that the cursor lies inside. */
static inline const Water *cursor_water(const FieldCursor *cursor)
{
    while (cursor->parent->parent->parent)
        cursor = cursor->parent;
    return cursor->data;
}

/* The first of the keys that the object has, or NULL. It refuses the others. NULL ends the keys. */
const char *shape_choose(const FieldCursor *object, const char *const *keys);
/* Refuses the polygon of the object's `key` if it crosses itself or has too many corners. */
bool polygon_check(const FieldCursor *object, const char *key, Polygon polygon);

/* The steps that wait until the whole scene has been read. keys/scene.c has their order. */

/* Runs those rules of one water's model that need the whole scene. */
void water_check_in_scene(const FieldCursor *object);
/* Refuses a stroke that needs too many steps, if it is already plain which pool it drives. */
void wave_machine_check_steps(const FieldCursor *object);
/* Gives each pool its `shore`, unless some water is invalid. */
void shores_finish(const FieldCursor *root);
/* Each finds the object's water. */
void splash_locate(const FieldCursor *object);
void probe_locate(const FieldCursor *object);
void source_locate(const FieldCursor *object);
void wave_machine_locate(const FieldCursor *object);
/* Needs every source's water. */
void source_warn_if_endless(const FieldCursor *object);
/* Gives each map that has a file or shape its value for every cell, unless the scene is refused. */
void maps_finish(const FieldCursor *root);
/* Widens the default height range to the terrain, once the maps and freeboards are complete. */
void export_finish(const FieldCursor *object);
/* Warns of an emitter that would fill a pool without end in a loop. */
void emitter_warn_if_endless(const FieldCursor *object);
/* Whether any water takes sources, and emitters that fill. */
bool scene_takes_sources(const Scene *scene);
/* Gives each flat water that has no `freeboard` its default. */
void freeboards_finish(Scene *scene);
void background_finish(const FieldCursor *root);
void layers_warn_if_unseen(const FieldCursor *root);
/* Once its maps have been read. */
void water_warn_if_dry(const FieldCursor *object);
/* Refuses an inflow that no cell can take. */
void edges_check_walls(const FieldCursor *object);

extern const Condition WITH_LIQUID;
