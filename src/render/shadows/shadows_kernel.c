#include "render/core/lanes_tile.h"
#include "render/objects/lanes_beam.h"
#include "render/objects/lanes_cover.h"
#include "render/objects/lanes_shapes.h"
#include "render/shadows/lanes_shadows.h"
#include "render/texture/lanes_cell_field.h"

LANES_INLINE Ints box_holds(const Aabb *box, Vectors point)
{
    return (point.x > box->low[0]) & (point.x < box->high[0]) & (point.y > box->low[1]) &
           (point.y < box->high[1]) & (point.z > box->low[2]) & (point.z < box->high[2]);
}

typedef struct {
    uint32_t waiting[BVH_MAX_DEPTH + 1];
    int count;
} PointWalk;

LANES_INLINE void point_walk_begin(PointWalk *walk, const Bvh *bvh)
{
    walk->waiting[0] = 0;
    walk->count = bvh->nodes != NULL;
}

/* The next leaf that holds any `wanted` point, with those lanes; or NULL. */
LANES_INLINE const BvhNode *point_walk_next(PointWalk *walk, const Bvh *bvh, Vectors point, Ints wanted,
                                            Ints *held)
{
    while (walk->count) {
        uint32_t at = walk->waiting[--walk->count];
        while (lanes_any(*held = wanted & box_holds(&bvh->nodes[at].box, point))) {
            if (bvh->nodes[at].count) return &bvh->nodes[at];
            walk->waiting[walk->count++] = bvh->nodes[at++].index;
        }
    }
    return NULL;
}

/* Traces the cone that the light spans, so a shadow is sharp at its contact and softens with distance. */
static Floats cone_visibility(const Primitives *primitives, Rays *rays, Ints wanted)
{
    rays->limit = lanes_select(wanted, rays->limit, splat(-1));
    return 1.0f - lanes_keep(wanted, KERNEL(objects_occluded)(primitives, rays));
}

LANES_INLINE Vectors axis_of(const ShadowBounds *bounds, int i)
{
    return vectors_of(bounds->axes[i][0], bounds->axes[i][1], bounds->axes[i][2]);
}

/* `seen` is where each cone starts, on the same axes as the capsule. */
LANES_INLINE Floats past_capsule(const SunCapsule *capsule, Vectors seen, const Rays *rays, Ints live,
                                 Floats open)
{
    Floats x = seen.x - capsule->from[0], y = seen.y - capsule->from[1];
    Floats along = lanes_saturate((x * capsule->line[0] + y * capsule->line[1]) * capsule->per_square);
    Floats square = lanes_square(x - along * capsule->line[0]) + lanes_square(y - along * capsule->line[1]);
    Floats distance = capsule->from[2] + along * capsule->line[2] - seen.z,
           diameter = pixel_at(rays, distance);
    live &= (square < lanes_square(capsule->radius + 0.5f * diameter)) & (distance > 0.0f);
    if (!lanes_any(live)) return open;
    Floats inside = capsule->radius - lanes_sqrt(square);
    live &= meets_capsule(inside, distance, diameter, rays->limit, capsule->radius);
    if (!lanes_any(live)) return open;
    return let_through(open,
                       lanes_keep(live, strip_cover(inside, diameter, 2 * capsule->radius, capsule->length)) *
                           capsule->opacity);
}

LANES_INLINE unsigned union_of(Ints bits)
{
    unsigned all = 0;
    for (int lane = 0; lane < LANES; lane++)
        all |= (unsigned)bits[lane];
    return all;
}

/* Scales `open` by what a CasterRun in each lane lets through. */
LANES_INLINE Floats past_runs(const Primitives *primitives, const ShadowBounds *bounds, Vectors seen,
                              const Rays *rays, Ints first, Ints parts, Floats open)
{
    while (lanes_any(parts != 0)) {
        int32_t start = first[__builtin_ctz(lanes_set(parts != 0))];
        Ints own = parts & (first == start);
        parts &= ~own;
        for (unsigned bits = union_of(own); bits; bits &= bits - 1) {
            size_t part = (size_t)start + (size_t)__builtin_ctz(bits);
            Ints live = (own & (int32_t)(bits & -bits)) != 0;
            open = bounds->capsules[part].is_plain
                       ? past_capsule(&bounds->capsules[part], seen, rays, live, open)
                       : KERNEL(primitive_let_through)(primitives, part, rays, live, open);
        }
    }
    return open;
}

/* The same as cone_visibility for cones toward the sun, from the cells that they start in. */
static Floats sunbeam_visibility(const Primitives *primitives, const ShadowBounds *bounds, Rays *rays,
                                 Ints wanted)
{
    Vectors seen = {vectors_dot(rays->origin, axis_of(bounds, 0)),
                    vectors_dot(rays->origin, axis_of(bounds, 1)),
                    vectors_dot(rays->origin, rays->direction)};
    Floats x = seen.x * bounds->per_x - bounds->left, y = seen.y * bounds->per_y - bounds->top,
           open = splat(1);
    float side = (float)bounds->side;
    wanted &= (x >= 0.0f) & (x < side) & (y >= 0.0f) & (y < side);
    if (!lanes_any(wanted)) return open;
    Ints cell = lanes_to_ints(lanes_keep(wanted, y)) * bounds->side + lanes_to_ints(lanes_keep(wanted, x));
    IntPairs run = lanes_gather_pairs(bounds->casters[0], 2 * cell);
    if (!lanes_any(wanted & (run.second != 0))) return open;
    wanted &= seen.z < (Floats)lanes_gather_pairs(bounds->nearest, cell).first;
    Ints unlisted = wanted & (run.first == (int)UNLISTED_CASTERS);
    wanted &= ~unlisted;
    for (int next = 1;; next++) {
        open = past_runs(primitives, bounds, seen, rays, run.first, run.second & wanted & (int32_t)~MORE_RUNS,
                         open);
        wanted &= (run.second & (int32_t)MORE_RUNS) != 0;
        if (next == RUNS_PER_CELL || !lanes_any(wanted)) break;
        run = lanes_gather_pairs(bounds->casters[next], 2 * cell);
    }
    return lanes_any(unlisted) ? lanes_select(unlisted, cone_visibility(primitives, rays, unlisted), open)
                               : open;
}

static const float MIN_CLEARANCE = 0.004f; /* metres */

LANES_INLINE Floats cone_width(const Receiver *receiver)
{
    return lanes_min(receiver->footprint + MIN_CLEARANCE, splat(MAX_CONE_WIDTH));
}

/* A ray starts clear of the object that it leaves. */
LANES_INLINE Vectors ray_start(const Receiver *receiver)
{
    if (receiver->kind != ON_OBJECT) return receiver->position;
    return vectors_add(receiver->position, vectors_scale(receiver->normal, 0.6f * cone_width(receiver)));
}

/* Radii by which a ray stops short of a glowing body, which must not hide its own light. */
static const float BODY_CLEARANCE = 1.5f;

Floats KERNEL(point_light_visibility)(const Primitives *primitives, const Receiver *receiver,
                                      const LightState *light)
{
    if (!primitives->count) return splat(1);
    Vectors start = ray_start(receiver), offset = vectors_subtract(vectors_splat(light->position), start);
    Rays rays = {start, vectors_normalize(offset), cone_width(receiver), splat(2 * PENUMBRA_SLOPE),
                 vectors_length(offset) - BODY_CLEARANCE * light->body_radius};
    return cone_visibility(primitives, &rays, receiver->wanted);
}

static const float FARTHEST_CASTER = 1e4f; /* metres */

/* Up the refracted sunbeam to the surface, and on through the air. */
static Floats sun_visibility(const Shadows *shadows, const Receiver *receiver)
{
    Vectors start = ray_start(receiver);
    Ints turned_away = splat_int(0);
    if (receiver->kind == ON_OBJECT)
        turned_away = vectors_dot(receiver->normal, sample_light(&shadows->lighting->key, start).wi) < 0.0f;
    Floats visible = lanes_keep(~turned_away, splat(1)), path = splat(0), spread = splat(2 * PENUMBRA_SLOPE);
    Ints sunken = receiver->wanted & ~turned_away & (receiver->depth > 0.0f);
    if (lanes_any(sunken)) {
        Vectors wi = axis_of(&shadows->in_water, 2);
        path = receiver->depth * (1 / shadows->in_water.axes[2][2]);
        visible *= sunbeam_visibility(shadows->primitives, &shadows->in_water,
                                      &(Rays){start, wi, cone_width(receiver), spread, path}, sunken);
        start = vectors_select(sunken, vectors_add(start, vectors_scale(wi, path)), start);
    }
    Rays rays = {start, axis_of(&shadows->in_air, 2),
                 cone_width(receiver) + spread * lanes_min(path, splat(MAX_SUNKEN_PATH)), spread,
                 splat(FARTHEST_CASTER)};
    return lanes_min(visible, sunbeam_visibility(shadows->primitives, &shadows->in_air, &rays,
                                                 receiver->wanted & (visible > 0.0f)));
}

static const float BOX_BULK = 1.4f; /* a box hides more sky than the ball within it */

/* A ball of radius r at distance d hides cos * (r / d)^2 of the sky. A box is taken as the nearest ball that
 * fits in it. */
static Floats sky_hidden_by(const Primitive *primitive, const Receiver *receiver)
{
    if (primitive->mesh && receiver->kind == ON_OBJECT) return splat(0); /* its box would darken itself */
    if (primitive->glow > 0) return splat(0);
    float radius = primitive_thickness(primitive);
    Vectors offset = vectors_subtract(vectors_splat(primitive->from), receiver->position);
    if (!(primitive->radius > 0)) {
        Vectors own = to_local(primitive, offset);
        float x = (float)primitive->half.x - radius, y = (float)primitive->half.y - radius,
              z = (float)primitive->half.z - radius;
        offset = to_world(primitive,
                          (Vectors){own.x - lanes_clamp(own.x, -x, x), own.y - lanes_clamp(own.y, -y, y),
                                    own.z - lanes_clamp(own.z, -z, z)});
    }
    Floats ratio = radius * radius / (vectors_dot(offset, offset) + 1e-12f);
    Floats cosine =
        lanes_positive(vectors_dot(offset, receiver->normal)) * lanes_sqrt(ratio) / (radius + 1e-9f);
    float faintest = 1 / (CONTACT_REACH * CONTACT_REACH);
    return lanes_saturate(cosine * lanes_saturate((ratio - faintest) / (1 - faintest)) *
                          (primitive->is_box ? BOX_BULK : 1));
}

static Floats sky_past_objects(const Shadows *shadows, const Receiver *receiver)
{
    Floats sky = splat(1);
    Ints held;
    PointWalk walk;
    const Bvh *bvh = &shadows->contacts;
    point_walk_begin(&walk, bvh);
    for (const BvhNode *leaf;
         (leaf = point_walk_next(&walk, bvh, receiver->position, receiver->wanted, &held));)
        sky *= 1.0f - lanes_keep(held, sky_hidden_by(&shadows->primitives->items[bvh->order[leaf->index]],
                                                     receiver));
    return sky;
}

static const float RELIEF_FADE = 0.5f; /* metres past its cells */

LANES_INLINE Floats within_relief(const CellField *cells, Vectors position)
{
    Floats past = splat(0);
    Rect rect = cells->rect;
    if (!cells->wraps_x)
        past = lanes_max((float)rect.x - position.x, position.x - (float)(rect.x + rect.width));
    if (!cells->wraps_y)
        past = lanes_max(past,
                         lanes_max((float)rect.y - position.y, position.y - (float)(rect.y + rect.height)));
    return lanes_saturate(1.0f - past * (1 / RELIEF_FADE));
}

static void shade_by_relief(const Relief *relief, const Receiver *receiver, Shade *shade)
{
    Vectors position = receiver->position;
    bool on_bed = receiver->kind == ON_BED;
    Floats z = position.z + receiver->depth;
    Ints low = z < relief->highest_edge;
    if (on_bed ? !relief->sunlit && !relief->openness : !lanes_any(low)) return;
    Floats weight = within_relief(&relief->cells, position), clearance = splat(1);
    if (!lanes_any(weight > 0.0f)) return;
    Corners corners = field_corners(&relief->cells, position.x, position.y);
    if (!on_bed) {
        Floats above = z - corners_blend(&corners, relief->edge);
        clearance = lanes_select(low, above / corners_blend(&corners, relief->penumbra), clearance);
    } else {
        weight = lanes_keep(receiver->normal.z > 0.0f, weight); /* not on a wall */
        if (relief->sunlit) clearance = corners_blend(&corners, relief->sunlit);
        if (relief->openness)
            shade->sky *= 1.0f + (corners_blend(&corners, relief->openness) - 1.0f) * weight;
    }
    shade->direct *= 1.0f - weight * (1.0f - lanes_smoothstep(-1, 1, clearance));
}

/* Of the direct light on an object's face, or else on level ground, the part that is the key light's. */
static Floats key_share(const Lighting *lighting, const Receiver *receiver)
{
    Vectors normal = receiver->kind == ON_OBJECT ? receiver->normal : vectors_of(0, 0, 1);
    LightSample key = sample_light(&lighting->key, receiver->position);
    return lanes_saturate(rgb_luma(key.color) * vectors_dot(key.wi, normal) /
                          (rgb_luma(direct_light(lighting, receiver->position, normal)) + 1e-9f));
}

/* Ripples and scattering leave this much of the light in a shadow, from a metre down. */
static const float SUNKEN_UMBRA = 0.12f;

Shade KERNEL(shade_in_shadows)(const Shadows *shadows, const Receiver *receiver)
{
    const Lighting *lighting = shadows->lighting;
    Shade shade = {splat(1), receiver->kind == ON_WATER ? splat(1) : sky_past_objects(shadows, receiver)};
    if (shadows->in_air.nearest)
        shade.direct = sun_visibility(shadows, receiver);
    else if (lighting->key.is_point)
        shade.direct = KERNEL(point_light_visibility)(shadows->primitives, receiver, &lighting->key);
    for (int i = 0; i < shadows->relief_count && receiver->kind != ON_DECK; i++)
        if (shadows->reliefs[i].cells.values) shade_by_relief(&shadows->reliefs[i], receiver, &shade);
    if (!lanes_any(shade.direct < 1.0f)) return shade;
    Floats lost = (1.0f - shade.direct) * (1.0f - SUNKEN_UMBRA * lanes_saturate(receiver->depth));
    if (lighting->lights.count > 1) lost *= key_share(lighting, receiver);
    shade.direct = 1.0f - lost;
    return shade;
}
