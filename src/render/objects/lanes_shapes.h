/* Ray cones against one primitive. */
#pragma once

#include "render/objects/lanes_primitives.h"

/* A cone's diameter, which is never zero. */
LANES_INLINE Floats pixel_at(const Rays *rays, Floats distance)
{
    return rays->width + rays->spread * lanes_positive(distance) + 1e-7f;
}

/* A direction in the world, along the primitive's own axes. */
LANES_INLINE Vectors to_local(const Primitive *primitive, Vectors v)
{
    if (!primitive->turned) return v;
    const Vector *axes = primitive->axes;
    return (Vectors){vectors_dot(v, vectors_splat(axes[0])), vectors_dot(v, vectors_splat(axes[1])),
                     vectors_dot(v, vectors_splat(axes[2]))};
}

LANES_INLINE Vectors to_world(const Primitive *primitive, Vectors v)
{
    if (!primitive->turned) return v;
    const Vector *axes = primitive->axes;
    return vectors_add(
        vectors_add(vectors_scale(vectors_splat(axes[0]), v.x), vectors_scale(vectors_splat(axes[1]), v.y)),
        vectors_scale(vectors_splat(axes[2]), v.z));
}

typedef struct {
    Floats inside;         /* metres by which the ray passes within the outline */
    Floats distance, exit; /* at which it enters and leaves */
    Vectors normal;
    Vectors local; /* the position on it, from -1 to 1 */
} Intersection;

typedef struct {
    Vectors from, line;
    Floats line_square;
    float radius;
} Capsule;

LANES_INLINE Capsule capsule_of(const Primitive *primitive)
{
    Vectors line = vectors_splat(vector_subtract(primitive->to, primitive->from));
    return (Capsule){vectors_splat(primitive->from), line, vectors_dot(line, line) + 1e-9f,
                     (float)primitive->radius};
}

/* Where a ray passes closest to a line between two points. */
typedef struct {
    Floats distance; /* along the ray */
    Vectors miss;    /* from the line to the ray */
    Floats along;    /* the fraction of the line */
} Approach;

/* `start` is the line's, from the ray's origin. */
LANES_INLINE Approach closest_approach(Vectors start, Vectors line, Floats line_square, Vectors direction)
{
    Floats slant = vectors_dot(line, direction), ahead = vectors_dot(start, direction);
    Floats t = lanes_saturate((ahead * slant - vectors_dot(start, line)) / (line_square - slant * slant));
    Floats nearest = ahead + slant * t;
    return (Approach){
        nearest,
        vectors_subtract(vectors_scale(direction, nearest), vectors_add(start, vectors_scale(line, t))), t};
}

/* Intersects the sphere around the point of the capsule's axis that is nearest the ray, which is exact for
 * the outline. False if every lane misses. */
LANES_INLINE bool intersect_capsule(const Capsule *capsule, const Rays *rays, Intersection *intersection)
{
    Approach approach = closest_approach(vectors_subtract(capsule->from, rays->origin), capsule->line,
                                         capsule->line_square, rays->direction);
    Floats nearest = approach.distance;
    Vectors miss = approach.miss;
    float radius = capsule->radius;
    Floats square = vectors_dot(miss, miss);
    if (!lanes_any(square <
                   lanes_square(radius + 1e-6f + rays->width + rays->spread * lanes_positive(nearest))))
        return false;
    Floats entry = lanes_sqrt(lanes_positive(radius * radius - square));
    Vectors normal = vectors_normalize(vectors_subtract(miss, vectors_scale(rays->direction, entry)));
    *intersection =
        (Intersection){radius - lanes_sqrt(square), nearest - entry, nearest + entry, normal, normal};
    return true;
}

/* How far inside the box's outline a ray passes, across its edges along one axis. */
LANES_INLINE Floats inside_edges(Floats origin_a, Floats origin_b, Floats a, Floats b, float half_a,
                                 float half_b)
{
    Floats room = half_a * lanes_abs(b) + half_b * lanes_abs(a) - lanes_abs(origin_a * b - origin_b * a);
    return (room + 1e-7f) / lanes_sqrt(a * a + b * b + 1e-18f);
}

LANES_INLINE Floats enter_slab(Floats origin, Floats direction, Floats half)
{
    return (lanes_select(direction < 0.0f, origin, -origin) - half) /
           lanes_max(lanes_abs(direction), splat(1e-6f));
}

static const float BOX_FLAT_EXTENT = 0.93f; /* of half a side */

/* Only the normals are rounded, near the edges. */
LANES_INLINE Floats rounded_side(Floats coordinate)
{
    return coordinate - lanes_clamp(coordinate, -BOX_FLAT_EXTENT, BOX_FLAT_EXTENT);
}

/* The slab method (Kay and Kajiya, 1986): a ray enters a box where it enters the last of its three slabs. */
LANES_INLINE Intersection intersect_box(const Primitive *primitive, const Rays *rays)
{
    Vectors o = to_local(primitive, vectors_subtract(rays->origin, vectors_splat(primitive->from))),
            d = to_local(primitive, rays->direction);
    float x = (float)primitive->half.x, y = (float)primitive->half.y, z = (float)primitive->half.z;
    Floats inside =
        lanes_min(inside_edges(o.x, o.y, d.x, d.y, x, y),
                  lanes_min(inside_edges(o.y, o.z, d.y, d.z, y, z), inside_edges(o.z, o.x, d.z, d.x, z, x)));
    Floats margin = lanes_positive(-inside) * 1.01f; /* a ray that just misses still shades the edge */
    Floats distance =
        lanes_max(enter_slab(o.x, d.x, margin + x),
                  lanes_max(enter_slab(o.y, d.y, margin + y), enter_slab(o.z, d.z, margin + z)));
    Floats exit = -lanes_max(enter_slab(o.x, -d.x, margin + x),
                             lanes_max(enter_slab(o.y, -d.y, margin + y), enter_slab(o.z, -d.z, margin + z)));
    Vectors local = vectors_add(o, vectors_scale(d, distance));
    local = (Vectors){lanes_clamp(local.x / x, -1, 1), lanes_clamp(local.y / y, -1, 1),
                      lanes_clamp(local.z / z, -1, 1)};
    return (Intersection){
        inside, distance, exit,
        to_world(primitive, vectors_normalize((Vectors){rounded_side(local.x), rounded_side(local.y),
                                                        rounded_side(local.z)})),
        local};
}

/* The premultiplied albedo of a ball's or box's image or finish. Stone also perturbs the normal. */
Rgba KERNEL(finish_albedo)(const Primitive *primitive, Intersection *intersection, Floats pixel);

/* A box whose image has clear parts is that picture, drawn out from its top to its bottom. This gives the
 * premultiplied albedo of the `wanted` lanes, and moves their intersection on to it. */
Rgba KERNEL(cut_out_albedo)(const Primitive *primitive, const Rays *rays, Intersection *intersection,
                            Floats pixel, Ints wanted);

/* What a cone sees of one primitive. */
typedef struct {
    Rgba albedo; /* premultiplied by coverage */
    Vectors normal;
    Floats distance;
    Ints dry; /* inside a hull */
} Fragment;

/* False, with `fragment` unset, if every lane misses. */
bool KERNEL(mesh_fragment)(const Primitive *primitive, const Rays *rays, Fragment *fragment);
/* The fraction of each cone that a mesh covers. */
Floats KERNEL(mesh_cover)(const Primitive *primitive, const Rays *rays);
