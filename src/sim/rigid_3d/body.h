/* A rigid body or a prop, in the world's own axes, with z up. Masses are in m³ of water. */
#pragma once

#include "sim/bodies/motion.h"
#include "sim/rigid_3d/shape/shape.h"
#include "sim/rigid_3d/spatial.h"
#include "sim/rigid_3d/water/surface_patch.h"

typedef enum { DRIVE_FREE, DRIVE_STEERED, DRIVE_PATH, DRIVE_FIXED } Drive;

typedef struct {
    const RigidShape *shape;
    double scale;        /* its longest side */
    Vector local_center; /* its centre of mass, in its shape */
    Drive drive;
    BodyMotion *motion; /* NULL for a prop */
    double friction, bounce;

    Vector center; /* of mass */
    Quaternion orientation;
    Spatial velocity;
    double heading, turn_rate; /* along a path: turns, and turns a second */
    Vector low, high;          /* its bounds, as of the last tick's end */

    /* In a substep. */
    Spatial before;             /* its velocity as that began */
    Spatial pushed;             /* a further velocity, which only removes overlap */
    SpatialMatrix inverse_mass; /* the change of velocity for an impulse, with the water that clings to it */

    int basin; /* the water that it is over, or was last; NO_INDEX before any */
    SurfacePatch patch;
    double displaced; /* m³, in the last substep */
    double flooded;   /* the fraction of its hold that water has filled */
    HullPressure pressures[STATION_LIMIT];
} RigidBody;

static inline bool rigid_is_present(const RigidBody *body)
{
    return !body->motion || body->motion->state.present;
}
static inline bool rigid_yields(const RigidBody *body) { return body->drive <= DRIVE_STEERED; }
static inline bool rigid_is_hull_under_way(const RigidBody *body)
{
    return body->drive != DRIVE_FREE && body->shape->kind != SHAPE_BALL;
}
static inline double rigid_thickness(const RigidBody *body)
{
    return body->scale * vector_least(body->shape->extents);
}

/* Of its farthest point from its centre of mass, or more. */
static inline double rigid_reach(const RigidBody *body)
{
    const RigidShape *shape = body->shape;
    return body->scale * ((shape->kind == SHAPE_BALL ? 0.5 : vector_length(shape->extents) / 2) +
                          vector_length(body->local_center));
}

/* At most, of any point of its outline. */
static inline double rigid_top_speed(const RigidBody *body)
{
    double turning = vector_length(body->velocity.angular);
    return vector_length(body->velocity.linear) +
           turning * (rigid_reach(body) - (body->shape->kind == SHAPE_BALL ? body->scale / 2 : 0));
}

/* From its centre of mass to a point of its shape. */
static inline Vector rigid_arm(const RigidBody *body, Vector point)
{
    return quaternion_rotate(body->orientation,
                             vector_scale(vector_subtract(point, body->local_center), body->scale));
}

static inline Vector rigid_to_world(const RigidBody *body, Vector point)
{
    return vector_add(body->center, rigid_arm(body, point));
}

static inline Vector rigid_to_shape(const RigidBody *body, Vector point)
{
    Vector arm =
        quaternion_rotate(quaternion_inverse(body->orientation), vector_subtract(point, body->center));
    return vector_add_scaled(body->local_center, arm, 1 / body->scale);
}

/* The middle of its shape's bounds, which is a ball's centre. */
static inline Vector rigid_position(const RigidBody *body) { return rigid_to_world(body, (Vector){0}); }

/* Puts the middle of its shape's bounds there. */
static inline void rigid_place(RigidBody *body, Vector position)
{
    body->center = vector_subtract(position, rigid_arm(body, (Vector){0}));
}
