#include "render/shadows/shadows.h"

static const float FARTHEST_SHADOW = 1e6f;     /* metres */
static const double SUNKEN_PATH_PER_DEPTH = 2; /* allows for the slant, and for a bed's hollows */

static void include_primitive(Aabb *box, const Primitive *primitive, const Vector axes[3], double penumbra)
{
    Vector half = primitive_half_extents(primitive);
    float low[3], high[3];
    for (int i = 0; i < 3; i++) {
        double from = vector_dot(primitive->from, axes[i]), to = vector_dot(primitive->to, axes[i]);
        double reach = primitive->radius + penumbra + fabs(axes[i].x) * half.x + fabs(axes[i].y) * half.y +
                       fabs(axes[i].z) * half.z;
        low[i] = (float)(min_double(from, to) - reach);
        high[i] = (float)(max_double(from, to) + reach);
    }
    low[2] -= FARTHEST_SHADOW;
    aabb_include(box, low, high);
}

/* The light goes on down to `lowest`, and then `beyond` metres more. */
static ShadowBounds bound_shadows(const Primitives *primitives, size_t count, Vector wi, double lowest,
                                  double beyond, Aabb *boxes, Arena *arena)
{
    Vector across =
        vector_normalize(vector_cross(wi, fabs(wi.y) < 0.99 ? (Vector){0, 1, 0} : (Vector){1, 0, 0}));
    ShadowBounds bounds = {.axes = {across, vector_cross(wi, across), wi}};
    for (size_t i = 0; i < count; i++) {
        Object object = primitives->objects[i];
        boxes[i] = EMPTY_AABB;
        for (size_t part = object.first; part < object.first + object.count; part++) {
            double path = max_double(primitives->boxes[part].high[2] - lowest, 0) / wi.z + beyond;
            include_primitive(&boxes[i], &primitives->items[part], bounds.axes,
                              MAX_CONE_WIDTH / 2 + PENUMBRA_SLOPE * path);
        }
    }
    bounds.bvh = bvh_create(boxes, count, 1, NULL, arena);
    return bounds;
}

static const double BULKY_MESH = 0.4; /* the fraction of its bounds that it fills, at least */

static bool fills_its_bounds(const Primitive *primitive)
{
    if (!primitive->mesh) return !primitive->is_sprite && !primitive_is_cut_out(primitive);
    const Mesh *mesh = primitive->mesh->source;
    return mesh->volume > BULKY_MESH * mesh->extents.x * mesh->extents.y * mesh->extents.z;
}

/* Only an object of one piece is thick enough to hide much sky. The tree's items are primitives. */
static Bvh bound_contacts(const Primitives *primitives, size_t count, Aabb *boxes, Arena *arena)
{
    uint32_t *solids = ARENA_ARRAY(arena, uint32_t, count), *order = ARENA_ARRAY(arena, uint32_t, count);
    size_t found = 0;
    for (const Object *object = primitives->objects; object < primitives->objects + count; object++) {
        const Primitive *primitive = &primitives->items[object->first];
        if (object->count > 1 || !fills_its_bounds(primitive)) continue;
        float reach = (CONTACT_REACH - 1) * primitive_thickness(primitive);
        boxes[found] = primitives->boxes[object->first];
        for (int axis = 0; axis < 3; axis++) {
            boxes[found].low[axis] -= reach;
            boxes[found].high[axis] += reach;
        }
        solids[found++] = (uint32_t)object->first;
    }
    Bvh bvh = bvh_create(boxes, found, 1, NULL, arena);
    for (size_t i = 0; i < found; i++)
        order[i] = solids[bvh.order[i]];
    return (Bvh){bvh.nodes, order};
}

Shadows shadows_create(const Lighting *lighting, const Primitives *primitives, const WaterSet *waters,
                       const Relief *reliefs, Arena *arena)
{
    Shadows shadows = {.lighting = lighting, .primitives = primitives, .reliefs = reliefs};
    double lowest = INFINITY, deepest = 0;
    for (int i = 0; i < waters->count; i++) {
        if (reliefs[i].cells.values) shadows.relief_count = i + 1;
        const WaterConstants *water = &waters->items[i];
        lowest = min_double(lowest, water->settings->level - (water->leaves_level ? water->mean_depth : 0) -
                                        water->wave_height);
        deepest = max_double(deepest, water->mean_depth);
    }
    double sunken_path = min_double(SUNKEN_PATH_PER_DEPTH * deepest, MAX_SUNKEN_PATH);
    size_t count = 0;
    for (size_t i = 0; i < primitives->count; i++)
        count += !primitives->items[i].joined;
    if (!count) return shadows;
    Aabb *boxes = ARENA_ARRAY(arena, Aabb, count);
    shadows.contacts = bound_contacts(primitives, count, boxes, arena);
    if (lighting->key.is_point || !lighting->lights.count) return shadows;
    Vector wi = key_light_direction(lighting, (Vector){0});
    LightSlant slant = light_slant(wi);
    shadows.in_air = bound_shadows(primitives, count, wi, lowest, sunken_path, boxes, arena);
    shadows.in_water =
        bound_shadows(primitives, count, vector_normalize((Vector){slant.water_x, slant.water_y, 1}),
                      INFINITY, sunken_path, boxes, arena);
    return shadows;
}
