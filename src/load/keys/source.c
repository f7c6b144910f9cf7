#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "scene/terrain/shore.h"

#define MAX_RATE (MAX_LENGTH * MAX_LENGTH)

/* Metres: the most that a source may add to a pool's depth in one tick. */
static const double DEEPEST_POUR = 1000;

/* A pool's flow is level, but a z is accepted as in every other velocity in 3D. */
static bool read_level_velocity(const FieldCursor *cursor)
{
    bool valid = (cJSON_GetArraySize(cursor->node) == 3 ? TYPE_VECTOR_3 : TYPE_VECTOR_2).read(cursor);
    Vector *velocity = cursor->data;
    if (valid && velocity->z != 0)
        cursor_warning(
            cursor,
            "a pool's flow is level, so the z does nothing; for falling water use an emitter with \"fills\"");
    velocity->z = 0;
    return valid;
}

static cJSON *write_level_velocity(WRITE_PARAMETERS) { return TYPE_VECTOR_2.write(scene, field, data); }

static cJSON *describe_level_velocity(const Field *field) { return TYPE_VECTOR.schema(field); }

static const FieldType TYPE_LEVEL_VELOCITY = {"[x, y]", read_level_velocity, write_level_velocity,
                                              describe_level_velocity};

#define RATE_ROW(condition, its_unit)                                                                        \
    MEMBER(WaterSource, rate, TYPE_NUMBER),                                                                  \
        .only = &(condition), .unit = (its_unit), .range = FROM(-MAX_RATE, MAX_RATE), .required = true,      \
        .help = "Volume added each second. A negative rate drains up to that much."

static const Field FIELDS[] = {
    {NAME_ROW(WaterSource)},
    {MEMBER(WaterSource, rect, TYPE_RECT), .position = POSITION_XY, .unit = UNIT_LENGTH, .required = true,
     .help = "Where the liquid appears, or is drained."},
    {RATE_ROW(SIDE_VIEW, UNIT_AREA_PER_SECOND)},
    {RATE_ROW(VIEWS_3D, UNIT_CUBIC_METRES_PER_SECOND)},
    {MEMBER(WaterSource, velocity, TYPE_LEVEL_VELOCITY), .only = &VIEWS_3D, .unit = UNIT_METRES_PER_SECOND,
     .range = FROM(-1e4, 1e4), .default_help = "zero", .help = "Velocity of the water that it adds."},
    {MEMBER(WaterSource, velocity, TYPE_VECTOR), .only = &SIDE_VIEW, .unit = UNIT_SPEED,
     .range = ANY_COORDINATE, .default_help = "zero", .help = "Velocity of the liquid that it adds."},
    {START_ROW(WaterSource), .help = "When it begins."},
    {STOP_ROW(WaterSource)},
    {WATER_ROW(WaterSource), .default_help = "the one at that position",
     .help = "The liquid or pool that it adds to; needed if the rect reaches several."},
};

const ObjectSchema SOURCE_SCHEMA = {.noun = "source", SCHEMA_OF(WaterSource, FIELDS), .check = check_stop};

bool scene_takes_sources(const Scene *scene)
{
    for (int i = 0; i < scene->water.count; i++)
        if (scene->water.items[i].has.sources) return true;
    return false;
}

static bool takes_source(const Water *water, const WaterSource *source)
{
    return water->has.sources && water_meets_rect(water, source->rect);
}

static void report_miss(const FieldCursor *object, const WaterSource *source)
{
    const Scene *scene = object->reader->scene;
    const char *name = source->water.name;
    const char *kind = scene_is_3d(scene) ? "pool" : "liquid";
    const char *models = scene_is_3d(scene) ? "\"pipes\" or \"shallow\"" : "\"liquid\"";
    if (name && !scene->water.items[source->water.index].has.sources)
        MEMBER_ERROR(object, "water", "\"%s\" takes no sources; make its model %s", name, models);
    else if (name && scene_is_3d(scene))
        MEMBER_ERROR(object, "rect", "misses the water; move it into \"%s\"", name);
    else if (name)
        MEMBER_ERROR(object, "rect", "misses the water; move it into the rect of \"%s\"", name);
    else if (scene_takes_sources(scene))
        MEMBER_ERROR(object, "rect", "misses the water; move it into %s",
                     scene_is_3d(scene) ? "a pool" : "the rect of a liquid");
    else
        cursor_error(object, "a source needs a %s; use a water whose model is %s", kind, models);
}

static void check_in_pool(const FieldCursor *object, const WaterSource *source, const Water *water)
{
    Rect rect = rect_overlap(water->rect, source->rect);
    double area = max_double(rect.width, water->cell_size) * max_double(rect.height, water->cell_size);
    double most = DEEPEST_POUR * area * object->reader->scene->tick_rate;
    if (source->rate > most && member_is_valid(object->parent->parent, "tick_rate"))
        MEMBER_ERROR(object, "rate",
                     "%.15g would pile up more than %g m of water in one tick; make it %.6g or less, or "
                     "widen the rect",
                     source->rate, DEEPEST_POUR, most);
}

static void check_in_liquid(const FieldCursor *object, const WaterSource *source, const Water *water)
{
    const Scene *scene = object->reader->scene;
    double most = water->rect.width * water->rect.height * scene->tick_rate;
    if (source->rate > most && member_is_valid(object->parent->parent, "tick_rate"))
        MEMBER_ERROR(object, "rate", "%.15g would more than fill \"%s\" in one tick; make it %.6g or less",
                     source->rate, water->name, most);
    if (!object->reader->discarded && rect_is_buried(object, rect_overlap(water->rect, source->rect)))
        cursor_warning((FieldCursor[]){cursor_member(object, "rect")},
                       "this lies wholly inside a solid, so it %s nothing; move it into the open",
                       source->rate < 0 ? "drains" : "adds");
}

void source_locate(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    WaterSource *source = object->data;
    if (object->reader->water_unknown || !member_is_valid(object->parent->parent, "water") ||
        !member_is_valid(object, "water") || !member_is_known(object, "rect"))
        return;
    const Water *found = NULL;
    int first = source->water.name ? source->water.index : 0;
    for (int i = first; i < (source->water.name ? first + 1 : scene->water.count); i++) {
        const Water *water = &scene->water.items[i];
        if (!takes_source(water, source)) continue;
        if (found) {
            if (object->reader->shores_known)
                cursor_error(object, "\"%s\" and \"%s\" both lie in its rect; add \"water\" to name one",
                             found->name, water->name);
            return;
        }
        found = water;
    }
    if (!found) {
        report_miss(object, source);
        return;
    }
    source->water = (Reference){found->name, (int)(found - scene->water.items)};
    (water_is_particles(found) ? check_in_liquid : check_in_pool)(object, source, found);
}

static bool has_outlet(const Scene *scene, int index)
{
    const Water *water = &scene->water.items[index];
    for (int side = 0; side < SIDE_COUNT; side++) {
        bool closed = water->edges[side] == EDGE_WALL || water->edges[side] == EDGE_WRAP;
        if (!closed && (side != SIDE_TOP || water_is_height_field(water))) return true;
    }
    for (int i = 0; i < scene->sources.count; i++)
        if (scene->sources.items[i].rate < 0 && scene->sources.items[i].water.index == index) return true;
    return false;
}

static void warn_if_endless(const FieldCursor *object, int water)
{
    const Scene *scene = object->reader->scene;
    if (scene->loop && !object->reader->discarded && cursor_is_valid(object) && !has_outlet(scene, water))
        cursor_warning(
            object,
            "in a loop this adds to \"%s\" for ever, and nothing leaves it; add a drain, or open an edge",
            scene->water.items[water].name);
}

void source_warn_if_endless(const FieldCursor *object)
{
    const WaterSource *source = object->data;
    if (source->water.name && source->rate > 0) warn_if_endless(object, source->water.index);
}

void emitter_warn_if_endless(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    const Emitter *emitter = object->data;
    int water = scene->water.count == 1 ? 0 : emitter->water.index;
    if (emitter->fills && scene_is_3d(scene) && water != NO_INDEX) warn_if_endless(object, water);
}
