#include "sim/rigid_3d/shape/shape.h"

#include "sim/rigid_3d/shape/convex_hull.h"
#include "sim/rigid_3d/shape/parcels.h"

enum { BODY_CELLS = 48, PROP_CELLS = 192 }; /* along each side, on which a large mesh is clustered */
enum { LATTICE_STEPS = 4, LATTICE_POINTS = 6 * LATTICE_STEPS * LATTICE_STEPS + 2, MAX_EDGE_STEPS = 16 };
enum { SURFACE_POINT_LIMIT = 8 + 12 * MAX_EDGE_STEPS + 6 * 5 };
_Static_assert(SURFACE_POINT_LIMIT >= 2 * LATTICE_POINTS, "a mesh's points fit");

static const double THINNEST = 1e-3;
static const double FACE_INSET = 0.9;  /* so that equal boxes stack, though no corner is inside a face */
static const double MIN_VOLUME = 1e-9; /* a closed mesh with less is a sheet, or is inside out */

static void point_add(RigidShape *shape, Vector position, Vector outward)
{
    for (int i = 0; i < shape->points.count; i++) {
        SurfacePoint *old = &shape->points.items[i];
        if (vector_length(vector_subtract(old->position, position)) > 0) continue;
        old->normal = vector_add(old->normal, vector_normalize(outward));
        return;
    }
    shape->points.items[shape->points.count++] = (SurfacePoint){position, vector_normalize(outward)};
}

static void box_add_points(RigidShape *shape)
{
    Vector half = vector_scale(shape->extents, 0.5);
    for (int axis = 0; axis < 3; axis++) {
        int steps =
            floor_within(2 * vector_component(half, axis) / vector_least(half) + 1, 2, MAX_EDGE_STEPS);
        for (int corner = 0; corner < 4; corner++) {
            Vector edge = vector_add(vector_along((axis + 1) % 3, corner & 1 ? 1 : -1),
                                     vector_along((axis + 2) % 3, corner & 2 ? 1 : -1));
            for (int i = axis > 0; i <= steps - (axis > 0); i++) {
                Vector along = vector_add(edge, vector_along(axis, 2.0 * i / steps - 1));
                point_add(shape, vector_multiply(along, half), i % steps ? edge : along);
            }
            for (int side = -1; side <= 1; side += 2) {
                Vector face = vector_along(axis, side);
                point_add(shape, vector_multiply(vector_add_scaled(face, edge, FACE_INSET), half), face);
                if (corner == 0) point_add(shape, vector_multiply(face, half), face);
            }
        }
    }
}

/* Its outermost corners, and the points nearest to a lattice round it, which fill in long edges and faces. */
static void mesh_add_points(RigidShape *shape)
{
    Vector lattice[LATTICE_POINTS], extents = shape->extents;
    cube_lattice(LATTICE_STEPS, lattice);
    for (int i = 0; i < LATTICE_POINTS; i++) {
        Vector direction = vector_multiply(lattice[i], (Vector){1 / extents.x, 1 / extents.y, 1 / extents.z});
        point_add(shape, facets_support(&shape->facets, direction), lattice[i]);
        Vector outside = vector_multiply(lattice[i], vector_scale(extents, 0.6)), nearest;
        if (facets_nearest(&shape->facets, outside, INFINITY, &nearest))
            point_add(shape, nearest, vector_subtract(outside, nearest));
    }
}

/* Its moments are exact, from all of its triangles. */
static Moments mesh_fill(RigidShape *shape, Arena *arena)
{
    const Mesh *mesh = shape->mesh;
    Moments moments = {0};
    for (size_t i = 0; mesh->closed && i < mesh->triangle_count; i++) {
        Facet facet = mesh_facet(mesh, i);
        facet_add_moments(&facet, &moments);
    }
    Facets solid = shape->facets;
    if (moments.volume < MIN_VOLUME) {
        solid = facets_convex_hull(&shape->facets, shape->extents, arena);
        moments = (Moments){0};
        for (int i = 0; i < solid.count; i++)
            facet_add_moments(&solid.items[i], &moments);
    }
    parcels_of_facets(shape, &solid, &moments, arena);
    return moments;
}

static Moments shape_fill(RigidShape *shape, Arena *arena)
{
    if (shape->kind == SHAPE_MESH) return mesh_fill(shape, arena);
    Moments moments = {0};
    if (shape->kind == SHAPE_BALL) {
        double side = sqrt(0.6); /* of the cube with a ball's inertia */
        moments_add_box(&moments, (Vector){0}, (Vector){side, side, side}, PI / 6);
        shape->parcels.items = ARENA_ARRAY(arena, Parcel, 1);
        shape->parcels.items[shape->parcels.count++] =
            (Parcel){.sides = {side, side, side}, .volume = PI / 6};
        return moments;
    }
    moments_add_box(&moments, (Vector){0}, shape->extents,
                    shape->extents.x * shape->extents.y * shape->extents.z);
    parcels_of_box(shape, moments.volume, arena);
    return moments;
}

RigidShape rigid_shape_create(Shape kind, const Mesh *mesh, Vector extents, bool is_prop, Arena *arena)
{
    RigidShape shape = {.kind = kind, .mesh = mesh, .extents = extents};
    if (kind != SHAPE_BALL) shape.points.items = ARENA_ARRAY(arena, SurfacePoint, SURFACE_POINT_LIMIT);
    if (kind == SHAPE_BOX) box_add_points(&shape);
    if (kind == SHAPE_MESH) {
        shape.extents = (Vector){max_double(extents.x, THINNEST), max_double(extents.y, THINNEST),
                                 max_double(extents.z, THINNEST)};
        shape.facets = facets_of_mesh(mesh, is_prop ? PROP_CELLS : BODY_CELLS, arena);
        mesh_add_points(&shape);
    }
    for (int i = 0; i < shape.points.count; i++)
        shape.points.items[i].normal = vector_normalize(shape.points.items[i].normal);
    if (is_prop) return shape;
    Moments moments = shape_fill(&shape, arena);
    shape.centroid = moments_centroid(&moments);
    shape.moments = moments_about_centroid(moments);
    return shape;
}
