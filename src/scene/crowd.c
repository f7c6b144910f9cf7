#include "scene/tables.h"

enum { SWIMMER_LIMIT = 1000000 };

static void default_start(const Slot *item)
{
    ((Crowd *)item->data)->start = scene_beginning(item->reader->scene);
}

static const Field FIELDS[] = {
    {NAME_ROW(Crowd)},
    {MEMBER(Crowd, count, KIND_INTEGER), .range = FROM(0, SWIMMER_LIMIT), .required = true,
     .help = "Number of swimmers."},
    {MEMBER(Crowd, speed, KIND_NUMBER), .unit = UNIT_METRES_PER_SECOND, .range = FROM(0, 100),
     .fallback = "1", .help = "How fast an adult swims."},
    {MEMBER(Crowd, lanes, KIND_INTEGER), .range = FROM(0, 1000), .fallback = "0",
     .help = "Above 0, they swim laps of the water's longer side in this many lanes instead of playing."},
    {MEMBER(Crowd, start, KIND_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .compute = default_start,
     .default_help = "the beginning", .help = "When they appear."},
    {WATER_ROW(Crowd), .default_help = "the only one",
     .help = "The flat water they swim in; needed if there are several."},
};

static void check_crowd(const Slot *item)
{
    Reader *reader = item->reader;
    const Scene *scene = reader->scene;
    Crowd *crowd = item->data;
    if (reader->swimmers <= SWIMMER_LIMIT && reader->swimmers + crowd->count > SWIMMER_LIMIT)
        MEMBER_FAULT(item, "count", "%lld swimmers in all are more than the limit of %d; set a lower count",
                     (long long)reader->swimmers + crowd->count, SWIMMER_LIMIT);
    reader->swimmers += crowd->count;
    if (reader->water_unknown || !member_is_sound(item, "water")) return;
    if (scene->camera.view == VIEW_SIDE || scene->water.count == 0)
        slot_fault(item, "a crowd swims in flat water; use \"water\": [{\"model\": \"shallow\"}]");
    else if (scene->water.count == 1)
        crowd->water = (Reference){scene->water.items[0].name, 0};
    else if (!crowd->water.name)
        slot_fault(item, "the scene has several waters; add \"water\" to name one");
}

const Table CROWD_TABLE = {.noun = "crowd", TABLE_OF(Crowd, FIELDS), .check = check_crowd};
