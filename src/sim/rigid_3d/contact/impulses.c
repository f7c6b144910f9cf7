#include "sim/rigid_3d/contact/impulses.h"

#include <stdlib.h>

enum { ITERATIONS = 24 };

static const double TOLERANCE = 1e-6;    /* m/s; it stops once an iteration changes no speed by more */
static const double PUSH_FRACTION = 0.3; /* of an overlap, in each substep */
static const double FASTEST_PUSH = 2;    /* m/s */
/* Of its friction: the lever, in radii, with which the ground resists a ball's rolling. */
static const double ROLLING_RESISTANCE = 0.1;

typedef enum { PASS_VELOCITY, PASS_PUSH, PASS_BOUNCE } Pass;

static Spatial *velocity_of(const Contact3d *contact, int side, Pass pass)
{
    return pass == PASS_PUSH ? &contact->bodies[side]->pushed : &contact->bodies[side]->velocity;
}

static double parting_speed(const Contact3d *contact, int axis, Pass pass)
{
    const Spatial *impulses = contact->axes[axis].impulses;
    return spatial_dot(&impulses[0], velocity_of(contact, 0, pass)) +
           spatial_dot(&impulses[1], velocity_of(contact, 1, pass));
}

/* Returns the change of speed. */
static double set_impulse(Contact3d *contact, int axis, double impulse, Pass pass)
{
    ContactAxis *own = &contact->axes[axis];
    double change = impulse - own->impulse;
    if (change == 0) return 0;
    own->impulse = impulse;
    for (int side = 0; side < 2; side++)
        if (rigid_yields(contact->bodies[side]))
            spatial_add(velocity_of(contact, side, pass), &own->responses[side], change);
    return fabs(change) / own->mass;
}

/* A steered body slides freely over what cannot move, since friction could only tip it. */
static double friction_of(const Contact3d *contact)
{
    const RigidBody *first = contact->bodies[0], *second = contact->bodies[1];
    return first->drive == DRIVE_FREE || second->drive == DRIVE_FREE
               ? sqrt(first->friction * second->friction)
               : 0;
}

/* Coulomb's law, on a round cone. */
static double solve_friction(Contact3d *contact)
{
    double limit = friction_of(contact) * contact->axes[0].impulse, wanted[2];
    if (limit == 0 && contact->axes[1].impulse == 0 && contact->axes[2].impulse == 0) return 0;
    double mass = min_double(contact->axes[1].mass, contact->axes[2].mass);
    for (int k = 0; k < 2; k++)
        wanted[k] = contact->axes[1 + k].impulse - parting_speed(contact, 1 + k, PASS_VELOCITY) * mass;
    double length = sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]),
           scale = length > limit ? limit / length : 1;
    double change = set_impulse(contact, 1, wanted[0] * scale, PASS_VELOCITY);
    return change + set_impulse(contact, 2, wanted[1] * scale, PASS_VELOCITY);
}

static void iterate(const Contacts3d *contacts, Pass pass)
{
    double change = INFINITY;
    for (int iteration = 0; iteration < ITERATIONS && change > TOLERANCE; iteration++) {
        change = 0;
        for (size_t i = 0; i < contacts->count; i++) {
            Contact3d *contact = &contacts->items[i];
            double lack = contact->target - parting_speed(contact, 0, pass);
            change = max_double(
                change,
                set_impulse(contact, 0,
                            max_double(contact->axes[0].impulse + lack * contact->axes[0].mass, 0), pass));
            if (pass == PASS_VELOCITY) change = max_double(change, solve_friction(contact));
        }
    }
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t a = ((const CachedForce *)first)->key, b = ((const CachedForce *)second)->key;
    return (a > b) - (a < b);
}

static void contact_prepare(Contact3d *contact, const Contacts3d *contacts, double seconds)
{
    Vector normal = contact->normal;
    Vector tangent = vector_normalize(vector_cross(normal, vector_along(fabs(normal.x) < 0.6 ? 0 : 1, 1)));
    const Vector directions[] = {normal, tangent, vector_cross(normal, tangent)};
    const CachedForce *cached = contacts->cache_count
                                    ? bsearch(&(CachedForce){.key = contact->key}, contacts->cache,
                                              contacts->cache_count, sizeof *cached, compare_keys)
                                    : NULL;
    for (int k = 0; k < 3; k++) {
        ContactAxis *axis = &contact->axes[k];
        double response = 0;
        for (int side = 0; side < 2; side++) {
            axis->impulses[side] =
                spatial_at(contact->arms[side], vector_scale(directions[k], side ? -1 : 1));
            if (!rigid_yields(contact->bodies[side])) continue;
            axis->responses[side] =
                spatial_multiply(&contact->bodies[side]->inverse_mass, &axis->impulses[side]);
            response += spatial_dot(&axis->impulses[side], &axis->responses[side]);
        }
        axis->mass = response > 0 ? 1 / response : 0;
        double impulse = cached && response > 0 ? vector_dot(cached->force, directions[k]) * seconds : 0;
        set_impulse(contact, k, k == 0 ? max_double(impulse, 0) : impulse, PASS_VELOCITY);
    }
    contact->target = -max_double(contact->separation, 0) / seconds;
}

static double approach_speed(const Contact3d *contact)
{
    const Spatial *impulses = contact->axes[0].impulses;
    return -spatial_dot(&impulses[0], &contact->bodies[0]->before) -
           spatial_dot(&impulses[1], &contact->bodies[1]->before);
}

static void cache_forces(Contacts3d *contacts, double seconds)
{
    contacts->cache =
        memory_reserve(contacts->cache, &contacts->cache_capacity, contacts->count + 1, sizeof(CachedForce));
    contacts->cache_count = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        const Contact3d *contact = &contacts->items[i];
        if (contact->axes[0].impulse == 0) continue;
        Vector force = {0};
        for (int k = 0; k < 3; k++)
            force = vector_add_scaled(force, contact->axes[k].impulses[0].linear,
                                      contact->axes[k].impulse / seconds);
        contacts->cache[contacts->cache_count++] = (CachedForce){contact->key, force};
    }
    qsort(contacts->cache, contacts->cache_count, sizeof(CachedForce), compare_keys);
}

static void resist_rolling(const Contact3d *contact)
{
    RigidBody *ball = contact->bodies[0];
    if (ball->shape->kind != SHAPE_BALL || ball->drive != DRIVE_FREE ||
        contact->bodies[1]->drive != DRIVE_FIXED)
        return;
    double moment = ROLLING_RESISTANCE * friction_of(contact) * ball->scale / 2 * contact->axes[0].impulse;
    double kept = clamp_double(
        1 - moment * ball->inverse_mass.rows[3].at[3] / vector_length(ball->velocity.angular), 0, 1);
    if (moment > 0) ball->velocity.angular = vector_scale(ball->velocity.angular, kept);
}

void impulses_solve(Contacts3d *contacts, double seconds)
{
    for (size_t i = 0; i < contacts->count; i++)
        contact_prepare(&contacts->items[i], contacts, seconds);
    iterate(contacts, PASS_VELOCITY);
    cache_forces(contacts, seconds);
    bool overlaps = false;
    for (size_t i = 0; i < contacts->count; i++) {
        Contact3d *contact = &contacts->items[i];
        resist_rolling(contact);
        contact->struck = contact->axes[0].impulse > 0;
        contact->axes[0].impulse = 0;
        double slop = rigid_slop(contact->bodies[!rigid_yields(contact->bodies[0])]);
        double depth = -contact->separation - seconds * parting_speed(contact, 0, PASS_VELOCITY) - slop / 2;
        overlaps = overlaps || depth > slop / 2;
        contact->target = min_double((depth > 0 ? PUSH_FRACTION : 1) * depth / seconds, FASTEST_PUSH);
    }
    if (overlaps) iterate(contacts, PASS_PUSH);
}

void impulses_bounce(Contacts3d *contacts, double least_speed)
{
    bool any = false;
    for (size_t i = 0; i < contacts->count; i++) {
        Contact3d *contact = &contacts->items[i];
        double approach = approach_speed(contact);
        bool rebounds = contact->struck && approach > least_speed;
        any = any || rebounds;
        contact->axes[0].impulse = 0;
        contact->target = rebounds
                              ? max_double(contact->bodies[0]->bounce, contact->bodies[1]->bounce) * approach
                              : min_double(parting_speed(contact, 0, PASS_BOUNCE), 0);
    }
    if (!any) return;
    iterate(contacts, PASS_BOUNCE);
    /* An impact is no guess at the next substep's force. */
    for (size_t i = 0; i < contacts->count; i++) {
        if (!contacts->items[i].struck || approach_speed(&contacts->items[i]) <= least_speed) continue;
        CachedForce *cached = bsearch(&(CachedForce){.key = contacts->items[i].key}, contacts->cache,
                                      contacts->cache_count, sizeof *cached, compare_keys);
        if (cached) cached->force = (Vector){0};
    }
}
