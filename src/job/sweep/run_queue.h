/* The order in which a sweep's runs start. Those that share a simulation follow each other, so that its cache
 * lasts only while they do. */
#pragma once

#include "job/sweep/summary.h"

typedef struct RunQueue RunQueue;

typedef struct {
    int number;             /* of turns before it */
    int position;           /* of its run in the summary */
    SimulationCache *cache; /* NULL if no other run shares its simulation */
} Turn;

RunQueue *run_queue_create(const Summary *summary, const JobContext *context);
void run_queue_free(RunQueue *queue);

/* Any thread may call these. The first is false once every run is taken. */
bool run_queue_take(RunQueue *queue, Turn *turn);
void run_queue_end_turn(RunQueue *queue, const Turn *turn);
