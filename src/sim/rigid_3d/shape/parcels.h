/* Cuts a shape's volume into parcels, on a grid over its bounds. */
#pragma once

#include "sim/rigid_3d/shape/shape.h"

/* They fill its bounds, and share `volume`. */
void parcels_of_box(RigidShape *shape, double volume, Arena *arena);
/* Of a closed surface and its hold. Where parts of it overlap, `moments` loses what it counted twice. */
void parcels_of_facets(RigidShape *shape, const Facets *facets, Moments *moments, Arena *arena);
