#include "sim/rigid_3d/course.h"

#include "sim/bodies/bodies.h"
#include "sim/bodies/heading.h"

/* It closes on a new heading at this rate a second, and further at this rate for each of its lengths. */
static const double EASING_RATE = 2.5, EASING_PER_LENGTH = 1.5;

static Vector path_position(const TickClock *clock, const RigidBody *body, double ahead)
{
    BodyState state;
    body_follow_path(clock, body->motion, ahead, &state);
    return to_world_frame(true, state.position);
}

/* The picture turns one with `faces_motion`. */
static bool turns(const RigidBody *body) { return !body->motion->settings->faces_motion; }

static Quaternion yaw(double heading) { return quaternion_from_turns((Vector){0, 0, heading}); }

static Quaternion path_orientation(const TickClock *clock, const RigidBody *body, double ahead)
{
    const Body *settings = body->motion->settings;
    double age = ((double)ticks_since(clock, body->motion->start_tick) + ahead) / clock->scene->tick_rate;
    Quaternion spun = quaternion_from_turns(vector_scale(settings->spin, age / 360));
    return quaternion_multiply(yaw(body->heading),
                               quaternion_multiply(spun, quaternion_from_degrees(settings->angle)));
}

void course_begin(const TickClock *clock, RigidBody *body)
{
    const BodyMotion *motion = body->motion;
    if (turns(body) && !body_carries_on(motion))
        body->heading = body_first_heading(clock->scene, motion->settings);
    /* In a loop, one that floats keeps its place on the waves. */
    if (body->drive == DRIVE_PATH || !motion->restarted) {
        body->orientation = path_orientation(clock, body, 0);
        rigid_place(body, path_position(clock, body, 0));
    }
    course_arrive(clock, body, 0, 0);
    body->velocity.linear.x = to_world_frame(true, motion->state.velocity).x;
    body->velocity.linear.y = to_world_frame(true, motion->state.velocity).y;
}

void course_aim(const TickClock *clock, RigidBody *body, double from, double to)
{
    double seconds = (to - from) / clock->scene->tick_rate;
    Vector velocity = vector_scale(
        vector_subtract(path_position(clock, body, to), path_position(clock, body, from)), 1 / seconds);
    double speed = vector_length((Vector){velocity.x, velocity.y, 0}), remaining = 0;
    if (speed > 0 && turns(body))
        remaining = wrap_double(atan2_turns(velocity.y, velocity.x) - body->heading + 0.5, 1) - 0.5;
    /* Critically damped, and by backward Euler. */
    double rate = 2 * (EASING_RATE + EASING_PER_LENGTH * speed / body->scale), step = rate * seconds;
    body->turn_rate = (body->turn_rate + rate * step * remaining) / ((1 + step) * (1 + step));

    Spatial *own = &body->velocity;
    if (body->drive == DRIVE_PATH)
        own->angular =
            quaternion_rotate(yaw(body->heading), vector_scale(body->motion->settings->spin, TAU / 360));
    own->angular.z = (body->drive == DRIVE_PATH ? own->angular.z : 0) + TAU * body->turn_rate;
    velocity = vector_subtract(velocity, vector_cross(own->angular, rigid_arm(body, (Vector){0})));
    own->linear = (Vector){velocity.x, velocity.y, body->drive == DRIVE_PATH ? velocity.z : own->linear.z};
}

void course_arrive(const TickClock *clock, RigidBody *body, double from, double to)
{
    body->heading += body->turn_rate * (to - from) / clock->scene->tick_rate;
    Vector position = path_position(clock, body, to);
    if (body->drive == DRIVE_PATH) {
        body->orientation = path_orientation(clock, body, to);
    } else {
        /* It keeps its tilt, and has the twist about z replaced. */
        Quaternion turn = quaternion_multiply(
            body->orientation, quaternion_inverse(quaternion_from_degrees(body->motion->settings->angle)));
        Quaternion untwist = quaternion_normalize((Quaternion){turn.w, 0, 0, -turn.z});
        position.z = rigid_position(body).z;
        body->orientation = quaternion_normalize(
            quaternion_multiply(quaternion_multiply(yaw(body->heading), untwist), body->orientation));
    }
    rigid_place(body, position);
}
