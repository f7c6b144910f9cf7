#include "water/pool/layer/keys.h"

#include <string.h>

#include "scene/limits.h"
#include "water/sea/keys.h"

static const char *const MODELS[] = {[LAYER_SHALLOW] = "shallow", [LAYER_DEEP] = "deep", NULL};

static const char *choose_model(const void *water)
{
    return strcmp(((const Water *)water)->model->name, "shallow") == 0 ? "\"deep\"" : "\"shallow\"";
}

static bool is_deep(CONDITION_PARAMETERS) { return ((const Water *)object)->layer_model == LAYER_DEEP; }
static const Condition DEEP = {is_deep, "a deep layer"};

static const Field FIELDS[] = {
    {.key = "model",
     .type = &TYPE_CHOICE,
     .offset = offsetof(Water, layer_model),
     .choices = MODELS,
     .choose = choose_model,
     .default_help = "\"shallow\" on pipes, and \"deep\" on shallow",
     .help = "In a deep layer, ripples disperse into trains of rings and V-shaped wakes, and drift with the "
             "flow. In a shallow one, all have one speed."},
    {.key = "factor",
     .type = &TYPE_INTEGER,
     .offset = offsetof(Water, layer_factor),
     .range = FROM(1, 8),
     .default_json = "2",
     .help = "The layer's resolution, as a multiple of the pool's. Only a deep layer may have 1."},
    {.key = "wind",
     .type = &TYPE_WIND,
     .offset = offsetof(Water, layer_wind),
     .only = &DEEP,
     .table = &LAYER_WIND_SCHEMA,
     .default_help = "none",
     .help = "Roughens the water with ripples."},
};

static void check_layer(const FieldCursor *object)
{
    const Water *water = object->parent->data;
    if (water->layer_factor == 1 && water->layer_model != LAYER_DEEP &&
        MEMBERS_ARE_VALID(object, "model", "factor"))
        MEMBER_ERROR(
            object, "factor",
            "a shallow layer adds nothing unless it is finer than its pool; set it from 2 to 8, or set "
            "\"model\": \"deep\"");
    double factor = water->layer_factor, *total = &object->reader->cells;
    if (total_passes_limit(total, factor * factor * water->columns * water->rows, CELL_LIMIT))
        cursor_error(object, "%.0f cells in all are more than the limit of %d; lower factor or cells", *total,
                     CELL_LIMIT);
}

const ObjectSchema LAYER_SCHEMA = {.noun = "layer", SCHEMA_OF(Water, FIELDS), .check = check_layer};

static bool read_layer(const FieldCursor *cursor) { return TYPE_OBJECT.read(cursor); }

static cJSON *write_layer(WRITE_PARAMETERS)
{
    return ((const Water *)data)->layer_factor ? TYPE_OBJECT.write(scene, field, data) : NULL;
}

static cJSON *describe_layer(const Field *field) { return TYPE_OBJECT.schema(field); }

const FieldType TYPE_LAYER = {"object", read_layer, write_layer, describe_layer};
