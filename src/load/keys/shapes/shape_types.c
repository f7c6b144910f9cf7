/* What the keys of outlines and regions share. */
#include "load/keys/schemas.h"

enum { MIN_POINTS = 2, MIN_CORNERS = 3 };

static bool read_points(const FieldCursor *cursor, int fewest, const char *expectation)
{
    int count = cJSON_IsArray(cursor->node) ? cJSON_GetArraySize(cursor->node) : 0;
    if (count < fewest) return cursor_expected(cursor, "a list of %s, [[x, y], ...]", expectation);
    Vector *corners = ARENA_ARRAY(&cursor->reader->scene->arena, Vector, count);
    *(Polygon *)cursor->data = (Polygon){corners, count};
    return elements_read(cursor, &TYPE_VECTOR_2, corners, sizeof *corners);
}

static bool read_polygon(const FieldCursor *cursor)
{
    return read_points(cursor, MIN_CORNERS, "three or more corners");
}

static cJSON *write_polygon(WRITE_PARAMETERS)
{
    const Polygon *polygon = data;
    return elements_write(scene, field, &TYPE_VECTOR_2, polygon->items, polygon->count, sizeof(Vector));
}

static cJSON *describe_polygon(const Field *field)
{
    return array_schema(TYPE_VECTOR_2.schema(field), MIN_CORNERS, 0);
}

const FieldType TYPE_POLYGON = {"[[x, y], ...]", read_polygon, write_polygon, describe_polygon};

static bool read_line(const FieldCursor *cursor)
{
    return read_points(cursor, MIN_POINTS, "two or more points");
}

static cJSON *describe_line(const Field *field)
{
    return array_schema(TYPE_VECTOR_2.schema(field), MIN_POINTS, 0);
}

const FieldType TYPE_LINE = {"[[x, y], ...]", read_line, write_polygon, describe_line};

static bool read_circle(const FieldCursor *cursor)
{
    double *circle = cursor->data;
    return numbers_read(cursor, 3, "[x, y, radius]", circle) &&
           (circle[2] >= MIN_LENGTH ||
            cursor_error(cursor, "the third number is the radius; make it above 0"));
}

static cJSON *write_circle(WRITE_PARAMETERS)
{
    const double *circle = data;
    return circle[2] > 0 ? cJSON_CreateDoubleArray(circle, 3) : NULL;
}

static cJSON *describe_circle(const Field *field) { return TYPE_VECTOR_3.schema(field); }

const FieldType TYPE_CIRCLE = {"[x, y, radius]", read_circle, write_circle, describe_circle};

const char *shape_choose(const FieldCursor *object, const char *const *keys)
{
    const char *chosen = NULL;
    for (; *keys; keys++) {
        if (!member_is_given(object, *keys)) continue;
        if (chosen)
            MEMBER_ERROR(object, *keys, "there is already a \"%s\"; keep one shape", chosen);
        else
            chosen = *keys;
    }
    return chosen;
}
