#include "scene/default_rect.h"
#include "scene/motion.h"
#include "scene/tables.h"

static const char *const VIEWS[] = {"side", "top", NULL};

static void default_view(const Slot *item)
{
    ((Camera *)item->data)->view = view_foresee(item->reader->json->root);
}

static bool read_view(const Slot *slot)
{
    View foreseen = view_foresee(slot->reader->json->root);
    if (!KIND_CHOICE.read(slot)) return false;
    if (*(View *)slot->data == foreseen) return true;
    return slot_fault(slot, "\"%s\" cannot show %s; make it \"%s\"", slot->node->valuestring,
                      foreseen == VIEW_SIDE ? "a spring row" : "flat water", VIEWS[foreseen]);
}

static cJSON *write_view(WRITE_PARAMETERS) { return KIND_CHOICE.write(scene, field, data); }

static cJSON *describe_view(const Field *field) { return KIND_CHOICE.schema(field); }

static const Kind KIND_VIEW = {"choice", read_view, write_view, describe_view};

static void default_rect(const Slot *item)
{
    ((Camera *)item->data)->rect = scene_default_rect(item->reader->scene);
}

static void default_key_rect(const Slot *item)
{
    ((CameraKey *)item->data)->rect = item->reader->scene->camera.rect;
}

static const Field KEY_FIELDS[] = {
    {MEMBER(CameraKey, time, KIND_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .required = true,
     .help = "When the camera is there."},
    {MEMBER(CameraKey, rect, KIND_RECT), .unit = UNIT_LENGTH, .compute = default_key_rect,
     .default_help = "the camera's", .help = "The part of the world shown then."},
};

static bool has_time(const Slot *item)
{
    return member_is_given(item, "time") && member_is_sound(item, "time");
}

static void check_key(const Slot *item)
{
    if (item->index == 0) return;
    const CameraKey *key = item->data;
    Slot earlier = slot_element(item->parent, item->node ? item->node->prev : NULL, item->index - 1);
    if (has_time(item) && has_time(&earlier) && key->time <= key[-1].time)
        MEMBER_FAULT(item, "time", "times must rise; make this one later than %.15g", key[-1].time);
}

static const Table KEY_TABLE = {.noun = "keyframe", TABLE_OF(CameraKey, KEY_FIELDS), .check = check_key};

static const Field FIELDS[] = {
    {MEMBER(Camera, view, KIND_VIEW), .choices = VIEWS, .compute = default_view,
     .default_help = "top with flat water, otherwise side",
     .help = "Where the world is seen from. The side view is 2D; the top view is 3D, in metres."},
    {MEMBER(Camera, rect, KIND_RECT), .unit = UNIT_LENGTH, .compute = default_rect,
     .default_help = "the whole picture, or from the top all the water",
     .help = "The part of the world shown. It is scaled evenly to cover the picture, and centred."},
    {MEMBER(Camera, keyframes, KIND_LIST), .table = &KEY_TABLE, .fallback = "[]",
     .help = "Rects, in order of time, through which the camera pans and zooms smoothly."},
};

static void finish_camera(const Slot *item) { camera_lay_track(item->data, &item->reader->scene->arena); }

const Table CAMERA_TABLE = {.noun = "camera", TABLE_OF(Camera, FIELDS), .check = finish_camera};
