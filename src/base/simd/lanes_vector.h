/* Three-dimensional vectors on lanes. */
#pragma once

#include "base/math/geometry.h"
#include "base/simd/lanes_maths.h"

typedef struct {
    Floats x, y, z;
} Vectors;

LANES_INLINE Vectors vectors_of(float x, float y, float z) { return (Vectors){splat(x), splat(y), splat(z)}; }
LANES_INLINE Vectors vectors_splat(Vector a) { return vectors_of((float)a.x, (float)a.y, (float)a.z); }
LANES_INLINE Vectors vectors_add(Vectors a, Vectors b) { return (Vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }
LANES_INLINE Vectors vectors_subtract(Vectors a, Vectors b)
{
    return (Vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}
LANES_INLINE Vectors vectors_scale(Vectors a, Floats k) { return (Vectors){a.x * k, a.y * k, a.z * k}; }
LANES_INLINE Floats vectors_dot(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
LANES_INLINE Floats vectors_length(Vectors a) { return lanes_sqrt(vectors_dot(a, a)); }

LANES_INLINE Vectors vectors_cross(Vectors a, Vectors b)
{
    return (Vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANES_INLINE Vectors vectors_min(Vectors a, Vectors b)
{
    return (Vectors){lanes_min(a.x, b.x), lanes_min(a.y, b.y), lanes_min(a.z, b.z)};
}

LANES_INLINE Vectors vectors_max(Vectors a, Vectors b)
{
    return (Vectors){lanes_max(a.x, b.x), lanes_max(a.y, b.y), lanes_max(a.z, b.z)};
}

/* The zero vector stays zero. */
LANES_INLINE Vectors vectors_normalize(Vectors a)
{
    return vectors_scale(a, 1.0f / lanes_sqrt(vectors_dot(a, a) + 1e-20f));
}

/* The specular lobe (n·h)^(2^squarings). Keep `cosine` well above 0, or the result is subnormal and slow. */
LANES_INLINE Floats blinn_phong(Floats cosine, int squarings)
{
    for (int i = 0; i < squarings; i++)
        cosine *= cosine;
    return cosine;
}

LANES_INLINE Vectors vectors_select(Ints mask, Vectors yes, Vectors no)
{
    return (Vectors){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                     lanes_select(mask, yes.z, no.z)};
}
