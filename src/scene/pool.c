/* A pool's edges, foam and layer. */
#include "scene/tables.h"

static bool read_edges(const Slot *slot)
{
    Edge *edges = slot->data;
    bool listed = cJSON_IsArray(slot->node), sound = true;
    if (listed && !tuple_check(slot, SIDE_COUNT, "[left, right, top, bottom]")) return false;
    for (int side = 0; side < SIDE_COUNT && (sound || listed); side++) {
        Slot word = listed ? slot_element(slot, cJSON_GetArrayItem(slot->node, side), side) : *slot;
        word.data = &edges[side];
        sound &= KIND_CHOICE.read(&word);
    }
    for (int side = 0; side < SIDE_COUNT && sound; side += 2)
        if ((edges[side] == EDGE_WRAP) != (edges[side + 1] == EDGE_WRAP))
            sound = slot_fault(slot, "what leaves by one edge enters by the other; wrap both %s, or neither",
                               side == SIDE_LEFT ? "left and right" : "top and bottom");
    return sound;
}

static cJSON *write_edges(WRITE_PARAMETERS)
{
    cJSON *list = cJSON_CreateArray();
    for (int side = 0; side < SIDE_COUNT; side++)
        cJSON_AddItemToArray(list, KIND_CHOICE.write(scene, field, (const Edge *)data + side));
    return list;
}

static cJSON *describe_edges(const Field *field)
{
    return either_schema(KIND_CHOICE.schema(field),
                         array_schema(KIND_CHOICE.schema(field), SIDE_COUNT, SIDE_COUNT));
}

const Kind KIND_EDGES = {"choice, or a list of four", read_edges, write_edges, describe_edges};

#define SETTING_ROW(its_key, member, its_kind)                                                               \
    .key = (its_key), .kind = &(its_kind), .offset = offsetof(PoolSettings, member)

static const Field FOAM_FIELDS[] = {
    {SETTING_ROW("amount", foam_amount, KIND_NUMBER), .range = FROM(0, 100), .fallback = "1",
     .help = "How readily it is born where water converges, breaks or is struck; 0 for none."},
    {SETTING_ROW("life", foam_life, KIND_NUMBER), .unit = UNIT_SECONDS, .range = FROM(1e-3, LATEST),
     .fallback = "2.5", .help = "Time in which it fades to 37%."},
};

const Table FOAM_TABLE = {.noun = "foam", TABLE_OF(PoolSettings, FOAM_FIELDS)};

static const Field LAYER_FIELDS[] = {
    {SETTING_ROW("factor", layer_factor, KIND_INTEGER), .range = FROM(2, 8), .fallback = "2",
     .help = "Its cells along each side of one of the pool's."},
};

static void count_layer_cells(const Slot *item)
{
    const Water *water = item->parent->data;
    double factor = water->pool.layer_factor, *total = &item->reader->cells;
    if (total_passes_limit(total, factor * factor * water->columns * water->rows, CELL_LIMIT))
        slot_fault(item, "%.0f cells in all are more than the limit of %d; lower factor or cells", *total,
                   CELL_LIMIT);
}

const Table LAYER_TABLE = {.noun = "layer", TABLE_OF(PoolSettings, LAYER_FIELDS), .check = count_layer_cells};

static bool read_layer(const Slot *slot) { return KIND_OBJECT.read(slot); }

static cJSON *write_layer(WRITE_PARAMETERS)
{
    return ((const PoolSettings *)data)->layer_factor ? KIND_OBJECT.write(scene, field, data) : NULL;
}

static cJSON *describe_layer(const Field *field) { return KIND_OBJECT.schema(field); }

const Kind KIND_LAYER = {"object", read_layer, write_layer, describe_layer};
