/* The points at which rigid bodies touch something, or may within a substep. */
#pragma once

#include "sim/rigid_3d/body.h"

/* Along the normal, or along one of two tangents. */
typedef struct {
    Spatial impulses[2], responses[2]; /* a unit impulse on each side, and the change of velocity from it */
    double mass, impulse;
} ContactAxis;

typedef struct {
    uint64_t key;         /* the same from one substep to the next */
    RigidBody *bodies[2]; /* the normal pushes the first away from the second */
    Vector arms[2], normal;
    double separation;
    double target; /* the least speed at which it may part */
    bool struck;   /* it took an impulse */
    ContactAxis axes[3];
} Contact3d;

/* For warm starting. It is a force, since the next substep may be of another length. */
typedef struct {
    uint64_t key;
    Vector force;
} CachedForce;

typedef struct {
    Contact3d *items;
    CachedForce *cache; /* the last substep's, in order of key */
    size_t count, capacity, cache_count, cache_capacity;
} Contacts3d;

/* Two things that may touch, and the list that takes the points at which they do. */
typedef struct {
    Contacts3d *contacts;
    RigidBody *bodies[2];
    Vector shift; /* across wrapped edges, from the second to its copy that is by the first */
    uint64_t key; /* with its low bits clear */
    double margin;
} ContactPair;

enum { FEATURE_BITS = 16 };

/* An overlap that is left alone. */
static inline double rigid_slop(const RigidBody *body) { return 0.002 * rigid_thickness(body); }

void contact_pair_add(const ContactPair *pair, int feature, Vector point, Vector normal, double separation);
/* Between two shapes. */
void collide_shapes(const ContactPair *pair);
/* Of the first body with the bed, the deck, walls and islands, for which the second stands. */
void collide_ground(const ContactPair *pair, const Ground *ground);
