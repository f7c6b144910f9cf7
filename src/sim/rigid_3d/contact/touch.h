/* The points at which rigid bodies touch something, or may within a substep. */
#pragma once

#include "sim/rigid_3d/body.h"

/* Along the normal, or along one of two tangents. */
typedef struct {
    Spatial impulses[2], responses[2]; /* a unit impulse on each side, and the change of velocity from it */
    double mass, impulse;
} TouchAxis;

typedef struct {
    uint64_t key;         /* the same from one substep to the next */
    RigidBody *bodies[2]; /* the normal pushes the first away from the second */
    Vector arms[2], normal;
    double separation;
    double target; /* the least speed at which it may part */
    bool struck;   /* it took an impulse */
    TouchAxis axes[3];
} Touch;

typedef struct {
    uint64_t key;
    Vector impulse;
} PastTouch;

typedef struct {
    Touch *items;
    PastTouch *past; /* the last substep's, in order of key */
    size_t count, capacity, past_count, past_capacity;
} Touches;

/* Two things that may touch, and the list that takes the points at which they do. */
typedef struct {
    Touches *touches;
    RigidBody *bodies[2];
    Vector shift; /* across wrapped edges, from the second to its copy that is by the first */
    uint64_t key; /* with its low bits clear */
    double margin;
} TouchPair;

enum { FEATURE_BITS = 16 };

/* An overlap that is left alone. */
static inline double rigid_slop(const RigidBody *body) { return 0.002 * rigid_thickness(body); }

void touch_add(const TouchPair *pair, int feature, Vector point, Vector normal, double separation);
/* Between two shapes. */
void touches_find_between(const TouchPair *pair);
/* Of the first body with the bed, the deck, walls and islands, for which the second stands. */
void touches_find_ground(const TouchPair *pair, const Ground *ground);
