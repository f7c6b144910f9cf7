/* How much of a ray cone the objects cover, for soft shadows. */
#include "render/core/lanes_tile.h"
#include "render/objects/lanes_beam.h"
#include "render/objects/lanes_shapes.h"
#include "render/texture/lanes_image_texture.h"

/* Of a disc of diameter 1, by a half plane whose edge is `inside` past its centre. */
LANES_INLINE Floats disc_cover(Floats inside) { return lanes_smoothstep(-0.5f, 0.5f, inside); }

/* A shape that is narrower than the cone covers only the strip between its two edges, and only as much of
 * that as it is long. */
LANES_INLINE Floats strip_cover(Floats inside, Floats diameter, float width, float length)
{
    Floats per_diameter = 1.0f / diameter;
    return (disc_cover(inside * per_diameter) - disc_cover((inside - width) * per_diameter)) *
           lanes_min(length * per_diameter, splat(1));
}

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
    Floats past = lanes_positive(approach.distance - rays->limit);
    Ints met = (approach.distance > 0.0f) & (past * past <= lanes_positive(inside * (2 * radius - inside))) &
               (inside > -0.5f * diameter);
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
    double longest = max_double(half.x, max_double(half.y, half.z)),
           shortest = min_double(half.x, min_double(half.y, half.z));
    /* The cone's axis is at most half the outline's width inside it. */
    float width = 2 * (float)(half.x + half.y + half.z - longest - shortest);
    Floats cover = strip_cover(lanes_min(hit.inside, splat(width / 2)), diameter, width, 2 * (float)longest);
    if (primitive_is_cut_out(primitive))
        cover *= KERNEL(cut_out_albedo)(primitive, rays, &hit, diameter, met).alpha;
    return lanes_keep(met, cover);
}

LANES_INLINE unsigned union_of(Ints bits)
{
    unsigned all = 0;
    for (int lane = 0; lane < LANES; lane++)
        all |= (unsigned)bits[lane];
    return all;
}

/* A bit for each lane that is set, the first lowest. */
LANES_INLINE unsigned set_lanes(Ints mask) { return union_of(mask & (splat_int(1) << lanes_count_from(0))); }

/* One cone that holds all those of a vector, in every lane. */
typedef struct {
    Vectors origin, direction;
    Floats radius, growth; /* at the origin, and for each metre on */
} Sheaf;

LANES_INLINE Vectors lane_of(Vectors v, int lane) { return vectors_of(v.x[lane], v.y[lane], v.z[lane]); }

LANES_INLINE Floats length_of(Vectors v) { return lanes_sqrt(vectors_dot(v, v)); }

LANES_INLINE Floats greatest(Floats values) { return splat(lanes_interval(values, values).high); }

/* At least one lane is `live`. */
LANES_INLINE Sheaf sheaf_of(const Rays *rays, Ints live)
{
    int lane = LANES / 2;
    while (!live[lane])
        lane = (lane + 1) % LANES;
    Vectors origin = lane_of(rays->origin, lane), direction = lane_of(rays->direction, lane);
    Floats apart = length_of(vectors_subtract(rays->origin, origin));
    Floats growth = length_of(vectors_subtract(rays->direction, direction)) + 0.5f * rays->spread + 1e-5f;
    Floats radius = apart * (1.0f + growth) + 0.5f * rays->width + ENVELOPE_MARGIN;
    return (Sheaf){origin, direction, greatest(lanes_keep(live, radius)), greatest(lanes_keep(live, growth))};
}

LANES_INLINE Vectors load_vectors(float *const *columns, size_t first)
{
    return (Vectors){lanes_load(columns[0] + first), lanes_load(columns[1] + first),
                     lanes_load(columns[2] + first)};
}

/* Lane by lane, whether the sheaf may touch each capsule from `first` on. */
LANES_INLINE Ints sheaf_touches(const Sheaf *sheaf, const Primitives *primitives, size_t first)
{
    Vectors start = vectors_subtract(load_vectors(primitives->capsules + CAPSULE_FROM, first), sheaf->origin);
    Floats length = lanes_load(primitives->capsules[CAPSULE_LENGTH] + first);
    Vectors miss = closest_approach(start, load_vectors(primitives->capsules + CAPSULE_LINE, first),
                                    length * length + 1e-9f, sheaf->direction)
                       .miss;
    Floats reach = lanes_load(primitives->capsules[CAPSULE_RADIUS] + first) + sheaf->radius +
                   sheaf->growth * (length_of(start) + length);
    return vectors_dot(miss, miss) < reach * reach;
}

/* Each primitive lets through its share of the light that the others do. */
LANES_INLINE Floats let_through(Floats open, const Primitive *primitive, Floats cover)
{
    return lanes_snap_tiny(open * (1.0f - cover * (primitive->image ? 1 : primitive->albedo.alpha)), 1e-4f);
}

/* Few of a figure's parts are in the way, so they are first tested many at a time. */
static Floats through_parts(const Primitives *primitives, Object object, const Rays *rays, Ints live,
                            Floats open)
{
    Sheaf sheaf = sheaf_of(rays, live);
    size_t end = object.first + object.count;
    for (size_t first = object.first; first < end; first += LANES) {
        Ints near = sheaf_touches(&sheaf, primitives, first) & (lanes_count_from(0) < (int)(end - first));
        for (unsigned lanes = set_lanes(near); lanes; lanes &= lanes - 1) {
            size_t part = first + (size_t)__builtin_ctz(lanes);
            open = let_through(open, &primitives->items[part],
                               lanes_keep(live, capsule_cover(primitives, part, rays)));
        }
    }
    return open;
}

static Floats through_one(const Primitives *primitives, size_t i, const Rays *rays, Ints live, Floats open)
{
    const Primitive *primitive = &primitives->items[i];
    Rays own = *rays;
    own.limit = lanes_select(live, rays->limit, splat(-1));
    Floats cover = primitive->mesh     ? KERNEL(mesh_cover)(primitive, &own)
                   : primitive->is_box ? box_cover(primitive, &own)
                                       : capsule_cover(primitives, i, &own);
    return let_through(open, primitive, lanes_keep(live, cover));
}

Floats KERNEL(parts_let_through)(const Primitives *primitives, const Rays *rays, Ints first, Ints parts,
                                 Floats open)
{
    while (lanes_any(parts != 0)) {
        int32_t start = first[__builtin_ctz(set_lanes(parts != 0))];
        Ints own = parts & (first == start);
        parts &= ~own;
        for (unsigned bits = union_of(own); bits; bits &= bits - 1) {
            int bit = __builtin_ctz(bits);
            size_t part = (size_t)start + (size_t)bit;
            const Primitive *primitive = &primitives->items[part];
            Floats cover =
                primitive->is_box ? box_cover(primitive, rays) : capsule_cover(primitives, part, rays);
            open = let_through(open, primitive, lanes_keep((own & (int32_t)(1U << bit)) != 0, cover));
        }
    }
    return open;
}

Floats KERNEL(objects_occluded)(const Primitives *primitives, const Rays *rays)
{
    if (!primitives->count) return splat(0);
    Beam beam = beam_of(envelope_of(rays, 0.5f));
    Floats open = splat(1);
    ObjectWalk walk;
    for (walk_begin(&walk, primitives); walk_next(&walk, primitives, &beam);) {
        open = walk.object.count > 1 ? through_parts(primitives, walk.object, rays, walk.touching, open)
                                     : through_one(primitives, walk.object.first, rays, walk.touching, open);
        if (!lanes_any(open > 0.0f)) break;
        beam.limit = lanes_select(open > 0.0f, beam.limit, splat(-1));
    }
    return 1.0f - open;
}
