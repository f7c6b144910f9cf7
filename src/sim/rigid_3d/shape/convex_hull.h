/* The outermost points of a mesh, and their convex hull. */
#pragma once

#include "sim/rigid_3d/shape/facets.h"

/* The points of a lattice that lie on the faces of a cube from -1 to 1, with `steps` along each edge. There
 * are 6·steps² + 2. */
int cube_lattice(int steps, Vector *points);
/* The corner that lies farthest that way. */
Vector facets_support(const Facets *facets, Vector direction);
/* A flat mesh gets a little thickness. */
Facets facets_convex_hull(const Facets *facets, Vector extents, Arena *arena);
