#include "sim/splashes.h"

#include "scene/timing.h"
#include "sim/particles/crown.h"
#include "sim/particles/spray.h"

void splash_make(World *world, const Strike *strike)
{
    WaterState *water = world->waters[strike->water];
    water->model->splash(water, &strike->impact);
    if (!strike->droplets.thrown) return;
    if (scene_is_flat(world->scene))
        crown_throw(world, strike);
    else
        spray_throw(world, strike);
}

/* In a loop every splash repeats, and has done since before tick 0. */
static Splash splash_timed(const Scene *scene, int index)
{
    Splash splash = scene->splashes.items[index];
    if (!scene->loop) return splash;
    double period = scene_loop_period(scene);
    splash.every = splash.every > 0 ? period / (double)round_count(period / splash.every) : period;
    splash.time = wrap_double(splash.time, splash.every) - splash.every;
    return splash;
}

/* Schedules the first repeat, from `repeat` on, that is not in the past. */
static void splash_schedule(World *world, int index, int64_t repeat)
{
    Splash splash = splash_timed(world->scene, index);
    for (; repeat == 0 || splash.every > 0; repeat++) {
        int64_t tick = scene_tick_at(world->scene, splash.time + (double)repeat * splash.every);
        if (tick >= world->tick) {
            schedule_add(&world->splashes, (Event){tick, index, repeat});
            return;
        }
    }
}

void splashes_schedule(World *world)
{
    for (int i = 0; i < world->scene->splashes.count; i++) {
        Splash splash = splash_timed(world->scene, i);
        double missed = splash.every > 0 ? (world_time(world) - splash.time) / splash.every : 0;
        splash_schedule(world, i, floor_count(max_double(missed - 1, 0)));
    }
}

void splashes_act(World *world)
{
    for (Event event; schedule_take(&world->splashes, world->tick, &event);) {
        const Splash *splash = &world->scene->splashes.items[event.item];
        Strike strike = {
            .water = splash->water.index,
            .impact = {splash->x, splash->y, splash->speed, splash->mass, splash->width, .gentle = false},
            .droplets = splash->droplets,
            .key = world_random_key(world, "splash", splash->name, event.item),
        };
        splash_make(world, &strike);
        splash_schedule(world, event.item, event.repeat + 1);
    }
}
