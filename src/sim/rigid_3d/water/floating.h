/* Gravity and the water acting on a rigid body. */
#pragma once

#include "sim/rigid_3d/body.h"

/* Once a tick: finds its basin, and samples the water about it. */
void rigid_find_water(const Scene *scene, const Ground *ground, RigidBody *body);
/* Sets its velocity and inverse mass for a substep that begins `elapsed` seconds into the tick. */
void rigid_accelerate(const Scene *scene, RigidBody *body, double elapsed, double seconds);

/* The part of a parcel that is under water. */
typedef struct {
    Vector arm;   /* to its centroid, from the body's centre of mass */
    Vector sides; /* of an upright box that is spread as it is */
    double volume;
    double waterplane; /* the area in which the surface cuts it */
    PatchSample water;
} Immersion;

/* Calls `visit` for each parcel that has such a part. */
void rigid_immerse(const RigidBody *body, double elapsed,
                   void (*visit)(void *context, const Parcel *parcel, const Immersion *immersion),
                   void *context);
