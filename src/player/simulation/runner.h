/* A playback that makes instants, with its lens and its messages. Different threads may take turns with it.
 */
#pragma once

#include "player/simulation/instant.h"
#include "sim/playback/playback.h"

/* What instants must have: enough for metrics.csv, the whole state, or that and the lens. */
typedef enum { NEED_METRICS, NEED_STATE, NEED_LENS } Need;

/* As playback_count_ticks takes them. With no listener, nothing is counted. */
typedef struct {
    double last_time;
    TickListener listener;
    void *context;
} TickCount;

typedef struct Runner Runner;

/* NEED_LENS is only for a scene with lens drops. The world is built when it is first needed. */
Runner *runner_create(const Scene *scene, Need need, ThreadPool *pool, const atomic_bool *stop);
void runner_free(Runner *runner);

/* `time` never decreases from call to call. NULL if it was stopped, after which it can go on; or if the
 * simulation has failed, in this call or an earlier one. */
Instant *runner_at(Runner *runner, double time, TickCount count);
/* Its warnings so far, and why it failed. */
const Diagnostics *runner_messages(const Runner *runner);
