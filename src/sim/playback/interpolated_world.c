#include "sim/playback/interpolated_world.h"

#include "base/os/stats.h"
#include "sim/playback/liquid_between.h"
#include "snapshot/blend.h"

static void take_announce_tick(const InterpolatedWorld *run)
{
    stats_count_tick();
    if (run->watcher) run->watcher(run->watcher_context, run->world);
    if (run->on_tick) run->on_tick(run->on_tick_context);
}

static void interpolated_forget_ends(InterpolatedWorld *run)
{
    snapshot_free(run->earlier);
    snapshot_free(run->later);
    run->earlier = run->later = NULL;
}

void interpolated_free(InterpolatedWorld *run)
{
    interpolated_forget_ends(run);
    if (run->world) world_free(run->world);
}

bool interpolated_run_to(InterpolatedWorld *run, int64_t tick, Diagnostics *diagnostics)
{
    if (ticks_elapsed(&run->world->clock) <= tick) interpolated_forget_ends(run);
    while (ticks_elapsed(&run->world->clock) < tick) {
        if ((run->stop && atomic_load(run->stop)) || !world_step(run->world, diagnostics)) return false;
        take_announce_tick(run);
    }
    return true;
}

Snapshot *interpolated_at(InterpolatedWorld *run, int64_t tick, double t, Diagnostics *diagnostics)
{
    if (!interpolated_run_to(run, tick, diagnostics)) return NULL;
    if (ticks_elapsed(&run->world->clock) == tick && t > 0) {
        run->earlier = world_snapshot(run->world, diagnostics);
        Snapshot *begun = run->earlier ? world_step_for_blend(run->world, diagnostics) : NULL;
        if (!begun) return NULL;
        take_announce_tick(run); /* first, since a watcher's samples can lose a device too */
        run->later = world_finish_for_blend(run->world, begun, diagnostics);
        if (!run->later) return NULL;
        if (run->later->time <= run->earlier->time) /* a loop has begun again */
            run->later->time = run->earlier->time + 1 / run->world->scene->tick_rate;
    }
    if (!run->later) return world_snapshot(run->world, diagnostics);
    Snapshot *blend = snapshot_blend(run->earlier, run->later, t);
    liquids_finish_blend(run->world->scene, run->later, t, blend);
    return blend;
}
