/* Joining Bounds. */
#pragma once

#include "render/tile.h"

/* Touches nothing, and adds nothing to a union. */
#define NOWHERE ((Bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){min_float(a.left, b.left), min_float(a.top, b.top), max_float(a.right, b.right),
                    max_float(a.bottom, b.bottom)};
}
