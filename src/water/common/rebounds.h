/* Real craters overshoot and fall back a few times, and each swing sheds a ring. A model whose own waves
 * spread too little to do that has its craters swung for it. */
#pragma once

#include "water/common/crater.h"

enum { MAX_REBOUNDS = 512 }; /* in a downpour that needs more, no single train could be seen */

#define RING_WAVENUMBER 1.25 /* radians for each spread of the crater that sheds the rings */

typedef struct {
    Crater crater; /* a copy */
    double swings_per_tick;
    int ticks; /* since the impact */
} Rebound;

/* Oldest first. A zeroed Rebounds is empty. */
typedef struct {
    Rebound *items;
    size_t count, capacity;
} Rebounds;

/* Swings the crater last shaped. */
void rebounds_add(Rebounds *rebounds, const Crater *crater, double swings_per_tick);
/* One tick of every swing. */
void rebounds_act(Rebounds *rebounds, float *height);
void rebounds_free(Rebounds *rebounds);
