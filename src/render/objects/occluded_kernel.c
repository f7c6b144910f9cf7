/* How much of a ray cone the objects cover, for soft shadows. */
#include "render/core/lanes_tile.h"
#include "render/objects/lanes_beam.h"
#include "render/objects/lanes_cover.h"
#include "render/objects/lanes_shapes.h"
#include "render/texture/lanes_image_texture.h"

/* `i` is the primitive's index. */
LANES_INLINE Floats capsule_cover(const Primitives *primitives, size_t i, const Rays *rays)
{
    float *const *from = primitives->capsules + CAPSULE_FROM, *const *line =
                                                                  primitives->capsules + CAPSULE_LINE;
    float length = primitives->capsules[CAPSULE_LENGTH][i], radius = primitives->capsules[CAPSULE_RADIUS][i];
    Approach approach = closest_approach(
        vectors_subtract(vectors_of(from[0][i], from[1][i], from[2][i]), rays->origin),
        vectors_of(line[0][i], line[1][i], line[2][i]), splat(length * length + 1e-9f), rays->direction);
    Floats diameter = pixel_at(rays, approach.distance), square = vectors_dot(approach.miss, approach.miss);
    if (!lanes_any(square < lanes_square(radius + ENVELOPE_MARGIN + 0.5f * diameter))) return splat(0);
    Floats inside = radius - lanes_sqrt(square);
    Ints met = meets_capsule(inside, approach.distance, diameter, rays->limit, radius);
    if (!lanes_any(met)) return splat(0);
    Floats cover = strip_cover(inside, diameter, 2 * radius, 2 * radius + length);
    const Primitive *primitive = &primitives->items[i];
    if (primitive->image && !primitive->image->opaque) {
        Vectors at = vectors_scale(to_local(primitive, approach.miss), splat(0.5f / radius));
        cover *= image_texture_sample(
                     primitive->image, 0.5f + at.x, 0.5f + at.y,
                     diameter * (0.5f * (float)primitive->image->levels->shape.width / radius), false, met)
                     .alpha;
    }
    return lanes_keep(met, cover);
}

static Floats box_cover(const Primitive *primitive, const Rays *rays)
{
    Intersection hit = intersect_box(primitive, rays);
    Floats diameter = pixel_at(rays, hit.distance);
    Ints met = (hit.exit > 0.0f) & (hit.distance < rays->limit) & (hit.inside > -0.5f * diameter);
    if (!lanes_any(met)) return splat(0);
    Vector half = primitive->half;
    double longest = vector_greatest(half), shortest = vector_least(half);
    /* The cone's axis is at most half the outline's width inside it. */
    float width = 2 * (float)(half.x + half.y + half.z - longest - shortest);
    Floats cover = strip_cover(lanes_min(hit.inside, splat(width / 2)), diameter, width, 2 * (float)longest);
    if (primitive_is_cut_out(primitive))
        cover *= KERNEL(cut_out_albedo)(primitive, rays, &hit, diameter, met).alpha;
    return lanes_keep(met, cover);
}

/* One cone that holds all those of a vector, in every lane. */
typedef struct {
    Vectors origin, direction;
    Floats radius, growth; /* at the origin, and for each metre on */
} BoundingCone;

LANES_INLINE Vectors lane_of(Vectors v, int lane) { return vectors_of(v.x[lane], v.y[lane], v.z[lane]); }

LANES_INLINE Floats greatest(Floats values) { return splat(lanes_interval(values, values).high); }

/* At least one lane is `live`. */
LANES_INLINE BoundingCone bounding_cone(const Rays *rays, Ints live)
{
    int lane = LANES / 2;
    while (!live[lane])
        lane = (lane + 1) % LANES;
    Vectors origin = lane_of(rays->origin, lane), direction = lane_of(rays->direction, lane);
    Floats apart = vectors_length(vectors_subtract(rays->origin, origin));
    Floats growth =
        vectors_length(vectors_subtract(rays->direction, direction)) + 0.5f * rays->spread + 1e-5f;
    Floats radius = apart * (1.0f + growth) + 0.5f * rays->width + ENVELOPE_MARGIN;
    return (BoundingCone){origin, direction, greatest(lanes_keep(live, radius)),
                          greatest(lanes_keep(live, growth))};
}

LANES_INLINE Vectors load_vectors(float *const *columns, size_t first)
{
    return (Vectors){lanes_load(columns[0] + first), lanes_load(columns[1] + first),
                     lanes_load(columns[2] + first)};
}

/* Lane by lane, whether the cone may touch each capsule from `first` on. */
LANES_INLINE Ints cone_touches(const BoundingCone *cone, const Primitives *primitives, size_t first)
{
    Vectors start = vectors_subtract(load_vectors(primitives->capsules + CAPSULE_FROM, first), cone->origin);
    Floats length = lanes_load(primitives->capsules[CAPSULE_LENGTH] + first);
    Vectors miss = closest_approach(start, load_vectors(primitives->capsules + CAPSULE_LINE, first),
                                    length * length + 1e-9f, cone->direction)
                       .miss;
    Floats reach = lanes_load(primitives->capsules[CAPSULE_RADIUS] + first) + cone->radius +
                   cone->growth * (vectors_length(start) + length);
    return vectors_dot(miss, miss) < reach * reach;
}

/* An image has its own. */
static float opacity_of(const Primitive *primitive) { return primitive->image ? 1 : primitive->albedo.alpha; }

/* Few of a figure's parts are in the way, so they are first tested many at a time. */
static Floats through_parts(const Primitives *primitives, Object object, const Rays *rays, Ints live,
                            Floats open)
{
    BoundingCone cone = bounding_cone(rays, live);
    size_t end = object.first + object.count;
    for (size_t first = object.first; first < end; first += LANES) {
        Ints near = cone_touches(&cone, primitives, first) & (lanes_count_from(0) < (int)(end - first));
        for (unsigned lanes = lanes_set(near); lanes; lanes &= lanes - 1) {
            size_t part = first + (size_t)__builtin_ctz(lanes);
            open = let_through(open, lanes_keep(live, capsule_cover(primitives, part, rays)) *
                                         opacity_of(&primitives->items[part]));
        }
    }
    return open;
}

Floats KERNEL(primitive_let_through)(const Primitives *primitives, size_t i, const Rays *rays, Ints live,
                                     Floats open)
{
    const Primitive *primitive = &primitives->items[i];
    Rays own = *rays;
    own.limit = lanes_select(live, rays->limit, splat(-1));
    Floats cover = primitive->mesh     ? KERNEL(mesh_cover)(primitive, &own)
                   : primitive->is_box ? box_cover(primitive, &own)
                                       : capsule_cover(primitives, i, &own);
    return let_through(open, lanes_keep(live, cover) * opacity_of(primitive));
}

Floats KERNEL(objects_occluded)(const Primitives *primitives, const Rays *rays)
{
    if (!primitives->count) return splat(0);
    Beam beam = beam_of(envelope_of(rays, 0.5f));
    Floats open = splat(1);
    ObjectWalk walk;
    for (walk_begin(&walk, primitives); walk_next(&walk, primitives, &beam);) {
        open = walk.object.count > 1
                   ? through_parts(primitives, walk.object, rays, walk.touching, open)
                   : KERNEL(primitive_let_through)(primitives, walk.object.first, rays, walk.touching, open);
        if (!lanes_any(open > 0.0f)) break;
        beam.limit = lanes_select(open > 0.0f, beam.limit, splat(-1));
    }
    return 1.0f - open;
}
