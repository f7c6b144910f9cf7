/* The fingers and drops that a splash's crown and jet tear into. Each is a function of the splash's age. */
#pragma once

#include "render/splash/splash.h"

typedef struct {
    Vector position, velocity;
    double radius;
    int water;
    int id; /* the same from frame to frame */
} Drop;

typedef struct {
    Drop *items; /* for the caller to free() */
    size_t count, capacity;
} Drops;

/* Adds those that are in the air, and whose radius is at least `smallest`. */
void drops_add_splash(Drops *drops, const SplashShape *splash, double smallest);
