/* How much of a ray cone the objects cover, for soft shadows. */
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

static Floats capsule_cover(const Primitive *primitive, const Rays *rays)
{
    Capsule capsule = capsule_of(primitive);
    Intersection hit;
    if (!intersect_capsule(&capsule, rays, &hit)) return splat(0);
    Floats nearest = 0.5f * (hit.distance + hit.exit), diameter = pixel_at(rays, nearest);
    float width = 2 * capsule.radius;
    Ints met = (nearest > 0.0f) & (hit.distance < rays->limit) & (hit.inside > -0.5f * diameter);
    Floats cover = strip_cover(hit.inside, diameter, width, width + sqrtf(capsule.line_square[0]));
    if (primitive->image && !primitive->image->opaque) {
        Vectors at = to_local(primitive, hit.local);
        cover *= image_texture_sample(primitive->image, 0.5f + 0.5f * at.x, 0.5f + 0.5f * at.y,
                                      diameter * ((float)primitive->image->levels->shape.width / width),
                                      false, met)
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

/* Each primitive lets through its share of the light that the others do. */
Floats KERNEL(objects_occluded)(const Primitives *primitives, const Rays *rays)
{
    if (!primitives->count) return splat(0);
    Beam beam = beam_of(envelope_of(rays, 0.5f));
    Floats open = splat(1);
    PartWalk walk;
    for (walk_begin(&walk, primitives); walk_next(&walk, primitives, &beam);) {
        const Primitive *primitive = &primitives->items[walk.part];
        Rays own = *rays;
        own.limit = lanes_select(walk.touching, rays->limit, splat(-1));
        Floats cover = primitive->mesh     ? KERNEL(mesh_cover)(primitive, &own)
                       : primitive->is_box ? box_cover(primitive, &own)
                                           : capsule_cover(primitive, &own);
        open = lanes_snap_tiny(open * (1.0f - lanes_keep(walk.touching, cover) *
                                                  (primitive->image ? 1 : primitive->albedo.alpha)),
                               1e-4f);
        beam.limit = lanes_select(open > 0.0f, beam.limit, splat(-1));
    }
    return 1.0f - open;
}
