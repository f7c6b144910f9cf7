/* Tracing rays against the objects, and lighting what they hit. */
#pragma once

#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"
#include "render/objects/primitives.h"

enum { TILE_VECTORS = TILE_PIXELS / LANES, ROW_VECTORS = TILE_WIDTH / LANES };

/* A bit for each lane that is set, the first lowest. */
LANES_INLINE unsigned lanes_set(Ints mask)
{
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)mask[lane] & 1U << lane;
    return bits;
}

/* Each ray is a cone as wide as its pixel, which gives coverage and a texture's footprint (after
 * Amanatides, "Ray Tracing with Cones", 1984). */
typedef struct {
    Vectors origin, direction; /* a unit vector */
    Floats width, spread;      /* of its pixel, at the origin and for each metre on */
    Floats limit;              /* what lies farther is hidden; below zero, everything is */
} Rays;

LANES_INLINE Vectors ray_at(const Rays *rays, Floats distance)
{
    return vectors_add(rays->origin, vectors_scale(rays->direction, distance));
}

/* The primitives along a ray, nearest over farthest. */
typedef struct {
    Rgba albedo;     /* premultiplied by coverage */
    Vectors normal;  /* of the nearest */
    Floats distance; /* likewise; the ray's limit where there is none */
    Floats specular, unlit;
    Ints index; /* of the nearest primitive */
    Ints dry;   /* inside a hull, where the water does not reach */
} PrimitiveHits;

/* What a vector of rays hits, anywhere in the world. False, with `hits` unset, if all surely miss. */
bool KERNEL(objects_intersect)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits);

/* The fraction of each cone, from 0 to 1, that is covered before its limit. The cone's diameter is `width`
 * plus `spread` for each metre on. A ray that leaves a surface should start `width` clear of it. */
Floats KERNEL(objects_occluded)(const Primitives *primitives, const Rays *rays);

/* The same as objects_intersect for each of a tile's vectors, and faster. */
bool KERNEL(objects_intersect_tile)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits);
/* Nearly the same, and faster again, for rays that leave a surface from a tile's pixels in their order. */
bool KERNEL(objects_intersect_rows)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits);

static const float SUBMERGED_EXTRA_PATH = 0.55f; /* metres */
static const float SUBMERGED_HALF_DEPTH = 0.06f; /* metres at which half of it is added */

/* The path through liquid to use for a submerged primitive. For the look, the first few centimetres count
 * for more, so that one can tell what is under water. */
LANES_INLINE Floats submerged_path(Floats distance)
{
    return distance + SUBMERGED_EXTRA_PATH * distance / (distance + SUBMERGED_HALF_DEPTH);
}

/* A colour premultiplied by the hits' coverage, made straight. */
LANES_INLINE Rgb hits_unpremultiply(const PrimitiveHits *hits, Rgb color)
{
    return rgb_scale(color, 1.0f / (hits->albedo.alpha + 1e-6f));
}

static const float SIDE_AMBIENT = 1.15f; /* times the ambient light, on a vertical face */
/* More on one that faces up, and less on one that faces down. */
static const float UPWARD_AMBIENT = 0.4f;
static const float PRIMITIVE_EXPOSURE = 0.9f; /* of the direct light */
static const float GLOSS_PER_SPECULAR = 6.0f; /* a little specular is enough to reflect the sky fully */
static const float SKY_REFLECTION = 0.45f;    /* scales the Fresnel term */
static const float WIDE_LOBE_GAIN = 0.5f, SHARP_LOBE_GAIN = 6.0f;
/* ((n - m) / (n + m))^2 for a varnish of n = 1.5 in water, over the same in air. */
static const float IMMERSED_SPECULAR = 0.09f;

/* Lambert diffuse under a hemisphere of ambient light, a Fresnel reflection of the horizon, and two
 * Blinn-Phong lobes of the key light, with exponents 64 and 1024. The result is premultiplied. `sunlit`
 * scales the direct light: caustics, or shadow. */
LANES_INLINE Rgb hits_shade(const PrimitiveHits *hits, const Lighting *lighting, Vectors position,
                            Vectors direction, Floats sunlit, Ints immersed)
{
    Rgb light = rgb_scale(rgb_splat(lighting->ambient), SIDE_AMBIENT + UPWARD_AMBIENT * hits->normal.z);
    light = rgb_mix(
        rgb_add_scaled(light, direct_light(lighting, position, hits->normal), sunlit * PRIMITIVE_EXPOSURE),
        rgb_of(1, 1, 1), hits->unlit);
    LightSample key = sample_light(&lighting->key, position);
    Vectors halfway = vectors_normalize(vectors_subtract(key.wi, direction));
    Floats highlight = blinn_phong(lanes_max(vectors_dot(hits->normal, halfway), splat(0.7f)), 6);
    /* What is wet or polished reflects the sky at its rim. */
    Floats gloss = lanes_min(hits->specular * GLOSS_PER_SPECULAR, splat(1)) * hits->albedo.alpha;
    Rgb color =
        rgb_add_scaled(rgb_multiply(hits->albedo.color, light), rgb_splat(lighting->horizon),
                       fresnel_schlick(-vectors_dot(hits->normal, direction)) * gloss * SKY_REFLECTION);
    Floats sharp = blinn_phong(lanes_max(highlight, splat(0.1f)), 4);
    Floats lobes = (highlight * WIDE_LOBE_GAIN + sharp * SHARP_LOBE_GAIN) *
                   lanes_select(immersed, splat(IMMERSED_SPECULAR), splat(1));
    return rgb_add_scaled(color, key.color, lobes * hits->specular * hits->albedo.alpha * sunlit);
}
