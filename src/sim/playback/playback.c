#include "sim/playback/playback.h"

#include <stdlib.h>

#include "base/os/stats.h"
#include "scene/timing.h"

struct Playback {
    InterpolatedWorld leader, follower; /* only a loop has the second */
    Loop loop;
    bool settled;
    int64_t ticks, last_tick; /* run so far by both runs; and the last that is wanted, from frame 0 */
    TickListener listener;
    void *listener_context;
};

Playback *playback_create(const Scene *scene, ThreadPool *threads, const atomic_bool *stop)
{
    Phase outer = stats_enter(PHASE_SET_UP);
    Playback *playback = NEW(Playback);
    playback->leader = (InterpolatedWorld){.world = world_create(scene, threads), .stop = stop};
    if (scene->loop) {
        playback->follower = (InterpolatedWorld){.world = world_create(scene, threads), .stop = stop};
        playback->loop = loop_create(&playback->leader, &playback->follower);
    }
    stats_enter(outer);
    return playback;
}

void playback_keep_to_metrics(Playback *playback)
{
    const Scene *scene = playback->leader.world->scene;
    /* Probes read the heights, and so does the peak of a frame between two ticks or two runs. */
    double ticks_per_frame = scene_frame_time(scene, 1) * scene->tick_rate;
    bool blends = fabs(ticks_per_frame - floor(ticks_per_frame + 0.5)) * scene_frame_count(scene) > 1e-7;
    SurfaceDetail detail =
        blends || scene->loop || scene->probes.count > 0 ? DETAIL_HEIGHT_AND_DEPTH : DETAIL_FIGURES;
    for (int i = 0; i < scene->water.count; i++) {
        playback->leader.world->waters[i]->detail = detail;
        if (scene->loop) playback->follower.world->waters[i]->detail = detail;
    }
}

void playback_watch(Playback *playback, TickWatcher watcher, void *context)
{
    playback->leader.watcher = watcher;
    playback->leader.watcher_context = context;
    watcher(context, playback->leader.world);
}

static void report_ticks(const Playback *playback)
{
    const World *world = playback->leader.world;
    int64_t total = playback->last_tick - scene_first_tick(world->scene);
    /* The follower runs one period fewer. */
    if (world->scene->loop)
        total = 2 * total + (2 * playback->loop.expected_periods - 1) * world->clock.loop_ticks;
    playback->listener(playback->listener_context, playback->ticks,
                       total > playback->ticks ? total : playback->ticks);
}

static void count_tick(void *context)
{
    Playback *playback = context;
    playback->ticks++;
    report_ticks(playback);
}

void playback_count_ticks(Playback *playback, double last_time, TickListener listener, void *context)
{
    playback->last_tick = ceil_count(last_time * playback->leader.world->scene->tick_rate);
    playback->listener = listener;
    playback->listener_context = context;
    playback->leader.on_tick = playback->follower.on_tick = count_tick;
    playback->leader.on_tick_context = playback->follower.on_tick_context = playback;
    report_ticks(playback);
}

void playback_free(Playback *playback)
{
    if (!playback) return;
    loop_free(&playback->loop);
    interpolated_free(&playback->leader);
    interpolated_free(&playback->follower);
    free(playback);
}

const Seam *playback_seam(Playback *playback, Diagnostics *diagnostics)
{
    playback->settled = playback->settled || loop_settle(&playback->loop, diagnostics);
    return playback->settled ? &playback->loop.seam : NULL;
}

Snapshot *playback_at(Playback *playback, double time, Diagnostics *diagnostics)
{
    const Scene *scene = playback->leader.world->scene;
    double ticks = snap_count(time * scene->tick_rate);
    int64_t tick = floor_count(ticks);
    double t = ticks - (double)tick;
    Phase outer = stats_enter(PHASE_SIMULATION);
    Snapshot *snapshot = NULL;
    if (!scene->loop)
        snapshot = interpolated_at(&playback->leader, tick, t, diagnostics);
    else if (playback_seam(playback, diagnostics))
        snapshot = loop_at(&playback->loop, tick, t, diagnostics);
    if (snapshot) world_finish_surfaces(playback->leader.world, ticks / scene->tick_rate, snapshot);
    stats_enter(outer);
    return snapshot;
}
