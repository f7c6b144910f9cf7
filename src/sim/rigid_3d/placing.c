#include "sim/rigid_3d/placing.h"

#include "sim/bodies/bodies.h"
#include "sim/bodies/heading.h"
#include "sim/rigid_3d/course.h"
#include "sim/rigid_3d/shape/convex_hull.h"

static const double STILL_SPEED = 1e-6; /* m/s */
static const double MIN_MARGIN = 1e-4;  /* of its length; a sheet's bounds must have some width */

/* How far it reaches that way from its centre of mass. A prop, which is asked once, is measured exactly. */
static double reach_along(const RigidBody *body, Vector way)
{
    const RigidShape *shape = body->shape;
    if (shape->kind == SHAPE_BALL) return body->scale / 2 + vector_dot(rigid_arm(body, (Vector){0}), way);
    way = quaternion_rotate(quaternion_inverse(body->orientation), way);
    double farthest = body->motion ? -INFINITY : vector_dot(facets_support(&shape->facets, way), way);
    for (int i = 0; i < shape->points.count; i++)
        farthest = max_double(
            farthest, vector_dot(vector_subtract(shape->points.items[i].position, body->local_center), way));
    return farthest * body->scale + MIN_MARGIN * body->scale;
}

void rigid_find_bounds(RigidBody *body)
{
    body->low = body->high = body->center;
    for (int axis = 0; axis < 3; axis++) {
        body->low = vector_add(body->low, vector_along(axis, -reach_along(body, vector_along(axis, -1))));
        body->high = vector_add(body->high, vector_along(axis, reach_along(body, vector_along(axis, 1))));
    }
}

static void report(RigidBody *body)
{
    BodyMotion *motion = body->motion;
    Vector arm = rigid_arm(body, (Vector){0}), position = vector_add(body->center, arm);
    rigid_find_bounds(body);
    motion->state.position = to_sim_frame(true, position);
    motion->state.velocity = to_sim_frame(true, spatial_point_velocity(&body->velocity, arm));
    motion->state.orientation = body->orientation;
    motion->size = sim_frame_size(true, vector_subtract(body->high, body->low));
    motion->anchor = to_sim_frame(true, vector_subtract(position, vector_mix(body->low, body->high, 0.5)));
}

/* One that starts in the deck or the bed is set on top of it. */
static void lift_from_ground(const Ground *ground, RigidBody *body)
{
    Support under =
        ground_under(ground, to_sim_frame(true, body->center), body->motion->settings->water.index);
    double lift = body->shape->kind == SHAPE_BALL ? body->scale / 2 - rigid_position(body).z - under.y : 0;
    for (int i = 0; i < body->shape->points.count; i++) {
        Vector point = rigid_to_world(body, body->shape->points.items[i].position);
        Support support = ground_under(ground, to_sim_frame(true, point), under.water);
        if (support.water == under.water) lift = max_double(lift, -support.y - point.z);
    }
    body->center.z += max_double(lift, 0);
}

void rigid_begin(const Bodies *bodies, RigidBody *body)
{
    BodyMotion *motion = body->motion;
    const Body *settings = motion->settings;
    if (body->drive == DRIVE_FREE) {
        body->orientation = quaternion_from_degrees(settings->angle);
        body->velocity = (Spatial){{settings->velocity, vector_scale(settings->spin, TAU / 360)}};
        body->flooded = 0;
        body->basin = NO_INDEX;
        rigid_place(body, settings->position);
        lift_from_ground(bodies->ground, body);
    } else {
        course_begin(bodies->clock, body);
    }
    /* What it displaces as it starts is no slam. */
    body->displaced = INFINITY;
    if (!body_carries_on(motion)) body->patch.water = NULL;
    report(body);
    if (body->drive == DRIVE_PATH) body_follow_path(bodies->clock, motion, 0, &motion->state);
    body_start_in_water(bodies, motion, false);
}

/* Its angular momentum holds as it turns, so its spin wanders. The step must not add to its energy. */
static Vector spin_after_turn(const RigidBody *body, Quaternion turned)
{
    const Moments *moments = &body->shape->moments;
    Vector spin = quaternion_rotate(quaternion_inverse(body->orientation), body->velocity.angular);
    Vector momentum = moments_angular_momentum(moments, spin);
    double energy = vector_dot(spin, momentum);
    Spatial after = {.angular = quaternion_rotate(quaternion_inverse(turned),
                                                  quaternion_rotate(body->orientation, momentum))};
    SpatialMatrix inertia = {0};
    spatial_add_inertia(&inertia, moments, 1);
    inertia = spatial_inverse(inertia, 0);
    spin = spatial_multiply(&inertia, &after).angular;
    double gained = vector_dot(spin, after.angular);
    return quaternion_rotate(turned,
                             vector_scale(spin, gained > energy ? sqrt(max_double(energy, 0) / gained) : 1));
}

void rigid_advance(RigidBody *body, double seconds)
{
    for (int i = 0; i < DOF_COUNT; i++)
        if (fabs(body->velocity.at[i]) * (i < 3 ? 1 : body->scale) < STILL_SPEED * seconds)
            body->velocity.at[i] = 0;
    Spatial move = body->velocity;
    spatial_add(&move, &body->pushed, 1);
    body->center = vector_add_scaled(body->center, move.linear, seconds);
    if (vector_length(move.angular) == 0) return;
    Quaternion turned = quaternion_normalize(quaternion_multiply(
        quaternion_from_turns(vector_scale(move.angular, seconds / TAU)), body->orientation));
    if (body->drive == DRIVE_FREE && body->shape->kind != SHAPE_BALL)
        body->velocity.angular = spin_after_turn(body, turned);
    body->orientation = turned;
}

void rigid_end_tick(const Bodies *bodies, RigidBody *body)
{
    BodyMotion *motion = body->motion;
    Vector start = motion->state.position;
    report(body);
    if (body->drive == DRIVE_PATH) body_follow_path(bodies->clock, motion, 1, &motion->state);
    body_end_rigid_move(bodies, motion, start);
    Vector wrapped = to_world_frame(true, motion->wrapped);
    body->center = vector_add(body->center, wrapped);
    body->low = vector_add(body->low, wrapped);
    body->high = vector_add(body->high, wrapped);
    body->patch.x += wrapped.x;
    body->patch.y += wrapped.y;
}
