/* Rotations in 3D. */
#pragma once

#include "base/math/geometry.h"
#include "base/math/maths.h"

typedef struct {
    double w, x, y, z;
} Quaternion;

#define QUATERNION_IDENTITY ((Quaternion){1, 0, 0, 0})

static inline bool quaternion_is_identity(Quaternion q) { return q.x == 0 && q.y == 0 && q.z == 0; }
static inline Quaternion quaternion_inverse(Quaternion q) { return (Quaternion){q.w, -q.x, -q.y, -q.z}; }

/* The rotation `b`, and then `a`. */
static inline Quaternion quaternion_multiply(Quaternion a, Quaternion b)
{
    return (Quaternion){
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

/* A zeroed quaternion turns nothing. */
static inline Vector quaternion_rotate(Quaternion q, Vector v)
{
    Vector axis = {q.x, q.y, q.z}, twice = vector_scale(vector_cross(axis, v), 2);
    return vector_add(vector_add(v, vector_scale(twice, q.w)), vector_cross(axis, twice));
}

static inline Quaternion quaternion_normalize(Quaternion q)
{
    double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return length > 0 ? (Quaternion){q.w / length, q.x / length, q.y / length, q.z / length}
                      : QUATERNION_IDENTITY;
}

/* About a vector, by its length in turns. About z, a positive turn takes +x toward +y. */
static inline Quaternion quaternion_from_turns(Vector turns)
{
    double half = vector_length(turns) / 2;
    Vector axis = vector_scale(vector_normalize(turns), sin_turns(half));
    return (Quaternion){cos_turns(half), axis.x, axis.y, axis.z};
}

/* About the world's x, then y, then z, as a scene's `angle` is. */
static inline Quaternion quaternion_from_degrees(Vector degrees)
{
    Quaternion x = quaternion_from_turns((Vector){.x = degrees.x / 360}),
               y = quaternion_from_turns((Vector){.y = degrees.y / 360}),
               z = quaternion_from_turns((Vector){.z = degrees.z / 360});
    return quaternion_multiply(z, quaternion_multiply(y, x));
}

/* The shorter way round, by normalised linear interpolation. */
static inline Quaternion quaternion_mix(Quaternion a, Quaternion b, double t)
{
    double sign = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z < 0 ? -1 : 1;
    return quaternion_normalize((Quaternion){mix_double(a.w, sign * b.w, t), mix_double(a.x, sign * b.x, t),
                                             mix_double(a.y, sign * b.y, t), mix_double(a.z, sign * b.z, t)});
}
