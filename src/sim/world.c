#include "sim/world.h"

#include <inttypes.h>
#include <stdlib.h>

#include "scene/timing.h"
#include "sim/bodies/heading.h"
#include "sim/bodies/stir.h"
#include "sim/particles/emitters.h"
#include "sim/particles/particles_step.h"
#include "sim/sources.h"
#include "sim/splashes/crown.h"
#include "sim/splashes/scale.h"
#include "sim/splashes/scheduled.h"
#include "sim/splashes/spray.h"
#include "sim/substeps.h"
#include "water/liquid_solver.h"
#include "water/model.h"

static TickClock clock_at_start(const Scene *scene)
{
    TickClock clock = {scene, scene_first_tick(scene), scene_loop_ticks(scene), 0};
    if (scene->loop) {
        clock.tick = ticks_since(&clock, 0);
        clock.periods = (scene_first_tick(scene) - clock.tick) / clock.loop_ticks;
    }
    return clock;
}

World *world_create(const Scene *scene, ThreadPool *threads)
{
    World *world = NEW(World);
    *world = (World){.scene = scene,
                     .threads = threads,
                     .clock = clock_at_start(scene),
                     .particles = particles_create(scene)};
    world->waters = NEW_ARRAY(WaterState *, scene->water.count);
    for (int i = 0; i < scene->water.count; i++)
        world->waters[i] = scene->water.items[i].model->create(scene, &scene->water.items[i]);
    world->liquids = liquid_set_create(world->waters, scene->water.count);
    world->ground = ground_create(scene, world->waters);
    splashes_schedule(&world->splashes, &world->clock);
    emitters_schedule(&world->emitters, &world->clock);
    world->bodies = bodies_create(&world->clock, &world->ground);
    world->rigid = rigid_bodies_create(&world->bodies);
    world->rigid_3d = rigid_3d_create(&world->bodies);
    bodies_face_motion(&world->bodies);
    liquids_fill(world);
    world->crowds = crowds_create(&world->clock, world->waters);
    return world;
}

void world_free(World *world)
{
    for (int i = 0; i < world->scene->water.count; i++)
        world->waters[i]->solver->free(world->waters[i]);
    free((void *)world->waters);
    liquid_set_free(&world->liquids);
    ground_free(&world->ground);
    particles_free(&world->particles);
    rigid_bodies_free(&world->rigid);
    rigid_3d_free(world->rigid_3d);
    bodies_free(&world->bodies);
    crowds_free(&world->crowds);
    schedule_free(&world->splashes);
    schedule_free(&world->emitters);
    free(world);
}

static bool world_fail(const World *world, Diagnostics *diagnostics, const char *subject, const char *what,
                       const char *cure)
{
    diagnostics_fail(diagnostics, STATUS_FAILED, "%s: %s at tick %" PRId64 " (%g s); %s", subject, what,
                     world->clock.tick, tick_time(&world->clock), cure);
    return false;
}

/* Once a run, for the first water that it befalls. */
static void warn_of_floor(World *world, const Water *water, Diagnostics *diagnostics)
{
    if (world->warned_of_floor) return;
    world->warned_of_floor = true;
    diagnostics_add(
        diagnostics, SEVERITY_WARNING, (TextLocation){0},
        "%s: the surface goes through the floor, so %s.volume and the picture are wrong there; %s, "
        "or lower the speed or mass of what hits it",
        water->name, water->name, water_is_height_field(water) ? "lower its bed" : "make its rect taller");
}

static bool water_is_sound(const World *world, const WaterState *water, Diagnostics *diagnostics)
{
    return !water->error.what ||
           world_fail(world, diagnostics, water->settings->name, water->error.what, water->error.cure);
}

static void water_step(void *context, size_t index)
{
    const World *world = context;
    world->waters[index]->solver->step(world->waters[index], world->threads);
}

static bool waters_step(World *world, Diagnostics *diagnostics)
{
    /* A spring row's step is shorter than waking a thread. */
    bool shared = scene_is_3d(world->scene) && world->scene->water.count > 1;
    thread_pool_run(shared ? world->threads : NULL, (size_t)world->scene->water.count, water_step, world);
    for (int i = 0; i < world->scene->water.count; i++) {
        const WaterState *water = world->waters[i];
        if (!water_is_sound(world, water, diagnostics)) return false;
        if (!isfinite(water->peak))
            return world_fail(world, diagnostics, water->settings->name, "the water is no longer finite",
                              "lower the speed or mass of what hits it");
        if (water->through_floor) warn_of_floor(world, water->settings, diagnostics);
    }
    water_tree_refit(&world->ground.tree);
    return true;
}

/* Going back to tick 0 makes every event, and every choice that follows from the time, repeat. */
static void world_begin_period(World *world)
{
    world->clock.tick = 0;
    world->clock.periods++;
    splashes_schedule(&world->splashes, &world->clock);
    emitters_schedule(&world->emitters, &world->clock);
    bodies_begin_period(&world->bodies);
}

/* Pushes the water and throws the droplets. */
static void world_splash(World *world, const SplashEvent *event)
{
    WaterState *water = world->waters[event->water];
    SplashImpulse impulse = impulse_scaled(world->scene, event);
    water->solver->add_splash(water, &impulse);
    if (scene_is_3d(world->scene)) impacts_record(&world->impacts, &world->clock, water, event);
    if (event->droplets.thrown)
        (scene_is_3d(world->scene) ? crown_throw : spray_throw)(world->scene, water, event,
                                                                &world->particles);
}

bool world_step(World *world, Diagnostics *diagnostics)
{
    SplashEvent event;
    while (splashes_next(&world->splashes, &world->clock, &event))
        world_splash(world, &event);
    emitters_act(&world->emitters, &world->clock, &world->ground, &world->particles);
    sources_act(&world->clock, world->waters);
    for (int i = 0; i < world->scene->bodies.count; i++) {
        if (body_enter_water(&world->bodies, i, &event)) world_splash(world, &event);
        if (!world->scene->bodies.items[i].rigid) body_move(&world->bodies, i);
    }
    substeps_run(world);
    rigid_3d_step(world->rigid_3d, &world->particles);
    for (int i = 0; i < world->scene->bodies.count; i++)
        if (body_stir(&world->bodies, i, &event))
            spray_throw(world->scene, world->waters[event.water], &event, &world->particles);
    crowds_step(&world->crowds, &world->particles, world->threads);
    if (world->particles.overflowed)
        return world_fail(
            world, diagnostics, "particles", "the limit of 10,000,000 live particles is passed",
            "lower an emitter's rate, burst or life, or set \"droplets\" to false on a large splash");
    if (!waters_step(world, diagnostics)) return false;
    if (!particles_step(&world->particles, world->scene, &world->ground, tick_time(&world->clock),
                        world->threads))
        return world_fail(world, diagnostics, "particles", "a position is no longer finite",
                          "lower the velocity or gravity");
    world->clock.tick++;
    if (world->scene->loop && world->clock.tick == world->clock.loop_ticks) world_begin_period(world);
    bodies_start(&world->bodies);
    rigid_bodies_start(&world->rigid);
    rigid_3d_start(world->rigid_3d);
    bodies_face_motion(&world->bodies);
    crowds_start(&world->crowds);
    return true;
}

static Surface water_read_back(WaterState *water, Arena *arena, bool for_blend)
{
    const WaterSolver *solver = water->solver;
    return for_blend && solver->liquid ? solver->liquid->end_tracking(water, arena)
                                       : solver->read_back(water, arena);
}

/* Adds all but the particles. The waters come last, so that they also report a device lost in a sample. */
static Snapshot *snapshot_finish(const World *world, Snapshot *snapshot, bool for_blend,
                                 Diagnostics *diagnostics)
{
    snapshot->time = tick_time(&world->clock);
    snapshot->body_count = world->scene->bodies.count;
    snapshot->bodies = ARENA_ARRAY(&snapshot->arena, BodyState, snapshot->body_count);
    for (int i = 0; i < snapshot->body_count; i++)
        snapshot->bodies[i] = body_snapshot(&world->bodies, i, for_blend);
    crowds_snapshot(&world->crowds, snapshot, for_blend);
    impacts_snapshot(&world->impacts, &world->clock, snapshot);
    snapshot->surface_count = world->scene->water.count;
    snapshot->surfaces = ARENA_ARRAY(&snapshot->arena, Surface, snapshot->surface_count);
    for (int i = 0; i < snapshot->surface_count; i++) {
        snapshot->surfaces[i] = water_read_back(world->waters[i], &snapshot->arena, for_blend);
        if (water_is_sound(world, world->waters[i], diagnostics)) continue;
        snapshot_free(snapshot);
        return NULL;
    }
    return snapshot;
}

Snapshot *world_snapshot(const World *world, Diagnostics *diagnostics)
{
    Snapshot *snapshot = NEW(Snapshot);
    snapshot->particles = particles_snapshot(&world->particles, &snapshot->arena);
    return snapshot_finish(world, snapshot, false, diagnostics);
}

Snapshot *world_step_for_blend(World *world, Diagnostics *diagnostics)
{
    Snapshot *snapshot = NEW(Snapshot);
    snapshot->particles =
        particles_snapshot_ahead(&world->particles, world->scene, tick_time(&world->clock), &snapshot->arena);
    for (WaterState **water = world->waters; water < world->waters + world->scene->water.count; water++)
        if ((*water)->solver->liquid) (*water)->solver->liquid->begin_tracking(*water);
    if (!world_step(world, diagnostics)) {
        snapshot_free(snapshot);
        return NULL;
    }
    return snapshot;
}

Snapshot *world_finish_for_blend(const World *world, Snapshot *snapshot, Diagnostics *diagnostics)
{
    return snapshot_finish(world, snapshot, true, diagnostics);
}

void world_finish_surfaces(const World *world, double time, Snapshot *snapshot)
{
    for (int i = 0; i < snapshot->surface_count; i++) {
        WaterState *water = world->waters[i];
        if (water->solver->finish_surface)
            water->solver->finish_surface(water, time, &snapshot->surfaces[i], world->threads,
                                          &snapshot->arena);
    }
}
