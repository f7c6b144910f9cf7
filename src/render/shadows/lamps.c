#include "render/shadows/lamps.h"

#include <stddef.h>

Lamps lamps_create(const Lighting *lighting, const Primitives *primitives, Arena *arena)
{
    return (Lamps){ARENA_ARRAY(arena, Lamp, lighting->lights.count), 0, primitives, *lighting};
}

static float nearest_value(const CellField *field, Vector position)
{
    Rect rect = field->rect;
    ptrdiff_t column =
                  floor_within((position.x - rect.x) / rect.width * field->columns, 0, field->columns - 1),
              row = floor_within((position.y - rect.y) / rect.height * field->rows, 0, field->rows - 1);
    return field->values[row * field->columns + column];
}

static const float NICHE_DEPTH = 0.1f; /* metres by which a lamp may be set into a wall */

static bool is_under(const WaterFields *fields, Vector position)
{
    const WaterConstants *constants = fields->constants;
    Bounds extent = constants->extent;
    return position.x > extent.left - NICHE_DEPTH && position.x < extent.right + NICHE_DEPTH &&
           position.y > extent.top - NICHE_DEPTH && position.y < extent.bottom + NICHE_DEPTH &&
           (!constants->shore.values || nearest_value(&constants->shore, position) > -NICHE_DEPTH) &&
           position.z < water_level_near(fields, position);
}

void lamps_take(Lamps *lamps, Lighting *lighting, const WaterFields *fields, const Caustics *caustics,
                Arena *arena)
{
    if (!lighting->lights.has_points) return;
    LightList lights = lighting->lights, left = {ARENA_ARRAY(arena, LightState, lights.count), 0, false};
    for (const LightState *light = lights.items; light < lights.items + lights.count; light++) {
        if (light->is_point && is_under(fields, light->position)) {
            lamps->items[lamps->count++] =
                (Lamp){*light, fields->constants, caustics, (float)water_level_near(fields, light->position)};
            continue;
        }
        left.items[left.count++] = *light;
        left.has_points = left.has_points || light->is_point;
    }
    lighting->lights = left;
    if (lighting->key.is_point)
        lighting->key = left.count && left.items[0].body_radius == 0 ? left.items[0]
                                                                     : (LightState){.direction = {0, 0, 1}};
}
