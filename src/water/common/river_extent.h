/* Where a river's water is likely to reach, judged from its edges before it runs. Decks and banks go above
 * that. */
#pragma once

#include "scene/water.h"

typedef struct {
    double depth, top; /* the greatest at its edges, and the highest z of its surface there */
    bool along_x;      /* it runs between the left and right edges */
} RiverExtent;

RiverExtent river_extent(const Water *water, double gravity);

/* (q² / g)^⅓: the depth at which a discharge of q for each metre of width has a Froude number of 1. */
double critical_depth(double q, double gravity);
