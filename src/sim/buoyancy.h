/* How a disc or a box moves through the side view's water. */
#pragma once

#include "scene/scene.h"

/* The water around a body. */
typedef struct {
    double surface_y;
    double surface_speed; /* downward */
} Surroundings;

/* The share of its area that is below `surface_y` when its centre is at `y`. */
double buoyancy_submerged_share(const Body *body, double y, double surface_y);

/* The velocity after one tick of gravity, buoyancy and drag. */
Vector buoyancy_velocity(const Scene *scene, const Body *body, double y, Vector velocity, Surroundings water);
