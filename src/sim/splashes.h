/* Splashes: the scene's own, and those that bodies make. */
#pragma once

#include "sim/world.h"

typedef struct {
    int water;
    Impact impact;
    Droplets droplets;
    bool solid; /* a body fills the middle, so the spray leaves from its sides */
    RandomKey key;
} Strike;

/* Pushes the water and throws the droplets. */
void splash_make(World *world, const Strike *strike);

void splashes_schedule(World *world);
/* Makes those that are due in this tick. */
void splashes_act(World *world);
