#include "scene/tables.h"

static const char *const VIEWS[] = {"side", NULL};

static void default_rect(const Slot *item)
{
    ((Camera *)item->data)->rect = scene_picture_rect(item->reader->scene);
}

static const Field FIELDS[] = {
    {MEMBER(Camera, view, KIND_CHOICE), .choices = VIEWS, .fallback = "\"side\"",
     .help = "Where the world is seen from."},
    {MEMBER(Camera, rect, KIND_RECT), .unit = UNIT_LENGTH, .compute = default_rect,
     .default_help = "the whole picture",
     .help = "The part of the world shown. It is scaled evenly to cover the picture, and centred."},
};

const Table CAMERA_TABLE = {.noun = "camera", TABLE_OF(Camera, FIELDS)};
