#include "render/common3d/movement.h"

/* What crosses a wrapped edge goes on, and does not jump back across the water. */
static Vector nearest_copy(const Scene *scene, Vector from, Vector to)
{
    for (const Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++) {
        double width = water->rect.width, height = water->rect.height;
        if (water_wraps_x(water)) to.x -= width * floor((to.x - from.x) / width + 0.5);
        if (water_wraps_y(water)) to.y -= height * floor((to.y - from.y) / height + 0.5);
    }
    return to;
}

static Vector chest_of(const SwimmerPose *swimmer) { return (Vector){swimmer->x, swimmer->y, swimmer->z}; }

/* The bodies and swimmers of `now`, wrap copies included, as they stand in `next`. */
static Snapshot carried_forward(const Scene *scene, const Snapshot *now, const Snapshot *next, Arena *arena)
{
    Snapshot later = *now;
    later.bodies = ARENA_ARRAY(arena, BodyState, now->body_count);
    for (int i = 0; i < now->body_count; i++) {
        const BodyState *then = &next->bodies[i % next->body_count];
        later.bodies[i] = then->present && now->bodies[i].present ? *then : now->bodies[i];
        later.bodies[i].position = nearest_copy(scene, now->bodies[i].position, later.bodies[i].position);
    }
    later.swimmers = ARENA_ARRAY(arena, SwimmerPose, now->swimmer_count);
    for (size_t i = 0, match = 0; i < now->swimmer_count; i++) {
        SwimmerPose *pose = &later.swimmers[i];
        *pose = now->swimmers[i];
        for (size_t tried = 0; tried < next->swimmer_count;
             tried++, match = (match + 1) % next->swimmer_count) {
            if (next->swimmers[match].appearance_seed != pose->appearance_seed) continue;
            Vector chest = nearest_copy(scene, chest_of(pose), chest_of(&next->swimmers[match]));
            *pose = next->swimmers[match];
            pose->x = (float)chest.x;
            pose->y = (float)chest.y;
            break;
        }
    }
    return later;
}

/* Gives each swimmer in turn the scale that it has now, so that it keeps the same parts. */
typedef struct {
    const SwimmerPose **swimmer;
    ScaleAt scale_at;
    const void *camera;
} SameScale;

static double same_scale(const void *context, Vector position, double reach)
{
    const SameScale *same = context;
    position = chest_of((*same->swimmer)++);
    return same->scale_at(same->camera, position, reach);
}

Movement movement_create(const SceneResources *resources, const RenderRequest *request,
                         const Primitives *objects, ScaleAt scale_at, const void *camera, Arena *arena)
{
    const Scene *scene = resources->scene;
    const Snapshot *now = request->snapshot, *next = request->next;
    Snapshot later = carried_forward(scene, now, next, arena);
    const SwimmerPose *swimmer = now->swimmers;
    Movement movement = {.objects = objects,
                         .later =
                             primitives_gather(scene, &later, resources->body_images, &resources->meshes,
                                               same_scale, &(SameScale){&swimmer, scale_at, camera}, arena),
                         .now = ARENA_ARRAY(arena, WaterFields, resources->waters.count),
                         .next = ARENA_ARRAY(arena, WaterFields, resources->waters.count),
                         .seconds = (float)(next->time - now->time)};
    for (int i = 0; i < resources->waters.count; i++) {
        const WaterConstants *constants = &resources->waters.items[i];
        if (!constants->settings->visible) continue;
        movement.now[i] = water_fields_create(scene, constants, &now->surfaces[i], now->time, arena);
        movement.next[i] = water_fields_create(scene, constants, &next->surfaces[i], next->time, arena);
    }
    return movement;
}

static Vector axis_of(const Primitive *primitive, int axis)
{
    return primitive->turned ? primitive->axes[axis] : (Vector){axis == 0, axis == 1, axis == 2};
}

/* The point keeps its place along the primitive's line, and its offset from that in the primitive's own axes.
 */
Vector movement_of_primitive(const Movement *movement, size_t index, Vector point)
{
    if (index >= movement->later.count) return (Vector){0};
    const Primitive *now = &movement->objects->items[index], *later = &movement->later.items[index];
    Vector line = vector_subtract(now->to, now->from);
    double along = clamp_double(
        vector_dot(vector_subtract(point, now->from), line) / (vector_dot(line, line) + 1e-18), 0, 1);
    Vector offset = vector_subtract(point, vector_mix(now->from, now->to, along));
    Vector moved = vector_mix(later->from, later->to, along);
    for (int axis = 0; axis < 3; axis++)
        moved = vector_add(moved, vector_scale(axis_of(later, axis), vector_dot(offset, axis_of(now, axis))));
    return vector_subtract(moved, point);
}
