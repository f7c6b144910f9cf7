#include "sim/playback/loop.h"

#include <stdlib.h>

#include "scene/initial.h"
#include "scene/liquids.h"
#include "scene/timing.h"
#include "sim/playback/loop_liquid.h"
#include "sim/playback/loop_warnings.h"
#include "snapshot/blend.h"

enum { MIN_PERIODS = 2, TICKS_FOR_WATER = 1800, TICKS_FOR_PARTICLES = 100000, STEPS_SAMPLED = 16 };

static const double SETTLED_REMAINDER = 0.1; /* typical steps */
static const double STALLED_FRACTION = 0.98; /* of the last period's remainder */
static const double STEADY_ENERGY = 0.05;    /* the fraction by which a period may change it */
static const double FAINTEST_CHANGE = 1e-3;  /* of height, in the simulation frame's pixels */

/* How much changes in a typical tick of a period. */
typedef struct {
    double height, energy, particles;
    double last_height; /* in its last tick */
} Steps;

/* Of the waters that start with a current, which can slow with no change of height. */
static double current_energy(const World *world, const Snapshot *snapshot)
{
    double energy = 0;
    for (int i = 0; i < snapshot->surface_count; i++)
        if (water_starts_flowing(&world->scene->water.items[i]) &&
            !water_is_driven(&world->scene->water.items[i]))
            energy += snapshot->surfaces[i].energy;
    return energy;
}

static double heights_distance(const Snapshot *a, const Snapshot *b)
{
    double squares = 0, count = 0;
    for (int i = 0; i < a->surface_count; i++) {
        if (!a->surfaces[i].height) continue;
        for (size_t cell = 0; cell < surface_size(&a->surfaces[i]); cell++) {
            double change = (double)a->surfaces[i].height[cell] - b->surfaces[i].height[cell];
            squares += change * change;
        }
        count += (double)surface_size(&a->surfaces[i]);
    }
    return count > 0 ? sqrt(squares / count) : 0;
}

/* Runs the leader through one period, and measures a sample of its steps, the last among them. */
static bool leader_run_period(Loop *loop, Steps *steps, LiquidTally *liquids, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    int64_t ticks = world->clock.loop_ticks, start = ticks_elapsed(&world->clock);
    int64_t stride = ticks / STEPS_SAMPLED + 1, samples = 0;
    size_t min_particles = SIZE_MAX;
    Steps sums = {0};
    loop->handover = 1;
    liquid_tally_begin_period(liquids);
    for (int64_t tick = 1; tick <= ticks; tick++) {
        bool sampled = (ticks - tick) % stride == 0;
        Snapshot *before = sampled ? world_snapshot(world, diagnostics) : NULL;
        if (sampled && !before) return false;
        double particles = (double)world->particles.count;
        bool ran = interpolated_run_to(loop->leader, start + tick, diagnostics);
        Snapshot *after = ran && sampled ? world_snapshot(world, diagnostics) : NULL;
        if (after) {
            sums.last_height = heights_distance(before, after);
            sums.height += sums.last_height;
            sums.energy += fabs(current_energy(world, after) - current_energy(world, before));
            liquid_tally_add(liquids, before, after);
            samples++;
        }
        bool failed = !ran || (sampled && !after);
        snapshot_free(after);
        snapshot_free(before);
        if (failed) return false;
        sums.particles += fabs((double)world->particles.count - particles);
        if (tick == ticks || world->particles.count >= min_particles) continue;
        min_particles = world->particles.count;
        loop->handover = tick;
    }
    *steps = (Steps){sums.height / (double)samples, sums.energy / (double)samples,
                     sums.particles / (double)ticks, sums.last_height};
    return true;
}

/* Long-lived particles go on gathering for many periods. */
static int64_t longest_life(const Scene *scene)
{
    double life = 0;
    for (int i = 0; i < scene->emitters.count; i++)
        life = max_double(life, scene->emitters.items[i].life);
    return scene_tick_at(scene, life);
}

static int64_t periods_in(const World *world, int64_t ticks)
{
    return (ticks + world->clock.loop_ticks - 1) / world->clock.loop_ticks;
}

static int64_t expect_periods(const Loop *loop, bool gathering)
{
    const World *world = loop->leader->world;
    int64_t life = longest_life(world->scene), periods = periods_in(world, TICKS_FOR_WATER);
    int64_t for_particles = 1 + periods_in(world, life < TICKS_FOR_PARTICLES ? life : TICKS_FOR_PARTICLES);
    if (gathering && for_particles > periods) periods = for_particles;
    if (periods <= loop->seam.periods) periods = loop->seam.periods + 1;
    return periods > MIN_PERIODS ? periods : MIN_PERIODS;
}

Loop loop_create(InterpolatedWorld *leader, InterpolatedWorld *follower)
{
    Loop loop = {.leader = leader, .follower = follower};
    loop.expected_periods = expect_periods(&loop, false);
    return loop;
}

static bool loop_is_settled(const Loop *loop, double last_remainder, bool gathering,
                            const LiquidTally *liquids)
{
    const World *world = loop->leader->world;
    int64_t followed = (loop->seam.periods - 1) * world->clock.loop_ticks;
    if (loop->seam.periods < MIN_PERIODS) return false;
    if (gathering && followed < TICKS_FOR_PARTICLES) return false;
    bool stalled =
        loop->seam.remainder > STALLED_FRACTION * last_remainder && 3 * followed >= TICKS_FOR_WATER;
    return ((loop->seam.remainder <= SETTLED_REMAINDER || stalled) && liquids_are_steady(liquids)) ||
           followed + world->clock.loop_ticks >= TICKS_FOR_WATER;
}

static bool particles_gather(const Loop *loop, const Snapshot *before, const Snapshot *after)
{
    const World *world = loop->leader->world;
    return after->particles.count > before->particles.count &&
           longest_life(world->scene) > (loop->seam.periods - 1) * world->clock.loop_ticks;
}

/* A change that no sampled tick showed counts as spread over the period. */
static double in_steps(const Loop *loop, double change, double step)
{
    return step > 0 ? change / step : change > 0 ? (double)loop->leader->world->clock.loop_ticks : 0;
}

/* Completes the remainder from the two ends of the last period, and warns of what does not repeat. */
static void seam_finish(Loop *loop, Steps steps, const Snapshot *before, const Snapshot *after,
                        Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    Seam *seam = &loop->seam;
    double height = heights_distance(before, after);
    double energy = fabs(current_energy(world, after) - current_energy(world, before));
    if (steps.height == 0) seam->remainder = in_steps(loop, height, 0);
    if (seam->remainder > SETTLED_REMAINDER) {
        if (height * sim_pixels_per_unit(world->scene) > FAINTEST_CHANGE)
            loop_warn_of_waves(seam->periods, seam->remainder, diagnostics);
    } else if (energy > STEADY_ENERGY * fabs(current_energy(world, before))) {
        seam->remainder = in_steps(loop, energy, steps.energy);
        loop_warn_of_energy(seam->periods, current_energy(world, before), current_energy(world, after),
                            diagnostics);
    }
    if (!particles_gather(loop, before, after)) return;
    size_t gained = after->particles.count - before->particles.count;
    seam->remainder = max_double(seam->remainder, in_steps(loop, (double)gained, steps.particles));
    loop_warn_of_particles(seam->periods, gained, diagnostics);
}

/* The seam's figures are the larger of the heights' and the liquids'. */
static void seam_add_liquids(Loop *loop, const LiquidTally *liquids, const Snapshot *before,
                             const Snapshot *after, Diagnostics *diagnostics)
{
    Seam *seam = &loop->seam;
    seam->step = max_double(seam->step, in_steps(loop, liquids->last_step, liquids->step));
    seam->remainder = max_double(
        seam->remainder, in_steps(loop, liquids_distance(liquids->scene, before, after), liquids->step));
    liquids_warn_if_unsteady(liquids, seam->periods, diagnostics);
}

static bool leader_settle(Loop *loop, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    if (!interpolated_run_to(loop->leader, 0, diagnostics)) return false;
    Snapshot *before = world_snapshot(world, diagnostics);
    if (!before) return false;
    LoopStart start = loop_start_record(before);
    LiquidTally liquids = liquid_tally_create(world->scene);
    bool settled = false;
    for (Steps steps; !settled && leader_run_period(loop, &steps, &liquids, diagnostics);) {
        Snapshot *after = world_snapshot(world, diagnostics);
        if (!after) break;
        double last_remainder = loop->seam.remainder, scale = steps.height > 0 ? 1 / steps.height : 0;
        loop->seam = (Seam){loop->seam.periods + 1, steps.last_height * scale,
                            heights_distance(before, after) * scale};
        bool gathering = particles_gather(loop, before, after);
        settled = loop_is_settled(loop, last_remainder, gathering, &liquids);
        loop->expected_periods = settled ? loop->seam.periods : expect_periods(loop, gathering);
        if (settled) {
            loop_warn_of_changes(world, &start, after, diagnostics);
            seam_finish(loop, steps, before, after, diagnostics);
            seam_add_liquids(loop, &liquids, before, after, diagnostics);
        }
        snapshot_free(before);
        before = after;
    }
    snapshot_free(before);
    loop_start_free(&start);
    liquid_tally_free(&liquids);
    return settled;
}

static double nearest_copy(double value, double wanted, double spacing)
{
    return value + spacing * floor((wanted - value) / spacing + 0.5);
}

/* The offset from the leader's body to the follower's, or to the copy of it across wrapped edges that makes
 * it most like `wanted`. */
static Vector body_lag(const World *world, int index, Vector lag, Vector wanted)
{
    if (world->bodies.items[index].water == NO_INDEX) return lag;
    const Water *water = world->waters[world->bodies.items[index].water]->settings;
    if (water_wraps_x(water)) lag.x = nearest_copy(lag.x, wanted.x, water->rect.width);
    if (scene_is_3d(world->scene) && water_wraps_y(water))
        lag.y = nearest_copy(lag.y, wanted.y, water->rect.height);
    return lag;
}

bool loop_settle(Loop *loop, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    if (!leader_settle(loop, diagnostics) ||
        !interpolated_run_to(loop->follower, (loop->seam.periods - 1) * world->clock.loop_ticks, diagnostics))
        return false;
    Snapshot *leading = world_snapshot(world, diagnostics);
    Snapshot *following = leading ? world_snapshot(loop->follower->world, diagnostics) : NULL;
    if (!following) {
        snapshot_free(leading);
        return false;
    }
    loop->lags = NEW_ARRAY(Vector, leading->body_count);
    loop->angle_lags = NEW_ARRAY(double, leading->body_count);
    for (int i = 0; i < leading->body_count; i++) {
        const BodyState *from = &leading->bodies[i], *to = &following->bodies[i];
        loop->lags[i] = body_lag(world, i, vector_subtract(to->position, from->position), (Vector){0});
        loop->angle_lags[i] = nearest_copy(to->angle - from->angle, 0, 1);
    }
    snapshot_free(leading);
    snapshot_free(following);
    return true;
}

/* `sign` is 1 if `own` is the leader's, and -1 if it is the follower's. */
static void body_mix(const Loop *loop, int index, BodyState *own, const BodyState *other, double weight,
                     double sign)
{
    const World *world = loop->leader->world;
    Vector lag = body_lag(world, index, vector_subtract(other->position, own->position),
                          vector_scale(loop->lags[index], sign));
    own->position = vector_add(own->position, vector_scale(lag, weight));
    own->velocity = vector_mix(own->velocity, other->velocity, weight);
    own->angle += weight * nearest_copy(other->angle - own->angle, sign * loop->angle_lags[index], 1);
    own->heading += weight * nearest_copy(other->heading - own->heading, 0, 1);
    own->orientation = quaternion_mix(own->orientation, other->orientation, weight);
    if (!world->bodies.items[index].afloat || world->bodies.items[index].water == NO_INDEX) return;
    bool is_3d = scene_is_3d(world->scene);
    const Water *water = world->waters[world->bodies.items[index].water]->settings;
    own->position = to_world_frame(is_3d, water_wrap(water, to_sim_frame(is_3d, own->position)));
}

static void snapshot_mix(const Loop *loop, Snapshot *own, Snapshot *other, double weight, double sign)
{
    for (int i = 0; i < own->surface_count; i++)
        surface_mix(&own->surfaces[i], &other->surfaces[i], (float)weight, &own->arena);
    for (int i = 0; i < own->body_count; i++)
        body_mix(loop, i, &own->bodies[i], &other->bodies[i], weight, sign);
    for (size_t i = 0; i < own->swimmer_count; i++)
        own->swimmers[i].z = mix_float(own->swimmers[i].z, other->swimmers[i].z, (float)weight);
}

Snapshot *loop_at(const Loop *loop, int64_t tick, double t, Diagnostics *diagnostics)
{
    const World *world = loop->leader->world;
    int64_t period = world->clock.loop_ticks, start = loop->seam.periods * period;
    Snapshot *leading = interpolated_at(loop->leader, start + tick, t, diagnostics);
    Snapshot *following =
        leading ? interpolated_at(loop->follower, start - period + tick, t, diagnostics) : NULL;
    if (!following) {
        snapshot_free(leading);
        return NULL;
    }
    /* Easing in and out keeps the speed of the water, as well as its height, the same across the seam. */
    double ticks = (double)tick + t, progress = clamp_double(ticks / (double)period, 0, 1);
    double followed = progress * progress * (3 - 2 * progress);
    bool leads = tick < loop->handover;
    Snapshot *own = leads ? leading : following, *other = leads ? following : leading;
    double weight = leads ? followed : 1 - followed;
    if (weight > 0) snapshot_mix(loop, own, other, weight, leads ? 1 : -1);
    own->time = ticks / world->scene->tick_rate;
    if (weight > 0 && scene_has_liquid(world->scene))
        own->other = other;
    else
        snapshot_free(other);
    return own;
}

void loop_free(Loop *loop)
{
    free(loop->lags);
    free(loop->angle_lags);
}
