/* Finds the hollows of an upright mesh, on a grid of columns over its bounds. */
#pragma once

#include "sim/rigid_3d/shape/shape.h"

enum { COLUMNS_A_SIDE = 64, COLUMN_COUNT = COLUMNS_A_SIDE * COLUMNS_A_SIDE };

static inline Vector column_center(Vector extents, int column)
{
    int i = column % COLUMNS_A_SIDE, j = column / COLUMNS_A_SIDE;
    return (Vector){extents.x * ((i + 0.5) / COLUMNS_A_SIDE - 0.5),
                    extents.y * ((j + 0.5) / COLUMNS_A_SIDE - 0.5), 0};
}

/* For each column, the level to which rain would fill it, or -INFINITY; the caller frees them. `tops` are the
 * mesh's heights at their centres. It sets the shape's rim. */
double *hold_find(RigidShape *shape, const Facets *facets, const double *tops);
