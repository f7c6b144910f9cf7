#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "scene/timing.h"

static bool read_droplets(const FieldCursor *cursor)
{
    Droplets *droplets = cursor->data;
    *droplets = (Droplets){.thrown = !cJSON_IsFalse(cursor->node), .emitter.index = NO_INDEX};
    if (cJSON_IsString(cursor->node)) return reference_read(cursor, &EMITTER_SCHEMA, &droplets->emitter);
    return cJSON_IsBool(cursor->node) || cursor_expected(cursor, "true, false or the name of an emitter");
}

static cJSON *write_droplets(WRITE_PARAMETERS)
{
    const Droplets *droplets = data;
    return droplets->emitter.name ? cJSON_CreateString(droplets->emitter.name)
                                  : cJSON_CreateBool(droplets->thrown);
}

static cJSON *describe_droplets(const Field *field)
{
    return either_schema(TYPE_BOOLEAN.schema(field), TYPE_REFERENCE.schema(field));
}

const FieldType TYPE_DROPLETS = {"true, false or name", read_droplets, write_droplets, describe_droplets};

static const Field FIELDS[] = {
    {NAME_ROW(Splash)},
    {MEMBER(Splash, time, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .default_json = "0",
     .help = "When it first acts."},
    {MEMBER(Splash, x, TYPE_NUMBER), .position = POSITION_X, .unit = UNIT_LENGTH, .range = ANY_COORDINATE,
     .required = true, .help = "Where it hits."},
    {MEMBER(Splash, y, TYPE_NUMBER), .position = POSITION_Y, .only = &VIEWS_3D, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .required = true, .help = "Where it hits."},
    {MEMBER(Splash, speed, TYPE_NUMBER), .unit = UNIT_SPEED, .range = ANY_COORDINATE, .required = true,
     .help = "Downward speed of the impact."},
    {MEMBER(Splash, mass, TYPE_NUMBER), .only = &SIDE_VIEW, .range = ANY_MASS, .default_json = "20",
     .help = "Mass of the impact, in multiples of one spring's mass."},
    {MEMBER(Splash, mass, TYPE_NUMBER), .only = &VIEWS_3D, .range = ANY_MASS, .default_json = "1",
     .help = "Mass of the impact."},
    {MEMBER(Splash, width, TYPE_NUMBER), .only = &SIDE_VIEW, .unit = UNIT_LENGTH, .range = ANY_EXTENT,
     .default_json = "0",
     .help = "The push is divided among the springs strictly inside it; 0 pushes only the nearest spring. "
             "In a liquid, the least width that is struck."},
    {MEMBER(Splash, width, TYPE_NUMBER), .only = &VIEWS_3D, .unit = UNIT_METRES, .range = ANY_EXTENT,
     .default_json = "0", .help = "Width of the impact, which widens the crater."},
    {MEMBER(Splash, scale, TYPE_NUMBER), .range = FROM(0.01, 100), .default_json = "1",
     .help =
         "Multiplies the size of the whole splash: its crater, its droplets, and how high and far they fly."},
    {MEMBER(Splash, flare, TYPE_NUMBER), .range = FROM(0, 2), .default_json = "1",
     .help = "Multiplies the angle at which its droplets lean outward: low is a column, high a wide crown."},
    {MEMBER(Splash, every, TYPE_OPTIONAL_NUMBER), .unit = UNIT_SECONDS, .range = ABOVE(0, MAX_SECONDS),
     .default_help = "once", .help = "Period at which it repeats: a tick or more."},
    {DROPLETS_ROW(Splash)},
    {MEMBER(Splash, over_life, TYPE_OBJECT), .look = true, .table = &OVER_LIFE_SCHEMA, .default_json = "{}",
     .help = "How each droplet's look changes between its launch and its landing."},
    {WATER_ROW(Splash), .default_help = "the one at that position",
     .help = "The water it hits; needed where waters overlap."},
};

void splash_locate(const FieldCursor *object)
{
    Splash *splash = object->data;
    water_locate(object, splash->x, splash->y, &splash->water);
}

static void check_splash(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    const FieldCursor *root = object->parent->parent;
    const Splash *splash = object->data;
    if (splash->every > 0 && floor_count(splash->every * scene->tick_rate) < 1 &&
        member_is_valid(root, "tick_rate"))
        MEMBER_ERROR(object, "every",
                     "%.15g is shorter than a tick; make it %.15g or more, or raise tick_rate", splash->every,
                     1 / scene->tick_rate);
    if (splash->every == 0) warn_if_before_world(object, "time", splash->time, "it never acts");
}

const ObjectSchema SPLASH_SCHEMA = {.noun = "splash", SCHEMA_OF(Splash, FIELDS), .check = check_splash};
