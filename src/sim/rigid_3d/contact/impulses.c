#include "sim/rigid_3d/contact/impulses.h"

#include <stdlib.h>

enum { ITERATIONS = 24 };

static const double TOLERANCE = 1e-6;    /* m/s; it stops once an iteration changes no speed by more */
static const double PUSH_FRACTION = 0.3; /* of an overlap, in each substep */
static const double FASTEST_PUSH = 2;    /* m/s */
/* Of its friction: the lever, in radii, with which the ground resists a ball's rolling. */
static const double ROLLING_RESISTANCE = 0.1;

typedef enum { PASS_VELOCITY, PASS_PUSH, PASS_BOUNCE } Pass;

static Spatial *velocity_of(const Touch *touch, int side, Pass pass)
{
    return pass == PASS_PUSH ? &touch->bodies[side]->pushed : &touch->bodies[side]->velocity;
}

static double parting_speed(const Touch *touch, int axis, Pass pass)
{
    const Spatial *impulses = touch->axes[axis].impulses;
    return spatial_dot(&impulses[0], velocity_of(touch, 0, pass)) +
           spatial_dot(&impulses[1], velocity_of(touch, 1, pass));
}

/* Returns the change of speed. */
static double set_impulse(Touch *touch, int axis, double impulse, Pass pass)
{
    TouchAxis *own = &touch->axes[axis];
    double change = impulse - own->impulse;
    if (change == 0) return 0;
    own->impulse = impulse;
    for (int side = 0; side < 2; side++)
        if (rigid_yields(touch->bodies[side]))
            spatial_add(velocity_of(touch, side, pass), &own->responses[side], change);
    return fabs(change) / own->mass;
}

/* A steered body slides freely over what cannot move, since friction could only tip it. */
static double friction_of(const Touch *touch)
{
    const RigidBody *first = touch->bodies[0], *second = touch->bodies[1];
    return first->drive == DRIVE_FREE || second->drive == DRIVE_FREE
               ? sqrt(first->friction * second->friction)
               : 0;
}

/* Coulomb's law, on a round cone. */
static double solve_friction(Touch *touch)
{
    double limit = friction_of(touch) * touch->axes[0].impulse, wanted[2];
    if (limit == 0 && touch->axes[1].impulse == 0 && touch->axes[2].impulse == 0) return 0;
    double mass = min_double(touch->axes[1].mass, touch->axes[2].mass);
    for (int k = 0; k < 2; k++)
        wanted[k] = touch->axes[1 + k].impulse - parting_speed(touch, 1 + k, PASS_VELOCITY) * mass;
    double length = sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]),
           scale = length > limit ? limit / length : 1;
    double change = set_impulse(touch, 1, wanted[0] * scale, PASS_VELOCITY);
    return change + set_impulse(touch, 2, wanted[1] * scale, PASS_VELOCITY);
}

static void iterate(const Touches *touches, Pass pass)
{
    double change = INFINITY;
    for (int iteration = 0; iteration < ITERATIONS && change > TOLERANCE; iteration++) {
        change = 0;
        for (size_t i = 0; i < touches->count; i++) {
            Touch *touch = &touches->items[i];
            double lack = touch->target - parting_speed(touch, 0, pass);
            change = max_double(
                change,
                set_impulse(touch, 0, max_double(touch->axes[0].impulse + lack * touch->axes[0].mass, 0),
                            pass));
            if (pass == PASS_VELOCITY) change = max_double(change, solve_friction(touch));
        }
    }
}

static int past_compare(const void *first, const void *second)
{
    uint64_t a = ((const PastTouch *)first)->key, b = ((const PastTouch *)second)->key;
    return (a > b) - (a < b);
}

static void touch_begin(Touch *touch, const Touches *touches, double seconds)
{
    Vector normal = touch->normal;
    Vector tangent = vector_normalize(vector_cross(normal, vector_along(fabs(normal.x) < 0.6 ? 0 : 1, 1)));
    const Vector directions[] = {normal, tangent, vector_cross(normal, tangent)};
    const PastTouch *past = touches->past_count ? bsearch(&(PastTouch){.key = touch->key}, touches->past,
                                                          touches->past_count, sizeof *past, past_compare)
                                                : NULL;
    for (int k = 0; k < 3; k++) {
        TouchAxis *axis = &touch->axes[k];
        double response = 0;
        for (int side = 0; side < 2; side++) {
            axis->impulses[side] = spatial_at(touch->arms[side], vector_scale(directions[k], side ? -1 : 1));
            if (!rigid_yields(touch->bodies[side])) continue;
            axis->responses[side] = spatial_multiply(&touch->bodies[side]->mobility, &axis->impulses[side]);
            response += spatial_dot(&axis->impulses[side], &axis->responses[side]);
        }
        axis->mass = response > 0 ? 1 / response : 0;
        double impulse = past && response > 0 ? vector_dot(past->impulse, directions[k]) * seconds : 0;
        set_impulse(touch, k, k == 0 ? max_double(impulse, 0) : impulse, PASS_VELOCITY);
    }
    touch->target = -max_double(touch->separation, 0) / seconds;
}

static double approach_speed(const Touch *touch)
{
    const Spatial *impulses = touch->axes[0].impulses;
    return -spatial_dot(&impulses[0], &touch->bodies[0]->before) -
           spatial_dot(&impulses[1], &touch->bodies[1]->before);
}

/* They are kept as forces, since the next substep may be of another length. */
static void remember(Touches *touches, double seconds)
{
    touches->past =
        memory_reserve(touches->past, &touches->past_capacity, touches->count + 1, sizeof(PastTouch));
    touches->past_count = 0;
    for (size_t i = 0; i < touches->count; i++) {
        const Touch *touch = &touches->items[i];
        if (touch->axes[0].impulse == 0) continue;
        Vector force = {0};
        for (int k = 0; k < 3; k++)
            force =
                vector_add_scaled(force, touch->axes[k].impulses[0].linear, touch->axes[k].impulse / seconds);
        touches->past[touches->past_count++] = (PastTouch){touch->key, force};
    }
    qsort(touches->past, touches->past_count, sizeof(PastTouch), past_compare);
}

static void resist_rolling(const Touch *touch)
{
    RigidBody *ball = touch->bodies[0];
    if (ball->shape->kind != SHAPE_BALL || ball->drive != DRIVE_FREE ||
        touch->bodies[1]->drive != DRIVE_FIXED)
        return;
    double moment = ROLLING_RESISTANCE * friction_of(touch) * ball->scale / 2 * touch->axes[0].impulse;
    double kept =
        clamp_double(1 - moment * ball->mobility.rows[3].at[3] / vector_length(ball->velocity.angular), 0, 1);
    if (moment > 0) ball->velocity.angular = vector_scale(ball->velocity.angular, kept);
}

void impulses_solve(Touches *touches, double seconds)
{
    for (size_t i = 0; i < touches->count; i++)
        touch_begin(&touches->items[i], touches, seconds);
    iterate(touches, PASS_VELOCITY);
    remember(touches, seconds);
    bool overlaps = false;
    for (size_t i = 0; i < touches->count; i++) {
        Touch *touch = &touches->items[i];
        resist_rolling(touch);
        touch->struck = touch->axes[0].impulse > 0;
        touch->axes[0].impulse = 0;
        double slop = rigid_slop(touch->bodies[!rigid_yields(touch->bodies[0])]);
        double depth = -touch->separation - seconds * parting_speed(touch, 0, PASS_VELOCITY) - slop / 2;
        overlaps = overlaps || depth > slop / 2;
        touch->target = min_double((depth > 0 ? PUSH_FRACTION : 1) * depth / seconds, FASTEST_PUSH);
    }
    if (overlaps) iterate(touches, PASS_PUSH);
}

void impulses_bounce(Touches *touches, double least_speed)
{
    bool any = false;
    for (size_t i = 0; i < touches->count; i++) {
        Touch *touch = &touches->items[i];
        double approach = approach_speed(touch);
        bool rebounds = touch->struck && approach > least_speed;
        any = any || rebounds;
        touch->axes[0].impulse = 0;
        touch->target = rebounds ? max_double(touch->bodies[0]->bounce, touch->bodies[1]->bounce) * approach
                                 : min_double(parting_speed(touch, 0, PASS_BOUNCE), 0);
    }
    if (!any) return;
    iterate(touches, PASS_BOUNCE);
    /* An impact is no guess at the next substep's force. */
    for (size_t i = 0; i < touches->count; i++) {
        if (!touches->items[i].struck || approach_speed(&touches->items[i]) <= least_speed) continue;
        PastTouch *past = bsearch(&(PastTouch){.key = touches->items[i].key}, touches->past,
                                  touches->past_count, sizeof *past, past_compare);
        if (past) past->impulse = (Vector){0};
    }
}
