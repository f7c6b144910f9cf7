/* Moves a particle along a straight path, sliding where it meets a solid, so that it crosses no thin wall. */
#pragma once

#include "water/liquid/state.h"

/* The signed distance in cells, and the unit vector along which it grows. */
typedef double (*DistanceFunction)(const void *context, Vector point, Vector *normal);

/* Each stride ends at most this deep in a solid, and so short of the middle of a wall one cell thick. */
#define SWEEP_DEPTH 0.25
enum { MAX_STRIDES = 24 };

/* Pushes the point out to the margin, and sets `struck` to the normal if that moves it. Returns a lower bound
 * on its distance, which is negative if it is wedged in a solid. */
static inline double sweep_push_out(DistanceFunction measure, const void *context, Vector *point,
                                    Vector *struck)
{
    Vector normal;
    double distance = measure(context, *point, &normal);
    for (int push = 0; push < 3 && distance < (push ? 0.5 : 1) * SOLID_MARGIN; push++) {
        *point = vector_add_scaled(*point, normal, SOLID_MARGIN - distance);
        *struck = normal;
        if (distance > 0.5 * SOLID_MARGIN) break;
        distance = measure(context, *point, &normal);
    }
    return distance;
}

/* Returns where it ends. `clearance` is a lower bound on the distance at `from`. `struck` gets the normal of
 * what it last met, or stays as it is. */
static inline Vector sweep(DistanceFunction measure, const void *context, Vector from, Vector to,
                           double clearance, Vector *struck)
{
    Vector left = vector_subtract(to, from);
    double length = vector_length(left);
    for (int stride = 0; stride < MAX_STRIDES; stride++) {
        double reach = max_double(clearance, 0) + SWEEP_DEPTH, share = length > reach ? reach / length : 1;
        Vector point = vector_add_scaled(from, left, share), ignored;
        clearance = sweep_push_out(measure, context, &point, struck);
        if (clearance < 0 && measure(context, from, &ignored) > clearance) break;
        from = point;
        if (share == 1) break;
        left = vector_scale(left, 1 - share);
        length *= 1 - share;
    }
    return from;
}

/* Takes from a particle its speed into a solid that moves at `solid`, and with it some of its sliding. */
static inline void sweep_stop(const ParticleArrays *particles, int index, Vector normal, Vector solid)
{
    Vector relative =
        vector_subtract((Vector){particles->velocity[0][index], particles->velocity[1][index], 0}, solid);
    double into = -vector_dot(relative, normal);
    if (into <= 0) return;
    Vector sliding = vector_add_scaled(relative, normal, into);
    double speed = vector_length(sliding), lost = STRAY_FRICTION * into;
    Vector velocity = vector_add_scaled(solid, sliding, speed > lost ? 1 - lost / speed : 0);
    particles->velocity[0][index] = (float)velocity.x;
    particles->velocity[1][index] = (float)velocity.y;
}
