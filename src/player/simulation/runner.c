#include "player/simulation/runner.h"

#include <stdlib.h>

#include "player/simulation/lens_tracker.h"

struct Runner {
    const Scene *scene;
    Need need;
    ThreadPool *pool;
    const atomic_bool *stop;
    Playback *playback; /* NULL until it is needed */
    LensTracker *lens;
    double waves;
    bool has_given;  /* an instant */
    TickCount count; /* of the call in hand */
    Diagnostics messages;
};

Runner *runner_create(const Scene *scene, Need need, ThreadPool *pool, const atomic_bool *stop)
{
    Runner *runner = NEW(Runner);
    *runner = (Runner){.scene = scene, .need = need, .pool = pool, .stop = stop};
    return runner;
}

static void end_playback(Runner *runner)
{
    playback_free(runner->playback);
    free(runner->lens);
    runner->playback = NULL;
    runner->lens = NULL;
}

void runner_free(Runner *runner)
{
    end_playback(runner);
    diagnostics_free(&runner->messages);
    free(runner);
}

static void watch_tick(void *context, const World *world)
{
    Runner *runner = context;
    runner->waves = max_double(runner->waves, lens_waves(world));
    if (runner->lens) lens_tracker_advance(runner->lens, world);
}

static void count_tick(void *context, int64_t ticks, int64_t total)
{
    const TickCount *count = context;
    if (count->listener) count->listener(count->context, ticks, total);
}

static void begin_playback(Runner *runner)
{
    diagnostics_free(&runner->messages);
    runner->playback = playback_create(runner->scene, runner->pool, runner->stop);
    if (runner->need == NEED_METRICS) playback_keep_to_metrics(runner->playback);
    if (runner->need == NEED_LENS) runner->lens = lens_tracker_create(runner->scene);
    if (scene_is_3d(runner->scene)) playback_watch(runner->playback, watch_tick, runner);
    playback_count_ticks(runner->playback, runner->count.last_time, count_tick, &runner->count);
}

Instant *runner_at(Runner *runner, double time, TickCount count)
{
    if (runner->messages.errors) return NULL;
    runner->count = count;
    if (!runner->playback) begin_playback(runner);
    Snapshot *snapshot = playback_at(runner->playback, time, &runner->messages);
    if (!snapshot) {
        /* Settling a loop cannot be taken up halfway. */
        if (runner->scene->loop && !runner->has_given) end_playback(runner);
        return NULL;
    }
    runner->has_given = true;
    Instant *instant = NEW(Instant);
    *instant = (Instant){.time = time,
                         .snapshot = snapshot,
                         .lens = lens_tracker_copy(runner->lens, snapshot->time),
                         .waves = runner->waves};
    if (runner->scene->loop) instant->seam = *playback_seam(runner->playback, &runner->messages);
    diagnostics_copy(&instant->warnings, &runner->messages, 0);
    return instant;
}

const Diagnostics *runner_messages(const Runner *runner) { return &runner->messages; }
