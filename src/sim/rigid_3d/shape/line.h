/* Where a straight line passes through a shape, in its own axes and units. */
#pragma once

#include "sim/rigid_3d/shape/shape.h"

/* Distances along the line. Where it misses, `low` > `high`. */
typedef struct {
    double low, high;
    Vector normal; /* outward, where it goes into a box or a mesh */
} LineSpan;

/* `point` is the line's nearest to the origin, and `way` a unit vector. */
LineSpan shape_span(const RigidShape *shape, Vector point, Vector way);
