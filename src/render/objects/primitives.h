/* The shapes that a ray can hit, of which bodies, props and swimmers are made. */
#pragma once

#include "base/math/quaternion.h"
#include "render/core/color.h"
#include "render/core/tile.h"
#include "render/objects/mesh/traced_mesh.h"
#include "render/texture/image_texture.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

/* A box, a mesh, or a capsule: all within `radius` of a line. A ball is a capsule whose ends meet. */
typedef struct {
    bool is_box;
    Vector from, to;        /* both the centre of a box or mesh */
    double radius;          /* 0 but for a capsule */
    Vector half;            /* half the size of a box or of a mesh's bounds; zero for a capsule */
    const TracedMesh *mesh; /* or NULL */
    double mesh_size;       /* its longest side */
    bool is_hull;           /* a mesh that keeps water out of its hollows */

    LinearColor albedo;
    float specular, glow;
    Finish finish;
    const ImageTexture *image; /* or NULL */
    bool is_sprite;            /* its image lies flat, as seen from above, and shapes its shadow */
    bool unfiltered;
    bool joined;   /* a part of the same object as the one before it */
    int32_t index; /* among the frame's */
    bool turned;
    Vector axes[3]; /* its own, in the world, if it is turned */
} Primitive;

Primitive primitive_turned(Primitive primitive, Quaternion orientation);

/* A body, a prop or a swimmer: one primitive, or a run of capsules. */
typedef struct {
    size_t first, count;
} Object;

enum { CAPSULE_FROM, CAPSULE_LINE = 3, CAPSULE_LENGTH = 6, CAPSULE_RADIUS, CAPSULE_FIELDS };

/* All that a frame's rays can hit, besides the ground and the water. */
typedef struct {
    Primitive *items;
    size_t count, capacity;
    /* From primitives_index: */
    const Aabb *boxes;               /* of each primitive */
    float *capsules[CAPSULE_FIELDS]; /* likewise, an array a field, so that a vector holds several */
    const Object *objects;
    Bvh bvh; /* over the objects, one a leaf */
} Primitives;

void primitives_add(Primitives *primitives, Primitive primitive);
/* Builds the tree once all are added, and hands them to `arena`. */
void primitives_index(Primitives *primitives, Arena *arena);

/* `half`, along the world's axes. */
static inline Vector primitive_half_extents(const Primitive *primitive)
{
    Vector half = primitive->half;
    if (!primitive->turned) return half;
    Vector x = vector_scale(primitive->axes[0], half.x), y = vector_scale(primitive->axes[1], half.y),
           z = vector_scale(primitive->axes[2], half.z);
    return (Vector){fabs(x.x) + fabs(y.x) + fabs(z.x), fabs(x.y) + fabs(y.y) + fabs(z.y),
                    fabs(x.z) + fabs(y.z) + fabs(z.z)};
}

/* Of a ball around its centre that holds it. */
static inline double primitive_reach(const Primitive *primitive)
{
    return vector_length(vector_subtract(primitive->to, primitive->from)) / 2 + primitive->radius +
           vector_length(primitive->half);
}

static inline bool primitive_is_cut_out(const Primitive *primitive)
{
    return primitive->is_box && primitive->image && !primitive->image->opaque;
}
