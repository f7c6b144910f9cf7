#include "scene/tables.h"

static bool read_map(const Slot *slot)
{
    Map *map = slot->data;
    bool sound = number_read(slot, slot->field->range, &map->constant);
    map->lowest = map->highest = map->constant;
    return sound;
}

static cJSON *write_map(WRITE_PARAMETERS) { return cJSON_CreateNumber(((const Map *)data)->constant); }

static cJSON *describe_map(const Field *field) { return KIND_NUMBER.schema(field); }

const Kind KIND_MAP = {"number", read_map, write_map, describe_map};
