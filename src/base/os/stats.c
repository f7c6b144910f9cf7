#include "base/os/stats.h"

#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>

#ifdef __APPLE__
enum { RSS_UNIT_BYTES = 1 };
#else
enum { RSS_UNIT_BYTES = 1024 };
#endif

static bool enabled;
static int64_t started_at;
static _Atomic int64_t spent[PHASE_COUNT], ticks;
static _Thread_local Phase current;
static _Thread_local int64_t entered_at;

static int64_t nanoseconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void stats_enable(void)
{
    enabled = true;
    started_at = nanoseconds_on(CLOCK_MONOTONIC);
}

bool stats_enabled(void) { return enabled; }

Phase stats_enter(Phase phase)
{
    Phase previous = current;
    if (!enabled || phase == previous) return previous;
    int64_t now = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    spent[previous] += now - entered_at;
    entered_at = now;
    current = phase;
    return previous;
}

Phase stats_phase(void) { return current; }

void stats_count_tick(void)
{
    if (enabled) ticks++;
}

Stats stats_read(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    Stats stats = {.cpu_seconds = (double)nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) / 1e9,
                   .wall_seconds = (double)(nanoseconds_on(CLOCK_MONOTONIC) - started_at) / 1e9,
                   .peak_bytes = (double)usage.ru_maxrss * (double)RSS_UNIT_BYTES,
                   .ticks = ticks};
    double rest = stats.cpu_seconds;
    for (int phase = PHASE_OTHER + 1; phase < PHASE_COUNT; phase++) {
        stats.phase_seconds[phase] = (double)spent[phase] / 1e9;
        rest -= stats.phase_seconds[phase];
    }
    stats.phase_seconds[PHASE_OTHER] = rest > 0 ? rest : 0;
    return stats;
}
