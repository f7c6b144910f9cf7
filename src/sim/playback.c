#include "sim/playback.h"

#include <stdlib.h>

#include "scene/timing.h"

struct Playback {
    World *world;
    const atomic_bool *stop;
    TickWatcher watcher;
    void *watcher_context;
    Snapshot *earlier, *later; /* the two ends of the world's last tick, if a frame fell within it */
};

Playback *playback_create(const Scene *scene, ThreadPool *pool, const atomic_bool *stop)
{
    Playback *playback = NEW(Playback);
    playback->world = world_create(scene, pool);
    playback->stop = stop;
    return playback;
}

void playback_keep_to_metrics(Playback *playback)
{
    const Scene *scene = playback->world->scene;
    /* Probes read the heights, and so does the peak of a frame between two ticks. */
    double ticks_per_frame = scene_frame_time(scene, 1) * scene->tick_rate;
    bool blends = fabs(ticks_per_frame - floor(ticks_per_frame + 0.5)) * scene_frame_count(scene) > 1e-7;
    for (int i = 0; i < scene->water.count; i++)
        playback->world->waters[i]->detail =
            blends || scene->probes.count > 0 ? DETAIL_HEIGHT_AND_DEPTH : DETAIL_FIGURES;
}

static void playback_tell_watcher(const Playback *playback)
{
    if (playback->watcher) playback->watcher(playback->watcher_context, playback->world);
}

void playback_watch(Playback *playback, TickWatcher watcher, void *context)
{
    playback->watcher = watcher;
    playback->watcher_context = context;
    playback_tell_watcher(playback);
}

static void playback_forget_ends(Playback *playback)
{
    snapshot_free(playback->earlier);
    snapshot_free(playback->later);
    playback->earlier = playback->later = NULL;
}

void playback_free(Playback *playback)
{
    if (!playback) return;
    playback_forget_ends(playback);
    world_free(playback->world);
    free(playback);
}

Snapshot *playback_at(Playback *playback, double time, Diagnostics *diagnostics)
{
    World *world = playback->world;
    double ticks = snap_count(time * world->scene->tick_rate);
    int64_t tick = floor_count(ticks);
    double share = ticks - (double)tick;

    if (world->tick <= tick) playback_forget_ends(playback);
    while (world->tick < tick) {
        if ((playback->stop && atomic_load(playback->stop)) || !world_step(world, diagnostics)) return NULL;
        playback_tell_watcher(playback);
    }
    if (world->tick == tick && share > 0) {
        playback->earlier = world_snapshot(world);
        playback->later = world_step_for_blend(world, diagnostics);
        if (!playback->later) return NULL;
        playback_tell_watcher(playback);
    }
    return playback->later ? snapshot_blend(playback->earlier, playback->later, share)
                           : world_snapshot(world);
}
