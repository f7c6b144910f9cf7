/* Where the process's CPU time goes. Each thread is in one phase at a time, so nested work counts once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PHASE_OTHER,
    PHASE_LOADING,
    PHASE_SET_UP,
    PHASE_SIMULATION,
    PHASE_DRAWING,
    PHASE_HASHING,
    PHASE_ENCODING,
    PHASE_WRITING,
    PHASE_WAITING,
    PHASE_COUNT
} Phase;

typedef struct {
    double phase_seconds[PHASE_COUNT]; /* they add up to cpu_seconds */
    double cpu_seconds, wall_seconds, peak_bytes;
    int64_t ticks; /* simulated, by every world */
} Stats;

/* Call it before any thread starts. Until then no clock is read. */
void stats_enable(void);
bool stats_enabled(void);

/* Puts this thread in `phase`, and returns the one it was in, to be entered again afterwards. */
Phase stats_enter(Phase phase);
Phase stats_phase(void);
void stats_count_tick(void);

/* A thread's time counts towards a phase once it has left it. */
Stats stats_read(void);
