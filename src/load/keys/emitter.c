#include "load/keys/schemas.h"
#include "load/validate/rules.h"

static const char *const STYLES[] = {"metaball", "sprite", NULL};

static bool is_sprite(CONDITION_PARAMETERS) { return ((const Emitter *)object)->style == STYLE_SPRITE; }

static const Condition SPRITES = {is_sprite, "\"style\": \"sprite\""};

static bool has_liquid(CONDITION_PARAMETERS) { return scene_has_liquid(scene); }

const Condition WITH_LIQUID = {has_liquid, "scenes with a liquid"};

static bool takes_sources(CONDITION_PARAMETERS) { return scene_takes_sources(scene); }

static const Condition FILLABLE = {takes_sources, "scenes with a liquid or a pool"};

static void default_fills(const FieldCursor *object)
{
    Emitter *emitter = object->data;
    int water = emitter->water.index;
    const Scene *scene = object->reader->scene;
    emitter->fills =
        water == NO_INDEX ? scene_has_liquid(scene) : water_is_particles(&scene->water.items[water]);
}

static const Field FIELDS[] = {
    {NAME_ROW(Emitter)},
    {MEMBER(Emitter, position, TYPE_VECTOR), .position = POSITION_VECTOR, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE, .required = true, .help = "Centre of the box in which particles start."},
    {MEMBER(Emitter, area, TYPE_VECTOR), .unit = UNIT_LENGTH, .range = ANY_EXTENT, .default_help = "zero",
     .help = "Size of that box."},
    {MEMBER(Emitter, velocity, TYPE_VECTOR), .unit = UNIT_SPEED, .range = ANY_COORDINATE,
     .default_help = "zero", .help = "Velocity at launch."},
    {MEMBER(Emitter, cone, TYPE_NUMBER), .unit = UNIT_DEGREES, .range = FROM(0, 360), .default_json = "0",
     .help = "Full angle over which particles scatter."},
    {MEMBER(Emitter, jitter, TYPE_NUMBER), .range = FROM(0, 1), .default_json = "0",
     .help = "Fraction by which the speed varies at random, up or down."},
    {START_ROW(Emitter), .help = "When it begins."},
    {STOP_ROW(Emitter)},
    {MEMBER(Emitter, burst, TYPE_INTEGER), .range = FROM(0, PARTICLE_LIMIT), .default_json = "0",
     .help = "Particles released at the start."},
    {MEMBER(Emitter, rate, TYPE_NUMBER), .unit = UNIT_PER_SECOND, .range = FROM(0, 1e9), .default_json = "0",
     .help = "Particles released per second."},
    {MEMBER(Emitter, radius, TYPE_NUMBER), .unit = UNIT_LENGTH, .range = ANY_SIZE, .default_json = "4",
     .default_json_3d = "0.02",
     .help = "Visible radius of a single droplet at rest, at the default threshold. Its field ends at three "
             "times that."},
    {MEMBER(Emitter, life, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ABOVE(0, MAX_SECONDS),
     .default_json = "10", .help = "How long a particle lasts, unless it falls into water first."},
    {MEMBER(Emitter, gravity_scale, TYPE_NUMBER), .range = FROM(-1000, 1000), .default_json = "1",
     .help = "Multiplies gravity for its particles."},
    {MEMBER(Emitter, drag, TYPE_NUMBER), .unit = UNIT_PER_SECOND, .range = FROM(0, 1e6), .default_json = "0",
     .help = "How fast the air slows a particle."},
    {MEMBER(Emitter, impact, TYPE_NUMBER), .range = ANY_MASS, .default_json = "0.5",
     .default_json_3d = "0.08",
     .help = "Mass with which a particle disturbs the water that it falls into; 0 for none."},
    {MEMBER(Emitter, style, TYPE_CHOICE), .look = true, .choices = STYLES, .default_json = "\"metaball\"",
     .help = "Metaballs merge; sprites are drawn separately, rotated to follow their velocity."},
    {MEMBER(Emitter, image, TYPE_IMAGE), .look = true, .only = &SPRITES, .default_help = "a plain drop",
     .help = "The picture of each particle."},
    {MEMBER(Emitter, over_life, TYPE_OBJECT), .look = true, .table = &OVER_LIFE_SCHEMA, .default_json = "{}",
     .help = "How each particle's look changes over its life."},
    {MEMBER(Emitter, wrap, TYPE_BOOLEAN), .only = &SIDE_VIEW, .default_json = "false",
     .help =
         "Particles that leave the bottom of its area come in at the top, and the reverse, for a tile that "
         "repeats vertically."},
    {ANY_WATER_ROW(Emitter),
     .help = "The only water that its particles interact with, and whose material they use."},
    {MEMBER(Emitter, fills, TYPE_BOOLEAN), .only = &FILLABLE, .compute = default_fills,
     .default_help = "true for a liquid, else false",
     .help = "Each particle adds its own disc or ball of volume to the water where it lands, even on dry "
             "ground."},
};

static void check_emitter(const FieldCursor *object)
{
    const Emitter *emitter = object->data;
    check_stop(object);
    if (emitter->wrap && emitter->area.y < MIN_LENGTH && member_is_valid(object, "area"))
        MEMBER_ERROR(
            object, "wrap",
            "particles wrap within the area, which has no height; give \"area\" the height of the tile");
    if (emitter->fills && emitter->water.name && member_is_valid(object, "water") &&
        scene_is_3d(object->reader->scene) && !object->reader->water_unknown &&
        !object->reader->scene->water.items[emitter->water.index].has.sources)
        MEMBER_ERROR(object, "fills", "\"%s\" cannot be filled; make its model \"pipes\" or \"shallow\"",
                     emitter->water.name);
    if (emitter->burst > 0) warn_if_before_world(object, "start", emitter->start, "its burst never happens");
}

const ObjectSchema EMITTER_SCHEMA = {.noun = "emitter", SCHEMA_OF(Emitter, FIELDS), .check = check_emitter};
