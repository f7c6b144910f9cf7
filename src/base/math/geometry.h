/* Points, directions and rectangles. The side view leaves z at 0. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/math/maths.h"

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    double x, y, width, height;
} Rect;

static inline Vector vector_add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector vector_subtract(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vector vector_scale(Vector a, double k) { return (Vector){a.x * k, a.y * k, a.z * k}; }
static inline Vector vector_add_scaled(Vector a, Vector b, double k)
{
    return vector_add(a, vector_scale(b, k));
}
static inline Vector vector_multiply(Vector a, Vector b) { return (Vector){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vector vector_abs(Vector a) { return (Vector){fabs(a.x), fabs(a.y), fabs(a.z)}; }
static inline double vector_least(Vector a) { return min_double(a.x, min_double(a.y, a.z)); }
static inline double vector_greatest(Vector a) { return max_double(a.x, max_double(a.y, a.z)); }
static inline double vector_dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vector_length(Vector a) { return sqrt(vector_dot(a, a)); }

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Vector vector_mix(Vector a, Vector b, double t)
{
    return vector_add(a, vector_scale(vector_subtract(b, a), t));
}

/* Axis 0 is x, 1 is y and 2 is z. */
static inline double vector_component(Vector a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline Vector vector_along(int axis, double length)
{
    return (Vector){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

/* The zero vector stays zero. */
static inline Vector vector_normalize(Vector a)
{
    double length = vector_length(a);
    return length > 0 ? vector_scale(a, 1 / length) : a;
}

/* Edges count as inside. */
static inline bool rect_contains(Rect rect, double x, double y)
{
    return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

static inline Rect rect_expand(Rect rect, double margin)
{
    return (Rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}
