#include "render/objects/primitives.h"

#include "render/objects/skin.h"

Primitive primitive_turned(Primitive primitive, Quaternion orientation)
{
    primitive.turned = !quaternion_is_identity(orientation);
    primitive.axes[0] = quaternion_rotate(orientation, (Vector){1, 0, 0});
    primitive.axes[1] = quaternion_rotate(orientation, (Vector){0, 1, 0});
    primitive.axes[2] = quaternion_rotate(orientation, (Vector){0, 0, 1});
    return primitive;
}

void primitives_add(Primitives *primitives, Primitive primitive)
{
    primitive.index = (int32_t)primitives->count;
    primitives->items =
        memory_reserve(primitives->items, &primitives->capacity, primitives->count + 1, sizeof primitive);
    primitives->items[primitives->count++] = primitive;
}

static Aabb box_around(const Primitive *primitive)
{
    Vector half = primitive_half_extents(primitive), from = primitive->from, to = primitive->to;
    double ends[3][2] = {{from.x, to.x}, {from.y, to.y}, {from.z, to.z}}, halves[] = {half.x, half.y, half.z};
    Aabb box;
    for (int axis = 0; axis < 3; axis++) {
        double reach = halves[axis] + primitive->radius;
        box.low[axis] = (float)(min_double(ends[axis][0], ends[axis][1]) - reach);
        box.high[axis] = (float)(max_double(ends[axis][0], ends[axis][1]) + reach);
    }
    return box;
}

/* A bone shapes the skin past its own radius. */
static void widen_bones(const Primitives *primitives, Object object, Aabb *boxes, Aabb *whole)
{
    for (size_t i = object.first; i < object.first + object.count; i++) {
        Primitive reach = primitives->items[i];
        reach.radius *= 1 + SKIN_BLEND;
        boxes[i] = box_around(&reach);
        aabb_include(whole, boxes[i].low, boxes[i].high);
    }
}

static void lay_out_capsules(Primitives *primitives, Arena *arena)
{
    for (int field = 0; field < CAPSULE_FIELDS; field++)
        primitives->capsules[field] = ARENA_ARRAY(arena, float, primitives->count + WIDE_LANES);
    for (size_t i = 0; i < primitives->count; i++) {
        const Primitive *primitive = &primitives->items[i];
        Vector from = primitive->from, line = vector_subtract(primitive->to, from);
        double fields[CAPSULE_FIELDS] = {
            from.x, from.y, from.z, line.x, line.y, line.z, vector_length(line), primitive->radius};
        for (int field = 0; field < CAPSULE_FIELDS; field++)
            primitives->capsules[field][i] = (float)fields[field];
    }
}

void primitives_index(Primitives *primitives, Arena *arena)
{
    arena_adopt(arena, primitives->items);
    Aabb *boxes = ARENA_ARRAY(arena, Aabb, primitives->count),
         *object_boxes = ARENA_ARRAY(arena, Aabb, primitives->count);
    Object *objects = ARENA_ARRAY(arena, Object, primitives->count);
    size_t count = 0;
    for (size_t i = 0; i < primitives->count; i++) {
        if (!count || !primitives->items[i].joined) {
            objects[count].first = i;
            object_boxes[count++] = EMPTY_AABB;
        }
        boxes[i] = box_around(&primitives->items[i]);
        objects[count - 1].count++;
        aabb_include(&object_boxes[count - 1], boxes[i].low, boxes[i].high);
    }
    for (size_t i = 0; i < count; i++)
        if (object_has_skin(objects[i])) widen_bones(primitives, objects[i], boxes, &object_boxes[i]);
    lay_out_capsules(primitives, arena);
    primitives->boxes = boxes;
    primitives->objects = objects;
    primitives->bvh = bvh_create(object_boxes, count, 1, NULL, arena);
}
