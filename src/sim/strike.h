/* A splash in the making: what hits which water, and what it throws up. */
#pragma once

#include "base/random.h"
#include "sim/water.h"

typedef struct {
    int water;
    Impact impact;
    Droplets droplets;
    bool solid; /* a body fills the middle, so the spray leaves from its sides */
    RandomKey key;
} Strike;

/* The `look` of its droplets. */
static inline int strike_look(const Strike *strike)
{
    return strike->droplets.look.index != NO_INDEX ? strike->droplets.look.index : LOOK_SPRAY - strike->water;
}
