/* A ball, box or mesh, reduced once to what floating and colliding need. It has its own axes, a longest side
 * of 1, and the middle of its bounds at the origin. */
#pragma once

#include "scene/body.h"
#include "sim/rigid_3d/shape/facets.h"

enum { PARCELS_A_SIDE = 8, STATION_LIMIT = 4, RIM_POINT_LIMIT = 32 };

/* A piece of the volume, which stands in the water as a small box would. */
typedef struct {
    Vector center, sides;
    double volume;
    int station;  /* the part of the hull whose wake it counts toward */
    bool in_hold; /* it is air, and displaces water only until the hold floods */
    /* A block of parcels stands for them all while the surface misses it. They follow it in the list. */
    int parts;
    Vector reach; /* of those, from its centre along each axis */
} Parcel;

/* A point of the surface that may touch things. */
typedef struct {
    Vector position, normal;
} SurfacePoint;

typedef struct {
    Shape kind;
    const Mesh *mesh;
    Vector extents;
    Facets facets; /* of a mesh */
    LIST_OF(SurfacePoint) points;

    /* A prop has none of the rest. */
    Vector centroid;
    Moments moments; /* about that */
    LIST_OF(Parcel) parcels;
    /* The hold is the hollow that would keep rain while it is upright, as a boat's does. */
    double hold_volume, rim_length;
    double floodable; /* the fraction of it that is not wall */
    Vector rim[RIM_POINT_LIMIT];
    int rim_count;
} RigidShape;

/* `mesh` is NULL unless it is one. */
RigidShape rigid_shape_create(Shape kind, const Mesh *mesh, Vector extents, bool is_prop, Arena *arena);
