#include "sim/loop.h"

#include <stdlib.h>

#include "scene/timing.h"
#include "snapshot/blend.h"

enum { FEWEST_PERIODS = 2, TICKS_FOR_WATER = 1800, TICKS_FOR_PARTICLES = 100000, STEPS_SAMPLED = 16 };

static const double SETTLED_REMAINDER = 0.1; /* typical steps */
static const double STALLED_SHARE = 0.98;    /* of the last period's remainder */

static double heights_distance(const Snapshot *a, const Snapshot *b)
{
    double squares = 0, count = 0;
    for (int i = 0; i < a->surface_count; i++) {
        for (size_t cell = 0; cell < surface_size(&a->surfaces[i]); cell++) {
            double change = (double)a->surfaces[i].height[cell] - b->surfaces[i].height[cell];
            squares += change * change;
        }
        count += (double)surface_size(&a->surfaces[i]);
    }
    return count > 0 ? sqrt(squares / count) : 0;
}

/* Runs the leader through one period, and measures a sample of its steps, the last among them. */
static bool leader_run_period(Loop *loop, double *typical_step, double *last_step, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    int64_t ticks = world->loop_ticks, start = world_ticks_run(world);
    int64_t stride = ticks / STEPS_SAMPLED + 1, samples = 0;
    size_t fewest = SIZE_MAX;
    double sum = 0;
    loop->handover = 1;
    for (int64_t tick = 1; tick <= ticks; tick++) {
        Snapshot *before = (ticks - tick) % stride == 0 ? world_snapshot(world) : NULL;
        bool ran = take_run_to(loop->leader, start + tick, diagnostics);
        if (ran && before) {
            Snapshot *after = world_snapshot(world);
            *last_step = heights_distance(before, after);
            sum += *last_step;
            samples++;
            snapshot_free(after);
        }
        snapshot_free(before);
        if (!ran) return false;
        if (tick == ticks || world->swarm.count >= fewest) continue;
        fewest = world->swarm.count;
        loop->handover = tick;
    }
    *typical_step = sum / (double)samples;
    return true;
}

/* Long-lived particles go on gathering for many periods. */
static bool particles_may_gather(const Scene *scene, int64_t ticks_run)
{
    for (int i = 0; i < scene->emitters.count; i++)
        if (scene_tick_at(scene, scene->emitters.items[i].life) > ticks_run) return true;
    return false;
}

static bool loop_is_settled(const Loop *loop, double last_remainder, bool more_particles)
{
    const World *world = loop->leader->world;
    int64_t followed = (loop->seam.periods - 1) * world->loop_ticks;
    if (loop->seam.periods < FEWEST_PERIODS) return false;
    if (more_particles && followed < TICKS_FOR_PARTICLES && particles_may_gather(world->scene, followed))
        return false;
    bool stalled = loop->seam.remainder > STALLED_SHARE * last_remainder && 3 * followed >= TICKS_FOR_WATER;
    return loop->seam.remainder <= SETTLED_REMAINDER || stalled ||
           followed + world->loop_ticks >= TICKS_FOR_WATER;
}

static bool leader_settle(Loop *loop, Diagnostics *diagnostics)
{
    if (!take_run_to(loop->leader, 0, diagnostics)) return false;
    Snapshot *before = world_snapshot(loop->leader->world);
    bool settled = false;
    for (double typical = 0, last = 0; !settled && leader_run_period(loop, &typical, &last, diagnostics);) {
        Snapshot *after = world_snapshot(loop->leader->world);
        double last_remainder = loop->seam.remainder, scale = typical > 0 ? 1 / typical : 0;
        loop->seam = (Seam){loop->seam.periods + 1, last * scale, heights_distance(before, after) * scale};
        settled = loop_is_settled(loop, last_remainder, after->particles.count > before->particles.count);
        snapshot_free(before);
        before = after;
    }
    snapshot_free(before);
    return settled;
}

static double nearest_copy(double value, double wanted, double spacing)
{
    return value + spacing * floor((wanted - value) / spacing + 0.5);
}

/* The way from the leader's body to the follower's, or to the copy of it across wrapped edges that makes
 * the way most like `wanted`. */
static Vector body_lag(const World *world, int index, Vector lag, Vector wanted)
{
    if (world->bodies[index].water == NO_INDEX) return lag;
    const Water *water = world->waters[world->bodies[index].water]->settings;
    if (water_wraps_x(water)) lag.x = nearest_copy(lag.x, wanted.x, water->rect.width);
    if (scene_is_flat(world->scene) && water_wraps_y(water))
        lag.y = nearest_copy(lag.y, wanted.y, water->rect.height);
    return lag;
}

bool loop_settle(Loop *loop, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    if (!leader_settle(loop, diagnostics) ||
        !take_run_to(loop->follower, (loop->seam.periods - 1) * world->loop_ticks, diagnostics))
        return false;
    Snapshot *leading = world_snapshot(world), *following = world_snapshot(loop->follower->world);
    loop->lags = NEW_ARRAY(Vector, leading->body_count);
    loop->turn_lags = NEW_ARRAY(double, leading->body_count);
    for (int i = 0; i < leading->body_count; i++) {
        const BodyState *from = &leading->bodies[i], *to = &following->bodies[i];
        loop->lags[i] = body_lag(world, i, vector_subtract(to->position, from->position), (Vector){0});
        loop->turn_lags[i] = nearest_copy(to->turn - from->turn, 0, 1);
    }
    snapshot_free(leading);
    snapshot_free(following);
    return true;
}

/* `way` is 1 if `own` is the leader's, and -1 if it is the follower's. */
static void body_mix(const Loop *loop, int index, BodyState *own, const BodyState *other, double share,
                     double way)
{
    const World *world = loop->leader->world;
    Vector lag = body_lag(world, index, vector_subtract(other->position, own->position),
                          vector_scale(loop->lags[index], way));
    own->position = vector_add(own->position, vector_scale(lag, share));
    own->velocity = vector_mix(own->velocity, other->velocity, share);
    own->turn += share * nearest_copy(other->turn - own->turn, way * loop->turn_lags[index], 1);
    if (!world->bodies[index].afloat) return;
    bool flat = scene_is_flat(world->scene);
    const Water *water = world->waters[world->bodies[index].water]->settings;
    own->position = section_to_world(flat, water_wrap(water, section_from_world(flat, own->position)));
}

static void snapshot_mix(const Loop *loop, Snapshot *own, Snapshot *other, double share, double way)
{
    for (int i = 0; i < own->surface_count; i++)
        surface_mix(&own->surfaces[i], &other->surfaces[i], (float)share, &own->arena);
    for (int i = 0; i < own->body_count; i++)
        body_mix(loop, i, &own->bodies[i], &other->bodies[i], share, way);
    for (size_t i = 0; i < own->swimmer_count; i++)
        own->swimmers[i].z = mix_float(own->swimmers[i].z, other->swimmers[i].z, (float)share);
}

Snapshot *loop_at(const Loop *loop, int64_t tick, double share_of_next, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    int64_t period = world->loop_ticks, start = loop->seam.periods * period;
    Snapshot *leading = take_at(loop->leader, start + tick, share_of_next, diagnostics);
    Snapshot *following =
        leading ? take_at(loop->follower, start - period + tick, share_of_next, diagnostics) : NULL;
    if (!following) {
        snapshot_free(leading);
        return NULL;
    }
    /* Easing in and out keeps the speed of the water, as well as its height, the same across the seam. */
    double ticks = (double)tick + share_of_next, progress = clamp_double(ticks / (double)period, 0, 1);
    double followed = progress * progress * (3 - 2 * progress);
    bool leads = tick < loop->handover;
    Snapshot *own = leads ? leading : following, *other = leads ? following : leading;
    double share = leads ? followed : 1 - followed;
    if (share > 0) snapshot_mix(loop, own, other, share, leads ? 1 : -1);
    own->time = ticks / world->scene->tick_rate;
    snapshot_free(other);
    return own;
}

void loop_free(Loop *loop)
{
    free(loop->lags);
    free(loop->turn_lags);
}
