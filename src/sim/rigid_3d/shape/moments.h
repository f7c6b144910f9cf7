/* The moments of a volume about a point, from which its centroid and inertia follow. */
#pragma once

#include "base/math/quaternion.h"

typedef struct {
    double volume;
    Vector first;    /* ∫ r dV */
    Vector squares;  /* ∫ (x², y², z²) dV */
    Vector products; /* ∫ (yz, zx, xy) dV */
} Moments;

static inline void moments_add_point(Moments *moments, Vector r, double volume)
{
    Vector weighted = vector_scale(r, volume);
    moments->volume += volume;
    moments->first = vector_add(moments->first, weighted);
    moments->squares = vector_add(moments->squares, vector_multiply(weighted, r));
    moments->products =
        vector_add(moments->products, (Vector){weighted.y * r.z, weighted.z * r.x, weighted.x * r.y});
}

static inline void moments_add_box(Moments *moments, Vector center, Vector sides, double volume)
{
    moments_add_point(moments, center, volume);
    moments->squares = vector_add_scaled(moments->squares, vector_multiply(sides, sides), volume / 12);
}

static inline Vector moments_centroid(const Moments *moments)
{
    return vector_scale(moments->first, 1 / moments->volume);
}

static inline Moments moments_about_centroid(Moments moments)
{
    double volume = moments.volume;
    moments_add_point(&moments, moments_centroid(&moments), -volume);
    return (Moments){volume, {0, 0, 0}, moments.squares, moments.products};
}

/* Of the upright box that is spread as widely along each axis. */
static inline Vector moments_box_sides(const Moments *moments)
{
    Vector squares = vector_scale(moments_about_centroid(*moments).squares, 12 / moments->volume);
    return (Vector){sqrt(max_double(squares.x, 0)), sqrt(max_double(squares.y, 0)),
                    sqrt(max_double(squares.z, 0))};
}

/* The inertia tensor at unit density, times `spin`. */
static inline Vector moments_angular_momentum(const Moments *moments, Vector spin)
{
    Vector s = moments->squares, p = moments->products;
    return (Vector){(s.y + s.z) * spin.x - p.z * spin.y - p.y * spin.z,
                    (s.z + s.x) * spin.y - p.x * spin.z - p.z * spin.x,
                    (s.x + s.y) * spin.z - p.y * spin.x - p.x * spin.y};
}
