#include "sim/sources.h"

#include "scene/timing.h"
#include "water/solver.h"

void sources_act(const TickClock *clock, WaterState *const *waters)
{
    const Scene *scene = clock->scene;
    for (int i = 0; i < scene->sources.count; i++) {
        const WaterSource *source = &scene->sources.items[i];
        int64_t start = scene_tick_at(scene, source->start), age = ticks_since(clock, start);
        if (age < 0 || start + age >= scene_tick_at(scene, source->stop) || source->rate == 0) continue;
        WaterState *water = waters[source->water.index];
        water->solver->add_volume(
            water, &(VolumeSource){i, source->rect, source->velocity, source->rate / scene->tick_rate});
    }
}
