/* Six numbers about a centre of mass, in the world's axes: a velocity and a spin, or an impulse and its
 * moment. */
#pragma once

#include "sim/rigid_3d/shape/moments.h"

enum { DOF_COUNT = 6 }; /* degrees of freedom */

typedef union {
    struct {
        Vector linear, angular;
    };
    double at[DOF_COUNT];
} Spatial;

/* Symmetric. */
typedef struct {
    Spatial rows[DOF_COUNT];
} SpatialMatrix;

/* A unit impulse along `direction`, at the end of `arm`. */
static inline Spatial spatial_at(Vector arm, Vector direction)
{
    return (Spatial){{direction, vector_cross(arm, direction)}};
}

static inline Vector spatial_point_velocity(const Spatial *velocity, Vector arm)
{
    return vector_add(velocity->linear, vector_cross(velocity->angular, arm));
}

static inline double spatial_dot(const Spatial *a, const Spatial *b)
{
    return vector_dot(a->linear, b->linear) + vector_dot(a->angular, b->angular);
}

static inline void spatial_add(Spatial *sum, const Spatial *term, double times)
{
    for (int i = 0; i < DOF_COUNT; i++)
        sum->at[i] += term->at[i] * times;
}

static inline Spatial spatial_multiply(const SpatialMatrix *matrix, const Spatial *vector)
{
    Spatial product;
    for (int i = 0; i < DOF_COUNT; i++)
        product.at[i] = spatial_dot(&matrix->rows[i], vector);
    return product;
}

/* The momentum of a volume of unit density that moves as one. */
static inline Spatial spatial_momentum(const Moments *moments, const Spatial *velocity)
{
    return (Spatial){{vector_add_scaled(vector_cross(velocity->angular, moments->first), velocity->linear,
                                        moments->volume),
                      vector_add(moments_angular_momentum(moments, velocity->angular),
                                 vector_cross(moments->first, velocity->linear))}};
}

/* Adds the inertia of a volume. */
void spatial_add_inertia(SpatialMatrix *matrix, const Moments *moments, double density);
/* Of a positive definite matrix. Each degree of freedom whose bit is set in `held` answers to no impulse. */
SpatialMatrix spatial_inverse(SpatialMatrix matrix, unsigned held);
