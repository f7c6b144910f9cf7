/* The instants that are kept of one simulation, in order of time and within a budget. One thread at a time
 * may use it. */
#pragma once

#include "player/simulation/instant.h"

/* Bytes, shared by any number of timelines on any threads. */
typedef struct {
    size_t limit;
    atomic_size_t used;
} CacheBudget;

/* With only its budget set, it is empty. */
typedef struct {
    CacheBudget *budget;
    Instant **instants;
    size_t count, capacity;
} Timeline;

/* A share of the instant at exactly that time, or NULL. */
Instant *timeline_find(const Timeline *timeline, double time);
/* Takes a share of it, and drops instants until the budget holds. Others are yet to read those from the time
 * `awaited` on. */
void timeline_add(Timeline *timeline, Instant *instant, double awaited);
void timeline_clear(Timeline *timeline);
