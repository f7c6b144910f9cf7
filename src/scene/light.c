#include "scene/tables.h"

static const char *const TYPES[] = {"point", "sun", NULL};

static bool is_point(CONDITION_PARAMETERS) { return ((const Light *)item)->type == LIGHT_POINT; }
static bool is_sun(CONDITION_PARAMETERS) { return ((const Light *)item)->type == LIGHT_SUN; }

static const Condition POINTS = {is_point, "a point light"}, SUNS = {is_sun, "a sun"};

static const Field FIELDS[] = {
    {NAME_ROW(Light)},
    {MEMBER(Light, type, KIND_CHOICE), .choices = TYPES, .required = true,
     .help = "A point shines from one place, and a sun from one direction."},
    {MEMBER(Light, position, KIND_VECTOR_3), .only = &POINTS, .unit = UNIT_LENGTH, .range = ANY_COORDINATE,
     .required = true, .help = "Where it is. In the side view z points at the viewer; in 3D it points up."},
    {MEMBER(Light, direction, KIND_VECTOR_3), .only = &SUNS, .range = ANY_COORDINATE,
     .fallback = "[0.45, 0.75, -0.5]", .spatial_fallback = "[0.38, 0.42, -0.82]",
     .help = "The way the light travels, at any length."},
    {MEMBER(Light, color, KIND_COLOR), .fallback = "\"#fff6e5\"", .help = "Color of the light."},
    {MEMBER(Light, intensity, KIND_NUMBER), .range = FROM(0, 1000), .fallback = "1",
     .help = "Multiplies the color."},
};

static void check_light(const Slot *item)
{
    const Light *light = item->data;
    if (light->type == LIGHT_SUN && vector_length(light->direction) < SHORTEST)
        MEMBER_FAULT(item, "direction", "this points nowhere; [0, 1, -1] shines down and into the picture");
}

const Table LIGHT_TABLE = {.noun = "light", TABLE_OF(Light, FIELDS), .check = check_light};
