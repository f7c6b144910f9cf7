#include "sim/rigid_3d/shape/convex_hull.h"

#include <stdlib.h>

enum { STEPS = 10, DIRECTIONS = 6 * STEPS * STEPS + 2, MAX_FACES = 4 * DIRECTIONS };

static const double THINNEST = 1e-3; /* of the longest side */
static const double COPLANAR = 1e-6; /* likewise; above the rounding of a mesh's floats */

int cube_lattice(int steps, Vector *points)
{
    int count = 0;
    for (int i = 0; i <= steps; i++)
        for (int j = 0; j <= steps; j++)
            for (int k = 0; k <= steps; k += i % steps && j % steps ? steps : 1)
                points[count++] =
                    vector_scale((Vector){2 * i - steps, 2 * j - steps, 2 * k - steps}, 1.0 / steps);
    return count;
}

Vector facets_support(const Facets *facets, Vector direction)
{
    Vector best = {0};
    double farthest = -INFINITY;
    for (const Facet *facet = facets->items; facet < facets->items + facets->count; facet++) {
        Vector along = {vector_dot(facet->a, direction), vector_dot(facet->b, direction),
                        vector_dot(facet->c, direction)};
        if (vector_greatest(along) <= farthest) continue;
        farthest = vector_greatest(along);
        best = along.x == farthest ? facet->a : along.y == farthest ? facet->b : facet->c;
    }
    return best;
}

typedef struct {
    Vector points[DIRECTIONS + 3];
    int faces[MAX_FACES][3], face_count;
} ConvexHull;

static Facet face_of(const ConvexHull *hull, int face)
{
    const int *corners = hull->faces[face];
    return (Facet){hull->points[corners[0]], hull->points[corners[1]], hull->points[corners[2]]};
}

static double height_over(Facet facet, Vector point)
{
    return vector_dot(vector_normalize(facet_normal(&facet)), vector_subtract(point, facet.a));
}

static void face_add(ConvexHull *hull, int a, int b, int c)
{
    if (hull->face_count == MAX_FACES) return;
    int *corners = hull->faces[hull->face_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

/* Each corner is the point farthest from the span of those before it, or a new one if none is far enough. */
static void begin_with_tetrahedron(ConvexHull *hull)
{
    int corners[4] = {0};
    Vector axes[3];
    for (int k = 0; k < 3; k++) {
        Vector best = {0};
        for (int i = 0; i < DIRECTIONS + 3; i++) {
            Vector offset = i < DIRECTIONS ? vector_subtract(hull->points[i], hull->points[0])
                                           : vector_along(i - DIRECTIONS, THINNEST);
            for (int j = 0; j < k; j++)
                offset = vector_add_scaled(offset, axes[j], -vector_dot(offset, axes[j]));
            if (vector_length(offset) <= vector_length(best)) continue;
            best = offset;
            corners[k + 1] = i < DIRECTIONS ? i : DIRECTIONS + k;
        }
        axes[k] = vector_normalize(best);
        /* The origin is the middle of the bounds, so a sheet thickens evenly. */
        hull->points[DIRECTIONS + k] =
            vector_add_scaled(vector_scale(axes[k], vector_dot(hull->points[0], axes[k])), axes[k], THINNEST);
    }
    Facet base = {hull->points[corners[0]], hull->points[corners[1]], hull->points[corners[2]]};
    bool flipped = height_over(base, hull->points[corners[3]]) > 0;
    int a = corners[0], b = corners[1 + flipped], c = corners[2 - flipped], d = corners[3];
    face_add(hull, a, b, c);
    face_add(hull, b, a, d);
    face_add(hull, c, b, d);
    face_add(hull, a, c, d);
}

/* Replaces the faces that see the point with a fan from it to their horizon. */
static void point_add(ConvexHull *hull, int point)
{
    int edges[3 * MAX_FACES][2], count = 0;
    for (int face = hull->face_count - 1; face >= 0; face--) {
        if (height_over(face_of(hull, face), hull->points[point]) <= COPLANAR * COPLANAR) continue;
        hull->face_count--;
        for (int k = 0; k < 3; k++, count++) {
            edges[count][0] = hull->faces[face][k];
            edges[count][1] = hull->faces[face][(k + 1) % 3];
        }
        for (int k = 0; k < 3; k++)
            hull->faces[face][k] = hull->faces[hull->face_count][k];
    }
    for (int i = 0; i < count; i++) {
        bool shared = false;
        for (int j = 0; j < count; j++)
            shared = shared || (edges[j][0] == edges[i][1] && edges[j][1] == edges[i][0]);
        if (!shared) face_add(hull, edges[i][0], edges[i][1], point);
    }
}

static bool is_outside(const ConvexHull *hull, int point)
{
    for (int face = 0; face < hull->face_count; face++)
        if (height_over(face_of(hull, face), hull->points[point]) > COPLANAR) return true;
    return false;
}

Facets facets_convex_hull(const Facets *facets, Vector extents, Arena *arena)
{
    ConvexHull *hull = NEW(ConvexHull);
    cube_lattice(STEPS, hull->points);
    Vector stretch = {1 / extents.x, 1 / extents.y,
                      1 / extents.z}; /* spreads them evenly over a long shape */
    for (int i = 0; i < DIRECTIONS; i++)
        hull->points[i] = facets_support(facets, vector_multiply(hull->points[i], stretch));
    begin_with_tetrahedron(hull);
    for (int i = 0; i < DIRECTIONS; i++)
        if (is_outside(hull, i)) point_add(hull, i);
    int count = hull->face_count;
    Facet *items = ARENA_ARRAY(arena, Facet, count);
    for (int i = 0; i < count; i++)
        items[i] = face_of(hull, i);
    free(hull);
    return facets_create(items, count, arena);
}
