#include "water/common/rebounds.h"

#include <stdlib.h>

#include "base/math/maths.h"

static const double SWINGS = 4;
static const double FIRST_SWING = 0.5;    /* of the crater's depth */
static const double SLOWEST_SWING = 1e-6; /* a tick */

void rebounds_add(Rebounds *rebounds, const Crater *crater, double swings_per_tick)
{
    if (crater->form.depth == 0 || swings_per_tick < SLOWEST_SWING || rebounds->count == MAX_REBOUNDS) return;
    rebounds->items =
        memory_reserve(rebounds->items, &rebounds->capacity, rebounds->count + 1, sizeof(Rebound));
    rebounds->items[rebounds->count++] = (Rebound){crater_copy(crater), swings_per_tick, 0};
}

/* The fraction of the crater's depth that has been added so far. It ends at zero. */
static double rebound_fraction(const Rebound *rebound)
{
    double swings = rebound->ticks * rebound->swings_per_tick;
    return FIRST_SWING * max_double(1 - swings / SWINGS, 0) * sin_turns(swings);
}

void rebounds_act(Rebounds *rebounds, float *height)
{
    size_t kept = 0;
    for (size_t i = 0; i < rebounds->count; i++) {
        Rebound rebound = rebounds->items[i];
        double before = rebound_fraction(&rebound);
        rebound.ticks++;
        crater_add_again(rebound.crater, rebound_fraction(&rebound) - before, height);
        if (rebound.ticks * rebound.swings_per_tick < SWINGS)
            rebounds->items[kept++] = rebound;
        else
            crater_free_copy(&rebound.crater);
    }
    rebounds->count = kept;
}

void rebounds_free(Rebounds *rebounds)
{
    for (size_t i = 0; i < rebounds->count; i++)
        crater_free_copy(&rebounds->items[i].crater);
    free(rebounds->items);
}
