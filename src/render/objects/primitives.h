/* The shapes that a ray can hit, of which bodies and swimmers are made. */
#pragma once

#include "render/core/bins.h"
#include "render/core/color.h"
#include "render/objects/bvh.h"
#include "render/texture/image_texture.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

/* A box, or a capsule: all within `radius` of a line. A ball is a capsule whose ends meet. */
typedef struct {
    bool is_box;
    Vector from, to; /* both a box's centre */
    double radius;   /* 0 for a box */
    Vector half;     /* half a box's size; zero for a capsule */

    LinearColor albedo;
    float specular;
    Finish finish;
    const ImageTexture *image; /* or NULL */
    bool is_sprite;            /* its image lies flat, as seen from above, and shapes its shadow */
    bool unfiltered;
    bool joined; /* a part of the same object as the one before it */
    bool turned; /* about z, by the angle of these two: */
    float cosine, sine;
} Primitive;

/* A body, a prop or a swimmer: a run of primitives. */
typedef struct {
    size_t first, count;
} Object;

/* All that a frame's rays can hit, besides the ground and the water. */
typedef struct {
    Primitive *items;
    size_t count, capacity;
    /* From primitives_index: */
    const Aabb *boxes; /* of each primitive */
    const Object *objects;
    Bvh bvh; /* over the objects, one a leaf */
} Primitives;

void primitives_add(Primitives *primitives, Primitive primitive);
/* Builds the tree once all are added, and hands them to `arena`. */
void primitives_index(Primitives *primitives, Arena *arena);

static inline Vector primitive_center(const Primitive *primitive)
{
    return vector_mix(primitive->from, primitive->to, 0.5);
}

/* `half`, along the world's axes. */
static inline Vector primitive_half_extents(const Primitive *primitive)
{
    Vector half = primitive->half;
    if (!primitive->turned) return half;
    double cosine = fabsf(primitive->cosine), sine = fabsf(primitive->sine);
    return (Vector){cosine * half.x + sine * half.y, sine * half.x + cosine * half.y, half.z};
}

/* Of a ball around its centre that holds it. */
static inline double primitive_reach(const Primitive *primitive)
{
    return vector_length(vector_subtract(primitive->to, primitive->from)) / 2 + primitive->radius +
           vector_length(primitive->half);
}

/* Where in a picture one kind of ray may hit each primitive. */
typedef struct {
    const Primitives *primitives;
    Bounds *bounds;
    Bins bins;
} PrimitiveIndex;
