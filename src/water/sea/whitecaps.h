/* Foam that is born where a sea's crests crowd together, and then fades where it lies. It depends on the time
 * alone: births happen at fixed instants, and each is wholly gone after a fixed number of them. */
#pragma once

#include "snapshot/snapshot.h"
#include "water/common/sea/sea.h"

typedef struct {
    double amount; /* multiplies the share of the sea that is white */
    double life;   /* seconds in which foam fades to 37% */
} WhitecapSettings;

typedef struct Whitecaps Whitecaps;

/* NULL if there would be none. It lasts as long as the arena. */
Whitecaps *whitecaps_create(const SeaSettings *sea, WhitecapSettings settings, ThreadPool *threads,
                            Arena *arena);
/* Fills the surface's `whitecaps` and adds them to its `foam`. `gain` scales each cell's, and may be NULL. It
 * is quickest when each time is a little after the last. */
void whitecaps_add(Whitecaps *caps, double time, const float *gain, const Surface *surface,
                   ThreadPool *threads);
