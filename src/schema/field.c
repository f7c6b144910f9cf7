#include "schema/field.h"

#include <string.h>

static bool is_side_view(CONDITION_PARAMETERS) { return !scene_is_3d(scene); }
static bool is_3d_view(CONDITION_PARAMETERS) { return scene_is_3d(scene); }

const Condition SIDE_VIEW = {is_side_view, "the side view"}, VIEWS_3D = {is_3d_view, "3D views"};

const Field *schema_find_field(const ObjectSchema *schema, const char *key)
{
    for (size_t i = 0; i < schema->count; i++)
        if (strcmp(schema->fields[i].key, key) == 0) return &schema->fields[i];
    return NULL;
}

void range_describe(Range range, Text *text)
{
    text_append(text, range.above ? "above " : "from ");
    text_append_double(text, range.low);
    text_append(text, range.above ? " and at most " : " to ");
    text_append_double(text, range.high);
}

void choices_describe(const char *const *choices, Text *text)
{
    for (size_t i = 0; choices[i]; i++) {
        if (i) text_append(text, choices[i + 1] ? ", " : " or ");
        text_append_json_string(text, choices[i]);
    }
}

const char *unit_name(Unit unit)
{
    static const char *const NAMES[] = {
        [UNIT_NONE] = "",
        [UNIT_PIXELS] = "pixels",
        [UNIT_SECONDS] = "s",
        [UNIT_PER_SECOND] = "1/s",
        [UNIT_PER_TICK] = "per tick",
        [UNIT_DEGREES] = "degrees",
        [UNIT_AREA_PER_SECOND] = "units²/s",
        [UNIT_VOLUME_PER_SECOND_SQUARED] = "units³/s²",
        [UNIT_LENGTH] = "units",
        [UNIT_SPEED] = "units/s",
        [UNIT_ACCELERATION] = "units/s²",
        [UNIT_PER_SECOND_SQUARED] = "1/s²",
        [UNIT_METRES] = "m",
        [UNIT_METRES_PER_SECOND] = "m/s",
        [UNIT_SQUARE_METRES_PER_SECOND] = "m²/s",
        [UNIT_CUBIC_METRES_PER_SECOND] = "m³/s",
    };
    return NAMES[unit];
}
