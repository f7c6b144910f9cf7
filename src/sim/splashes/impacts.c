#include "sim/splashes/impacts.h"

#include "sim/ground/geometry.h"
#include "water/common/crater.h"

void impacts_record(ImpactLog *log, const TickClock *clock, const WaterState *water, const SplashEvent *event)
{
    const SplashImpulse *impulse = &event->impulse;
    double width = crater_width(impulse), gravity = clock->scene->gravity;
    Vector at = to_sim_frame(true, (Vector){impulse->x, impulse->y, 0});
    if (!event->droplets.thrown || event->droplets.emitter.index != NO_INDEX || !(gravity > 0) ||
        !(width * event->scale > 0) || !(impulse->speed > 0) || !water_covers(water->settings, at))
        return;
    /* A mass spread over more than its own width strikes as a slower one would. */
    double speed =
        impulse->speed * min_double(crater_width(&(SplashImpulse){.mass = impulse->mass}) / width, 1);
    double froude = speed * speed / (gravity * width);
    if (!(froude > MIN_IMPACT_FROUDE)) return;
    size_t slot = log->total++ % MAX_IMPACTS;
    log->ticks[slot] = ticks_elapsed(clock);
    log->items[slot] = (Impact){.water = event->water,
                                .x = impulse->x,
                                .y = impulse->y,
                                .width = width * event->scale,
                                .froude = froude,
                                .flare = event->flare,
                                .plugged = event->plugged,
                                .key = event->key};
}

void impacts_snapshot(const ImpactLog *log, const TickClock *clock, Snapshot *snapshot)
{
    size_t count = log->total < MAX_IMPACTS ? log->total : MAX_IMPACTS;
    if (count == 0) return;
    snapshot->impacts = ARENA_ARRAY(&snapshot->arena, Impact, count);
    snapshot->impact_count = count;
    for (size_t i = 0; i < count; i++) {
        size_t slot = (log->total - count + i) % MAX_IMPACTS;
        snapshot->impacts[i] = log->items[slot];
        snapshot->impacts[i].age = (double)(ticks_elapsed(clock) - log->ticks[slot]);
    }
}
