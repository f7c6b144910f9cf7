#include "base/math/maths.h"
#include "load/keys/shapes/region.h"
#include "load/validate/rules.h"
#include "scene/shapes/solid_motion.h"
#include "schema/position.h"

enum { SOLID_LIMIT = 10000 };

static const char *const FINISHES[] = {"smooth", "stone", "wood", "flat", "glass", NULL};

static const Field KEYFRAME_FIELDS[] = {
    {MEMBER(SolidKeyframe, time, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .required = true,
     .help = "When the solid is there."},
    {MEMBER(SolidKeyframe, offset, TYPE_VECTOR_2), .unit = UNIT_LENGTH, .range = ANY_COORDINATE,
     .default_json = "[0, 0]", .help = "How far its pivot has moved."},
    {MEMBER(SolidKeyframe, angle, TYPE_NUMBER), .unit = UNIT_DEGREES, .range = FROM(-1e9, 1e9),
     .default_json = "0", .help = "How far it has turned about its pivot, clockwise."},
};

static void check_keyframe(const FieldCursor *object)
{
    const SolidKeyframe *key = object->data;
    if (object->index > 0) keyframe_check_order(object, key[-1].time, key->time);
}

static const ObjectSchema KEYFRAME_SCHEMA = {
    .noun = "solid keyframe", SCHEMA_OF(SolidKeyframe, KEYFRAME_FIELDS), .check = check_keyframe};

static bool has_line(CONDITION_PARAMETERS) { return ((const Solid *)object)->region.line.count > 0; }

static const Condition LINES = {has_line, "a line"};

static const char *choose_color(const void *object)
{
    Finish finish = ((const Solid *)object)->finish;
    return finish == FINISH_GLASS ? "\"#b8dcea\"" : finish == FINISH_WOOD ? "\"#a9743f\"" : "\"#8a8178\"";
}

/* What its image or mask covers if it has no rect. A liquid comes before any other water. */
static Rect picture_rect(const Scene *scene, const Solid *solid)
{
    if (solid->region.outline.mask.path && scene->water.count) {
        for (int i = 0; i < scene->water.count; i++)
            if (water_is_particles(&scene->water.items[i])) return scene->water.items[i].rect;
        return scene->water.items[0].rect;
    }
    Rect rect = scene_picture_rect(scene);
    return (Rect){rect.x - scene->origin.x, rect.y - scene->origin.y, rect.width, rect.height};
}

/* The middle of the box round the shape that its keys give. */
static Vector center_of(const Scene *scene, const Solid *solid)
{
    const Region *region = &solid->region;
    const double *circle = region->outline.circle;
    if (circle[2] > 0) return (Vector){circle[0], circle[1], 0};
    Polygon points = region->line.count ? region->line : region->outline.polygon;
    if (points.count == 0) {
        Rect rect = region->outline.ellipse.width > 0 ? region->outline.ellipse : region->rect;
        if (rect.width == 0) rect = picture_rect(scene, solid);
        return (Vector){rect.x + rect.width / 2, rect.y + rect.height / 2, 0};
    }
    Vector low = points.items[0], high = low;
    for (const Vector *point = points.items; point < points.items + points.count; point++) {
        low = (Vector){min_double(low.x, point->x), min_double(low.y, point->y), 0};
        high = (Vector){max_double(high.x, point->x), max_double(high.y, point->y), 0};
    }
    return vector_mix(low, high, 0.5);
}

static void default_pivot(const FieldCursor *object)
{
    Solid *solid = object->data;
    Vector center = center_of(object->reader->scene, solid), origin = object->reader->scene->origin;
    solid->pivot = (Vector){origin_clamp(center.x, origin.x), origin_clamp(center.y, origin.y), 0};
}

static const Field FIELDS[] = {
    {NAME_ROW(Solid)},
    REGION_ROWS(offsetof(Solid, region), &LINES),
    {MEMBER(Solid, image, TYPE_IMAGE), .help = "A picture over the rect, or else over the whole scene. It is "
                                               "drawn, and is solid where its alpha is a half or more."},
    {MEMBER(Solid, finish, TYPE_CHOICE), .look = true, .choices = FINISHES, .default_json = "\"stone\"",
     .help = "Its surface appearance. Flat is its color alone, unlit, and glass shows what is behind it."},
    {MEMBER(Solid, color, TYPE_COLOR), .look = true, .choose = choose_color,
     .default_help = "to suit the finish", .help = "Its color, when it has no image."},
    {MEMBER(Solid, visible, TYPE_BOOLEAN), .look = true, .default_json = "true",
     .help = "Whether it is drawn."},
    {MEMBER(Solid, friction, TYPE_NUMBER), .range = FROM(0, 100), .default_json = "0.5",
     .help = "Coulomb's coefficient, for the rigid bodies that touch it."},
    {MEMBER(Solid, pivot, TYPE_VECTOR_2), .position = POSITION_XY, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE, .compute = default_pivot, .default_help = "its centre",
     .help = "The point about which its keyframes turn it."},
    {MEMBER(Solid, keyframes, TYPE_LIST), .table = &KEYFRAME_SCHEMA, .default_json = "[]",
     .help = "Offsets and angles, in order of time, through which it moves smoothly."},
};

static void check_loop(const FieldCursor *object, const Solid *solid, double period)
{
    const SolidKeyframe *first = solid->keyframes.items;
    SolidKeyframe last = first[solid->keyframes.count - 1];
    if (solid_loop_angle(solid, period) != 0) last.angle = first->angle;
    loop_check_closes(object, "keyframes", &first->time, &last.time, sizeof last / sizeof(double));
}

static void finish_solid(const FieldCursor *object)
{
    Solid *solid = object->data;
    Scene *scene = object->reader->scene;
    if (object->index == SOLID_LIMIT)
        cursor_error(object,
                     "there are more than the limit of %d solids; join some, or draw them in one \"image\"",
                     SOLID_LIMIT);
    region_finish(object, &solid->region, &solid->image, picture_rect(scene, solid));
    if (solid->keyframes.count > 1) check_loop(object, solid, scene_loop_period(scene));
    if (member_is_valid(object, "keyframes"))
        solid_build_track(solid, scene_loop_period(scene), &scene->arena);
}

const ObjectSchema SOLID_SCHEMA = {.noun = "solid", SCHEMA_OF(Solid, FIELDS), .check = finish_solid};
