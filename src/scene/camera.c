#include "scene/default_rect.h"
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

static const Field FIELDS[] = {
    {MEMBER(Camera, view, KIND_VIEW), .choices = VIEWS, .compute = default_view,
     .default_help = "top with flat water, otherwise side",
     .help = "Where the world is seen from. The side view is 2D; the top view is 3D, in metres."},
    {MEMBER(Camera, rect, KIND_RECT), .unit = UNIT_LENGTH, .compute = default_rect,
     .default_help = "the whole picture, or from the top all the water",
     .help = "The part of the world shown. It is scaled evenly to cover the picture, and centred."},
};

const Table CAMERA_TABLE = {.noun = "camera", TABLE_OF(Camera, FIELDS)};
