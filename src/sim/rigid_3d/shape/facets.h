/* A mesh's triangles, few enough to search in every tick. */
#pragma once

#include "base/math/box_tree.h"
#include "scene/mesh.h"
#include "sim/rigid_3d/shape/moments.h"

typedef struct {
    Vector a, b, c;
} Facet;

typedef struct {
    const Facet *items;
    int count;
    BoxTree tree; /* of their bounds in x and y */
} Facets;

static inline Vector mesh_point(const Mesh *mesh, size_t vertex)
{
    return (Vector){mesh->positions[vertex][0], mesh->positions[vertex][1], mesh->positions[vertex][2]};
}

static inline Facet mesh_facet(const Mesh *mesh, size_t triangle)
{
    const uint32_t *corners = mesh->triangles[triangle];
    return (Facet){mesh_point(mesh, corners[0]), mesh_point(mesh, corners[1]), mesh_point(mesh, corners[2])};
}

/* Outward, and twice its area long. */
static inline Vector facet_normal(const Facet *facet)
{
    return vector_cross(vector_subtract(facet->b, facet->a), vector_subtract(facet->c, facet->a));
}

/* Adds the signed tetrahedron between it and the origin. Over a closed surface these sum to its inside. */
void facet_add_moments(const Facet *facet, Moments *moments);

/* `items` must last as long as the arena. */
Facets facets_create(const Facet *items, int count, Arena *arena);
/* A large mesh has its vertices merged on a grid with `cells` along each side of its bounds. */
Facets facets_of_mesh(const Mesh *mesh, int cells, Arena *arena);

/* The nearest facet within `reach`, or NULL. `nearest` gets the point on it. */
const Facet *facets_nearest(const Facets *facets, Vector point, double reach, Vector *nearest);

typedef struct {
    double distance;
    int winding; /* 1 going in, and -1 coming out */
    const Facet *facet;
} FacetCrossing;

enum { FACET_CROSSING_LIMIT = 128 };

/* Where the line passes through them within `reach` of `point`, in order along the unit `direction`. */
int facets_cross(const Facets *facets, Vector point, Vector direction, double reach,
                 FacetCrossing crossings[FACET_CROSSING_LIMIT]);
