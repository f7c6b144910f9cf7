/* All that a simulation gives for one time. It never changes, so any threads may hold it at once. */
#pragma once

#include "render/post/lens/wet_lens.h"
#include "sim/playback/loop.h"

typedef struct {
    double time; /* as it was asked for */
    Snapshot *snapshot;
    WetLens *lens;        /* NULL when nothing is on it, or it is not tracked */
    double waves;         /* the greatest lens_waves so far */
    Seam seam;            /* of a scene that loops */
    Diagnostics warnings; /* all so far */
    atomic_int shares;    /* its holders besides the first */
} Instant;

Instant *instant_share(Instant *instant);
/* The last holder frees it. NULL is ignored. */
void instant_release(Instant *instant);
size_t instant_bytes(const Instant *instant);
