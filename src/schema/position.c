#include "schema/position.h"

#include "base/math/maths.h"
#include "scene/limits.h"

/* Rounds to the 15 digits that the larger number surely holds, so that 500003.3 - 500000 is the very double
 * that 3.3 is. */
static void subtract_decimal(double *value, double origin)
{
    if (origin == 0) return;
    double larger = max_double(fabs(*value), fabs(origin)), scale = 1;
    while (larger * scale < 1e14 && scale < 1e22)
        scale *= 10;
    *value = floor((*value - origin) * scale + 0.5) / scale;
}

static void subtract_xy(Vector *point, Vector origin)
{
    subtract_decimal(&point->x, origin.x);
    subtract_decimal(&point->y, origin.y);
}

static void subtract_xyz(Vector *point, Vector origin)
{
    subtract_xy(point, origin);
    subtract_decimal(&point->z, origin.z);
}

double origin_of_map(const FieldCursor *map)
{
    return map->field->position == POSITION_Z_MAP ? map->reader->scene->origin.z : 0;
}

double origin_clamp(double coordinate, double origin)
{
    return clamp_double(coordinate, -MAX_LENGTH - origin, MAX_LENGTH - origin);
}

void origin_subtract(const FieldCursor *cursor)
{
    Vector origin = cursor->reader->scene->origin;
    double *numbers = cursor->data;
    const Path *path = cursor->data;
    const Polygon *polygon = cursor->data;
    Map *map = cursor->data;
    switch (cursor->field->position) {
    case POSITION_NONE: break;
    case POSITION_X: subtract_decimal(numbers, origin.x); break;
    case POSITION_Y: subtract_decimal(numbers, origin.y); break;
    case POSITION_Z: subtract_decimal(numbers, origin.z); break;
    case POSITION_XY:
        subtract_decimal(&numbers[0], origin.x);
        subtract_decimal(&numbers[1], origin.y);
        break;
    case POSITION_VECTOR: subtract_xyz(cursor->data, origin); break;
    case POSITION_PATH:
        for (int i = 0; i < path->count; i++)
            subtract_xyz(&path->items[i].position, origin);
        break;
    case POSITION_POLYGON:
        for (int i = 0; i < polygon->count; i++)
            subtract_xy(&polygon->items[i], origin);
        break;
    case POSITION_Z_MAP:
        if (map->path || map->shaped) break; /* their keys have rows of their own */
        subtract_decimal(&map->constant, origin.z);
        map->lowest = map->highest = map->constant;
        break;
    case POSITION_MAP_VALUE: subtract_decimal(numbers, origin_of_map(cursor->parent)); break;
    case POSITION_MAP_RANGE:
        subtract_decimal(&numbers[0], origin_of_map(cursor->parent));
        subtract_decimal(&numbers[1], origin_of_map(cursor->parent));
        break;
    }
}
