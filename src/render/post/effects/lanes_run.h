/* The walk over the pixels that an effect covers. It goes down one strip after another, so that what depends
 * only on the column is worked out once. */
#pragma once

#include "render/core/lanes_color.h"
#include "render/post/effects/effect_params.h"

enum { STRIP_WIDTH = 128, STRIP_VECTORS = STRIP_WIDTH / LANES };

/* One row of a strip. */
typedef struct {
    const EffectParams *params;
    int top, bottom;
    int left, width, row;
    int vectors;                          /* that hold `width` pixels */
    bool changed;                         /* so `pixels` must go back to the picture */
    Ints pixels[STRIP_VECTORS];           /* packed */
    Ints coverage[STRIP_VECTORS];         /* by the mask, from 0 to 255 */
    Floats fade_x[STRIP_VECTORS], fade_y; /* the feather's two factors */
} Run;

/* From -1 to 1 along each axis. */
typedef struct {
    Floats x, y;
} Displacement;

/* for (run_start(...); run_next(...);) visits each run that the mask touches, and stores what changed. */
void KERNEL(run_start)(Run *run, const EffectParams *params, int top, int bottom);
bool KERNEL(run_next)(Run *run);
/* Gives each covered pixel what lay at it plus strength * its displacement. */
void KERNEL(run_displace)(Run *run, const Displacement *displacements);

LANES_INLINE bool run_covers(const Run *run, int vector) { return lanes_any(run->coverage[vector] != 0); }

LANES_INLINE void run_put(Run *run, int vector, Ints pixels)
{
    run->pixels[vector] = lanes_select_ints(run->coverage[vector] == 0, run->pixels[vector], pixels);
    run->changed = true;
}
