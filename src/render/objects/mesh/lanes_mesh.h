/* Thin rays against a mesh, in its own axes and units. */
#pragma once

#include "render/objects/lanes_shapes.h"

typedef struct {
    Vectors origin, direction; /* a unit vector */
    Floats limit;              /* below zero for a lane with no ray */
    /* mesh_blocks takes a box of the tree as solid if it is smaller than this, at the origin and for each
     * unit on. */
    Floats grain, grain_growth;
} MeshRays;

typedef struct {
    Ints found;
    Ints slot; /* 0 where none is found */
    Floats distance;
    Floats second, third; /* the weights of those corners */
} TriangleHits;

/* A bundle is some vectors whose rays run close together, lane by lane. */
enum { NEAREST_BUNDLE = 2, MAX_BUNDLE = 3 };

/* The nearest triangle from either side, or the first slot of those that are as near. */
void KERNEL(mesh_nearest)(const TracedMesh *mesh, const MeshRays rays[NEAREST_BUNDLE],
                          TriangleHits hits[NEAREST_BUNDLE]);
/* Whether there is any. */
Ints KERNEL(mesh_blocks)(const TracedMesh *mesh, const MeshRays *rays);
/* For how many of a bundle there is. */
Ints KERNEL(mesh_count_blocked)(const TracedMesh *mesh, const MeshRays rays[MAX_BUNDLE]);

typedef struct {
    Rgba color;     /* linear and straight; the alpha is the one that cuts out */
    Vectors normal; /* on the ray's side */
    Ints is_given;  /* otherwise the colour is to be multiplied by the body's or prop's */
} MeshSurface;

/* Filtered over a `pixel` of that width. Only the lanes that were found mean anything. */
MeshSurface KERNEL(mesh_surface)(const TracedMesh *mesh, const TriangleHits *hits, const Vectors *direction,
                                 Floats pixel);

/* Two unit vectors across a unit direction. The first is level where it can be. */
typedef struct {
    Vectors across, up;
} CrossSection;

LANES_INLINE CrossSection cross_section_of(Vectors d)
{
    Vectors across = vectors_normalize(vectors_select(
        d.x * d.x + d.y * d.y < 1e-4f, (Vectors){d.z, splat(0), -d.x}, (Vectors){-d.y, d.x, splat(0)}));
    return (CrossSection){across, vectors_cross(d, across)};
}
