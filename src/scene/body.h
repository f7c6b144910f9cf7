/* A solid thing that falls and floats, or follows a path. */
#pragma once

#include "scene/mesh.h"
#include "scene/region.h"

typedef enum { SHAPE_BALL, SHAPE_BOX, SHAPE_POLYGON, SHAPE_MESH } Shape;
typedef enum { FINISH_SMOOTH, FINISH_STONE, FINISH_WOOD, FINISH_FLAT, FINISH_GLASS } Finish;

typedef struct {
    const char *name;
    Reference water; /* the only one that it meets */
    Shape shape;
    Vector size; /* a ball has its diameter on every axis, and a mesh the sides of its bounds */
    MeshFile mesh;
    Vector position, velocity;
    double density, mass, start;
    Droplets droplets;
    Color color;
    Finish finish;
    double glow; /* in 3D: its radiance over its colour, as a lamp; 0 if it is none */
    ImageFile image;
    int flipbook[2], frames; /* the columns and rows of `image`, and how many of those cells play */
    double fps;
    bool faces_motion;
    Path path;

    bool rigid, stirs;
    bool steered;       /* its path sets only its x, y and heading */
    Vector angle, spin; /* degrees, and degrees a second, about each axis; the side view has only z */
    Vector center_of_mass_offset; /* in 3D: from its centroid, along its own axes */
    double friction, bounce;
    Polygon points; /* relative to `position` */
    Region region;  /* of a rigid body in the side view: its shape at angle 0, relative to `position` */
} Body;
