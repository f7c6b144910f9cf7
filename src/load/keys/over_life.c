/* Ramps of a particle's size, opacity and colour. */
#include <string.h>

#include "load/keys/schemas.h"

enum { RAMP_LIMIT = 256 };

/* A list of values of another type, each `size` bytes long. */
static bool read_ramp(const FieldCursor *cursor, const FieldType *type, size_t size)
{
    AnyList ramp = {.count = cJSON_IsArray(cursor->node) ? cJSON_GetArraySize(cursor->node) : 0};
    if (ramp.count < 1 || ramp.count > RAMP_LIMIT)
        return cursor_expected(cursor, "a list of 1 to %d %ss, from birth to the end of life", RAMP_LIMIT,
                               type->label);
    ramp.items = arena_zeroed(&cursor->reader->scene->arena, (size_t)ramp.count, size);
    memcpy(cursor->data, &ramp, sizeof ramp);
    return elements_read(cursor, type, ramp.items, size);
}

static cJSON *write_ramp(const Scene *scene, const Field *field, const void *data, const FieldType *type,
                         size_t size)
{
    AnyList ramp;
    memcpy(&ramp, data, sizeof ramp);
    return elements_write(scene, field, type, ramp.items, ramp.count, size);
}

static bool read_numbers(const FieldCursor *cursor)
{
    return read_ramp(cursor, &TYPE_NUMBER, sizeof(double));
}
static bool read_colors(const FieldCursor *cursor) { return read_ramp(cursor, &TYPE_COLOR, sizeof(Color)); }

static cJSON *write_numbers(WRITE_PARAMETERS)
{
    return write_ramp(scene, field, data, &TYPE_NUMBER, sizeof(double));
}
static cJSON *write_colors(WRITE_PARAMETERS)
{
    return write_ramp(scene, field, data, &TYPE_COLOR, sizeof(Color));
}

static cJSON *describe_numbers(const Field *field)
{
    return array_schema(TYPE_NUMBER.schema(field), 1, RAMP_LIMIT);
}
static cJSON *describe_colors(const Field *field)
{
    return array_schema(TYPE_COLOR.schema(field), 1, RAMP_LIMIT);
}

static const FieldType TYPE_NUMBER_RAMP = {"list of numbers", read_numbers, write_numbers, describe_numbers};
static const FieldType TYPE_COLOR_RAMP = {"list of colors", read_colors, write_colors, describe_colors};

static const Field FIELDS[] = {
    {MEMBER(OverLife, size, TYPE_NUMBER_RAMP), .range = FROM(0, 100), .default_help = "1 throughout",
     .help =
         "Multiplies the radius that is drawn. The values lie at even steps from birth to the end of life."},
    {MEMBER(OverLife, opacity, TYPE_NUMBER_RAMP), .range = FROM(0, 1), .default_help = "1 throughout",
     .help = "Multiplies the opacity, at even steps."},
    {MEMBER(OverLife, color, TYPE_COLOR_RAMP), .default_help = "the liquid's",
     .help = "Replaces the liquid's color, or multiplies a sprite's image, at even steps."},
};

const ObjectSchema OVER_LIFE_SCHEMA = {.noun = "over_life", SCHEMA_OF(OverLife, FIELDS)};
