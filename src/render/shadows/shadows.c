#include "render/shadows/shadows.h"

/* Allows for the slant, and for a bed's hollows. */
static const double SUNKEN_PATH_PER_DEPTH = 2;

static Interval extent_along(const Primitive *primitive, Vector axis, double margin)
{
    Vector half = primitive_half_extents(primitive);
    double from = vector_dot(primitive->from, axis), to = vector_dot(primitive->to, axis);
    double reach =
        primitive->radius + margin + fabs(axis.x) * half.x + fabs(axis.y) * half.y + fabs(axis.z) * half.z;
    return (Interval){(float)(min_double(from, to) - reach), (float)(max_double(from, to) + reach)};
}

enum { MIN_GRID_SIDE = 16, MAX_GRID_SIDE = 512, SIDE_PER_ROOT_OF_COUNT = 8 };

static void list_caster(CasterRun *const *casters, int cell, CasterRun caster)
{
    if (casters[0][cell].first == UNLISTED_CASTERS) return;
    for (int i = 0; i < RUNS_PER_CELL && caster.first != UNLISTED_CASTERS; i++) {
        CasterRun *run = &casters[i][cell];
        if (!run->parts || run->first == caster.first) {
            *run = (CasterRun){caster.first, run->parts | caster.parts};
            return;
        }
        run->parts |= MORE_RUNS;
    }
    casters[0][cell] = (CasterRun){UNLISTED_CASTERS, MORE_RUNS};
}

static CasterRun caster_of(const Primitives *primitives, Object object, size_t i)
{
    size_t bit = (i - object.first) % RUN_LENGTH;
    return (CasterRun){primitives->items[i].mesh ? UNLISTED_CASTERS : (int32_t)(i - bit), 1U << bit};
}

static SunCapsule sun_capsule_of(const Primitive *primitive, const Vector axes[3])
{
    if (primitive->is_box || primitive->mesh || primitive->image) return (SunCapsule){0};
    Vector line = vector_subtract(primitive->to, primitive->from);
    SunCapsule seen = {.radius = (float)primitive->radius,
                       .length = (float)(vector_length(line) + 2 * primitive->radius),
                       .opacity = primitive->albedo.alpha,
                       .is_plain = true};
    for (int i = 0; i < 3; i++) {
        seen.from[i] = (float)vector_dot(primitive->from, axes[i]);
        seen.line[i] = (float)vector_dot(line, axes[i]);
    }
    seen.per_square = 1 / (seen.line[0] * seen.line[0] + seen.line[1] * seen.line[1] + 1e-9f);
    return seen;
}

/* The light goes on down to `lowest`, and then `beyond` metres more. */
static ShadowBounds bound_shadows(const Primitives *primitives, size_t object_count, Vector wi, double lowest,
                                  double beyond, Arena *arena)
{
    Vector across =
               vector_normalize(vector_cross(wi, fabs(wi.y) < 0.99 ? (Vector){0, 1, 0} : (Vector){1, 0, 0})),
           down = vector_cross(wi, across);
    const Vector axes[] = {across, down, wi};
    SunCapsule *capsules = ARENA_ARRAY(arena, SunCapsule, primitives->count);
    Bounds *outlines = ARENA_ARRAY(arena, Bounds, primitives->count), all = NO_BOUNDS;
    for (size_t i = 0; i < primitives->count; i++) {
        double path = max_double(primitives->boxes[i].high[2] - lowest, 0) / wi.z + beyond,
               penumbra = MAX_CONE_WIDTH / 2 + PENUMBRA_SLOPE * path;
        Interval x = extent_along(&primitives->items[i], across, penumbra),
                 y = extent_along(&primitives->items[i], down, penumbra);
        outlines[i] = (Bounds){x.low, y.low, x.high, y.high};
        all = bounds_union(all, outlines[i]);
        capsules[i] = sun_capsule_of(&primitives->items[i], axes);
    }
    int side =
        floor_within(SIDE_PER_ROOT_OF_COUNT * sqrt((double)primitives->count), MIN_GRID_SIDE, MAX_GRID_SIDE);
    float per_x = (float)side / max_float(all.right - all.left, MAX_CONE_WIDTH),
          per_y = (float)side / max_float(all.bottom - all.top, MAX_CONE_WIDTH);
    size_t cells = (size_t)side * (size_t)side;
    float *nearest = ARENA_ARRAY(arena, float, cells);
    ShadowBounds bounds = {.per_x = per_x,
                           .per_y = per_y,
                           .left = all.left * per_x,
                           .top = all.top * per_y,
                           .side = side,
                           .nearest = nearest,
                           .capsules = capsules};
    for (int i = 0; i < RUNS_PER_CELL; i++)
        bounds.casters[i] = ARENA_ARRAY(arena, CasterRun, cells);
    for (size_t i = 0; i < cells; i++)
        nearest[i] = -INFINITY;
    for (size_t leaf = 0; leaf < object_count; leaf++) {
        Object object = primitives->objects[primitives->bvh.order[leaf]];
        for (size_t i = object.first; i < object.first + object.count; i++) {
            CasterRun caster = caster_of(primitives, object, i);
            float reach = extent_along(&primitives->items[i], wi, MAX_CONE_WIDTH).high;
            int left = floor_within((outlines[i].left - all.left) * per_x, 0, side - 1),
                right = floor_within((outlines[i].right - all.left) * per_x, 0, side - 1),
                bottom = floor_within((outlines[i].bottom - all.top) * per_y, 0, side - 1);
            for (int row = floor_within((outlines[i].top - all.top) * per_y, 0, side - 1); row <= bottom;
                 row++)
                for (int at = row * side + left; at <= row * side + right; at++) {
                    nearest[at] = max_float(nearest[at], reach);
                    list_caster(bounds.casters, at, caster);
                }
        }
    }
    for (int i = 0; i < 3; i++) {
        bounds.axes[i][0] = (float)axes[i].x;
        bounds.axes[i][1] = (float)axes[i].y;
        bounds.axes[i][2] = (float)axes[i].z;
    }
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
static Bvh bound_contacts(const Primitives *primitives, size_t count, Arena *arena)
{
    Aabb *boxes = ARENA_ARRAY(arena, Aabb, count);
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

    shadows.contacts = bound_contacts(primitives, count, arena);
    if (lighting->key.is_point || linear_max_channel(lighting->key.color) == 0) return shadows;
    Vector wi = key_light_direction(lighting, (Vector){0});
    LightSlant slant = light_slant(wi);
    shadows.in_air = bound_shadows(primitives, count, wi, lowest, sunken_path, arena);
    shadows.in_water =
        bound_shadows(primitives, count, vector_normalize((Vector){slant.water_x, slant.water_y, 1}),
                      INFINITY, sunken_path, arena);
    return shadows;
}
