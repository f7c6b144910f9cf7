#include "sim/crowd/crowds.h"

#include <stdlib.h>

#include "scene/timing.h"
#include "sim/crowd/circuit.h"
#include "sim/crowd/motion.h"
#include "sim/crowd/neighbours.h"
#include "sim/crowd/strokes.h"
#include "sim/flat/cells.h"

static const double DECISION_SECONDS = 0.1;
static const double STARTING_ROOM = 0.9; /* metres, or half the most that there is */
/* Steps of the R2 sequence, which spreads any number of points evenly. */
static const double SPREAD_X = 0.7548776662466927, SPREAD_Y = 0.5698402909980532;

enum { BATHERS_PER_CHUNK = 512, TRIES_PER_BATHER = 64 };

struct CrowdState {
    Venue venue;
    int64_t start_tick, ticks_per_decision;
    bool deciding; /* in this tick */
    Bather *bathers;
    Circuit *circuits; /* one each in a loop, else NULL */
    double next_phase; /* of the loop, after this tick */
    int count;         /* 0 before its start, and in a water with nowhere to swim */
    Neighbours neighbours;
    Arena arena;
};

void crowds_create(World *world)
{
    const Scene *scene = world->scene;
    world->crowds = NEW_ARRAY(CrowdState, scene->crowds.count);
    for (int i = 0; i < scene->crowds.count; i++) {
        const Crowd *settings = &scene->crowds.items[i];
        CrowdState *crowd = &world->crowds[i];
        crowd->venue = (Venue){.settings = settings,
                               .water = world->waters[settings->water.index],
                               .tick_seconds = 1 / scene->tick_rate};
        crowd->start_tick = scene_tick_at(scene, settings->start);
        if (crowd->start_tick < world->tick || scene->loop) crowd->start_tick = world->tick;
        crowd->ticks_per_decision = floor_within(DECISION_SECONDS * scene->tick_rate + 0.5, 1, INT32_MAX);
    }
    crowds_start(world);
}

void crowds_free(World *world)
{
    for (int i = 0; i < world->scene->crowds.count; i++)
        arena_free(&world->crowds[i].arena);
    free(world->crowds);
}

/* Once the tries are spent, as in a pool that is a sliver of its rect, the rest start in
 * its roomiest cell. */
static void crowd_place(CrowdState *crowd, RandomKey key)
{
    const Room *room = &crowd->venue.room;
    Rect rect = room->water->rect;
    double needed = min_double(STARTING_ROOM, room->most / 2);
    size_t tries = TRIES_PER_BATHER * (size_t)crowd->count + cells_count(room->water);
    RandomKey places = random_key(key, "places");
    double along = random_unit(places, 0), down = random_unit(places, 1);
    for (int i = 0; i < crowd->count; i++) {
        Vector place = room->roomiest;
        for (; tries > 0; tries--) {
            along = wrap_double(along + SPREAD_X, 1);
            down = wrap_double(down + SPREAD_Y, 1);
            Vector tried = {(float)(rect.x + along * rect.width), (float)(rect.y + down * rect.height), 0};
            if (room_at(room, tried.x, tried.y) < needed) continue;
            place = tried;
            break;
        }
        crowd->bathers[i] = bather_create(&crowd->venue, random_branch(key, (uint64_t)i), i, place);
    }
}

static void crowd_plan_circuits(const World *world, CrowdState *crowd)
{
    crowd->start_tick = -1; /* which a loop never comes back to */
    crowd->circuits = ARENA_ARRAY(&crowd->arena, Circuit, crowd->count);
    for (int i = 0; i < crowd->count; i++) {
        crowd->circuits[i] = circuit_plan(&crowd->bathers[i], &crowd->venue, scene_loop_period(world->scene));
        circuit_follow(&crowd->circuits[i], &crowd->bathers[i], &crowd->venue,
                       (double)world->tick / (double)world->loop_ticks);
    }
}

static void crowd_start(const World *world, int index)
{
    CrowdState *crowd = &world->crowds[index];
    Venue *venue = &crowd->venue;
    venue->time = world_time(world);
    venue->room = room_create(venue->water->settings, &crowd->arena);
    crowd->count = venue->room.most > 0 ? venue->settings->count : 0;
    crowd->bathers = ARENA_ARRAY(&crowd->arena, Bather, crowd->count);
    crowd->neighbours = neighbours_create(venue->water->settings->rect, crowd->count, &crowd->arena);
    crowd_place(crowd, world_item_key(world, "crowd", venue->settings->name, index));
    neighbours_sort(&crowd->neighbours, crowd->bathers);
    for (int rank = 0; rank < crowd->count; rank++) {
        Bather *bather = &crowd->bathers[crowd->neighbours.sorted[rank].bather];
        bather_decide(bather, venue, neighbours_company(&crowd->neighbours, rank));
        bather_settle(bather, venue);
    }
    if (world->scene->loop) crowd_plan_circuits(world, crowd);
}

void crowds_start(World *world)
{
    for (int i = 0; i < world->scene->crowds.count; i++)
        if (world->crowds[i].start_tick == world->tick) crowd_start(world, i);
}

static void chunk_move(void *context, size_t chunk)
{
    CrowdState *crowd = context;
    int first = (int)chunk * BATHERS_PER_CHUNK, end = min_int(first + BATHERS_PER_CHUNK, crowd->count);
    for (int rank = first; rank < end; rank++) {
        Bather *bather = &crowd->bathers[crowd->neighbours.sorted[rank].bather];
        if (crowd->circuits) {
            circuit_follow(&crowd->circuits[bather - crowd->bathers], bather, &crowd->venue,
                           crowd->next_phase);
            continue;
        }
        if (crowd->deciding)
            bather_decide(bather, &crowd->venue, neighbours_company(&crowd->neighbours, rank));
        bather_move(bather, &crowd->venue);
    }
}

/* Going bin by bin keeps the water that each bather touches in the cache. */
static void crowd_step(World *world, CrowdState *crowd)
{
    Venue *venue = &crowd->venue;
    venue->time = world_time(world);
    crowd->deciding = world->tick % crowd->ticks_per_decision == 0;
    if (crowd->circuits) crowd->next_phase = (double)world_ticks_since(world, -1) / (double)world->loop_ticks;
    if (crowd->deciding) neighbours_sort(&crowd->neighbours, crowd->bathers);
    thread_pool_run(world->threads, (size_t)divide_up(crowd->count, BATHERS_PER_CHUNK), chunk_move, crowd);

    /* On one thread, because the order of the pushes decides their sum. */
    for (int rank = 0; rank < crowd->count; rank++) {
        const Bather *bather = &crowd->bathers[crowd->neighbours.sorted[rank].bather];
        strokes_act(world, venue, bather);
        if (crowd->deciding)
            strokes_kick(venue, bather, venue->tick_seconds * (double)crowd->ticks_per_decision);
    }
}

void crowds_step(World *world)
{
    for (int i = 0; i < world->scene->crowds.count; i++)
        if (world->crowds[i].count > 0) crowd_step(world, &world->crowds[i]);
}

void crowds_publish(const World *world, Snapshot *snapshot, bool for_blend)
{
    size_t most = 0;
    for (int i = 0; i < world->scene->crowds.count; i++)
        most += (size_t)world->crowds[i].count;
    snapshot->swimmers = ARENA_ARRAY(&snapshot->arena, Swimmer, most);
    for (int i = 0; i < world->scene->crowds.count; i++) {
        const CrowdState *crowd = &world->crowds[i];
        if (for_blend && crowd->start_tick == world->tick) continue;
        for (int k = 0; k < crowd->count; k++) {
            Swimmer *swimmer = &snapshot->swimmers[snapshot->swimmer_count++];
            *swimmer = crowd->bathers[k].pose;
            if (!for_blend) continue;
            swimmer->x -= crowd->bathers[k].wrapped.x;
            swimmer->y -= crowd->bathers[k].wrapped.y;
        }
    }
}
