/* A triangle mesh from a file, and the props that are made of one. */
#pragma once

#include "scene/values.h"

enum { MESH_TRIANGLE_LIMIT = 5000000 }; /* of one mesh */

typedef enum { ALPHA_OPAQUE, ALPHA_CUT_OUT } AlphaMode;

/* The base colour is the product of these two and the vertex colour. */
typedef struct {
    float color[4]; /* linear red, green and blue, and alpha */
    Image image;    /* 8-bit sRGB with alpha, which repeats; no samples if it has none */
    AlphaMode alpha_mode;
    bool is_given; /* false: the file has no colours for it, so it takes its body's or prop's */
} MeshMaterial;

/* In the world's axes, with the centre of its bounds at the origin, and a longest side of 1. */
typedef struct {
    size_t vertex_count, triangle_count;
    float (*positions)[3];
    float (*normals)[3]; /* unit vectors, the file's or smoothed; NULL or zero: take the triangle's own */
    float (*uvs)[2];     /* fractions of the image from its top left; may be NULL */
    float (*colors)[4];  /* linear; may be NULL */
    /* Seen from outside a closed mesh, (b - a) × (c - a) points at the viewer. */
    uint32_t (*triangles)[3];
    uint32_t *triangle_materials;
    LIST_OF(MeshMaterial) materials; /* at least one */

    Vector extents; /* the sides of its bounds */
    bool closed;    /* it has an inside: as many triangles run along each edge one way as the other */
    double volume;  /* of that inside; 0 if it is open */

    /* As it stands in the file, in the world's axes. */
    Vector file_center;
    double file_size;
} Mesh;

typedef struct {
    const char *path; /* as written; NULL when the scene gives none */
    const Mesh *mesh; /* shared by all that name the file. NULL in a scene that was read without its files */
} MeshFile;

/* A mesh that never moves. */
typedef struct {
    const char *name;
    MeshFile mesh;
    Vector position; /* of the centre of its bounds */
    double size;     /* its longest side */
    Vector angle;    /* degrees about the world's x, then y, then z */
    Color color;
    bool solid; /* rigid bodies and the flow meet it */
} Prop;
