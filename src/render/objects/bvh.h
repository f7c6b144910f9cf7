/* A bounding volume hierarchy over boxes in space. It is the same tree at any number of threads. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/math/maths.h"
#include "base/memory.h"
#include "base/os/thread_pool.h"

enum { BVH_MAX_DEPTH = 64 };

/* Along the axes. */
typedef struct {
    float low[3], high[3];
} Aabb;

/* Holds nothing, and adds nothing to a union. */
#define EMPTY_AABB ((Aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void aabb_include(Aabb *box, const float low[3], const float high[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = min_float(box->low[axis], low[axis]);
        box->high[axis] = max_float(box->high[axis], high[axis]);
    }
}

/* In depth-first order: a branch is followed by its first child, which is the lower along `axis`. */
typedef struct {
    Aabb box;
    uint32_t index; /* a branch's second child, or where a leaf's items start in `order` */
    uint16_t count; /* of a leaf's items; 0 in a branch */
    uint16_t axis;
} BvhNode;

typedef struct {
    const BvhNode *nodes;  /* NULL if there are no items */
    const uint32_t *order; /* the items' indices, leaf by leaf */
} Bvh;

/* An item is an index into `boxes`, which need not outlive the call. */
Bvh bvh_create(const Aabb *boxes, size_t count, size_t leaf_size, ThreadPool *pool, Arena *arena);
/* Whether `box` overlaps any leaf. */
bool bvh_touches(const Bvh *bvh, const Aabb *box);
