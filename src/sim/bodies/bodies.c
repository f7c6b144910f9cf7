#include "sim/bodies/bodies.h"

#include <stdlib.h>

#include "scene/motion.h"
#include "scene/timing.h"
#include "sim/bodies/buoyancy.h"
#include "sim/bodies/contact.h"
#include "sim/bodies/hull.h"

enum { SAMPLES_A_SIDE = 3 };

static const double STEEPEST_TILT = 0.05; /* turns */
static const double TILT_RATE = 6;        /* per second */
static const double LEVEL_TILT = 1e-7;    /* turns */
/* A free body that its own splash tosses out may splash again with at most this fraction of the last speed,
 * so that the two cannot feed each other. */
static const double RESPLASH_FRACTION = 0.4;
static const double MIN_RESPLASH_SPEED = 60; /* pixels a second */

/* Before its first point and after its last, a body waits there. */
static void path_follow(bool is_3d, const Path *path, double time, BodyState *state)
{
    int passed = keyframes_passed(path_keyframes(path), time);
    if (passed == 0 || passed == path->count) {
        state->position = to_sim_frame(is_3d, path->items[max_int(passed - 1, 0)].position);
        state->velocity = (Vector){0};
        return;
    }
    const Waypoint *from = &path->items[passed - 1], *to = from + 1;
    double seconds = to->time - from->time;
    Vector start = to_sim_frame(is_3d, from->position), end = to_sim_frame(is_3d, to->position);
    state->position = vector_mix(start, end, (time - from->time) / seconds);
    state->velocity = vector_scale(vector_subtract(end, start), 1 / seconds);
}

typedef struct {
    double y, slope;
} Waterline;

/* The least-squares line through the surface over `span`, which is level and centred on `position`. */
static Waterline waterline_fit(const WaterState *water, Vector position, Vector span)
{
    Vector step = {span.x / (2 * SAMPLES_A_SIDE), 0, span.z / (2 * SAMPLES_A_SIDE)};
    double rest_y = water_rest_y(water->settings), sum = 0, moment = 0, spread = 0;
    for (int i = -SAMPLES_A_SIDE; i <= SAMPLES_A_SIDE; i++) {
        double drop = water_surface_y(water, vector_add_scaled(position, step, i)) - rest_y;
        sum += drop;
        moment += i * drop;
        spread += i * i;
    }
    return (Waterline){rest_y + sum / (2 * SAMPLES_A_SIDE + 1), moment / (spread * (step.x + step.z))};
}

/* The slope is along x. On a height field the level is the mean along both axes. */
static Waterline body_waterline(const Ground *ground, const BodyMotion *motion)
{
    const WaterState *water = ground_water(ground, motion->water);
    Vector position = body_center(motion, motion->state.position);
    Waterline line = waterline_fit(water, position, (Vector){.x = motion->size.x});
    if (water_is_height_field(water->settings))
        line.y = (line.y + waterline_fit(water, position, (Vector){.z = motion->size.z}).y) / 2;
    return line;
}

/* The water that the body is in after moving to `target`, or NO_INDEX. */
static int body_find_water(const Ground *ground, const BodyMotion *motion, Vector target)
{
    int only = motion->settings->water.index;
    double half = motion->size.y / 2, old_top = body_center(motion, motion->state.position).y - half;
    Vector bottom = {target.x, target.y + half, target.z};
    if (motion->settings->rigid) {
        int row = ground_water_at(ground, bottom, old_top, only);
        return row != NO_INDEX && water_is_particles(ground_water(ground, row)->settings) ? NO_INDEX : row;
    }
    if (!ground->is_3d || !body_is_free(motion)) return ground_water_at(ground, bottom, old_top, only);
    int water = body_support(ground, motion, (Vector){target.x, motion->state.position.y, target.z}).water;
    bool meets = water != NO_INDEX && (only == NO_INDEX || only == water);
    return meets && water_catches(ground_water(ground, water), bottom, old_top) ? water : NO_INDEX;
}

static void body_set_water(const Ground *ground, BodyMotion *motion, int water)
{
    motion->water = water;
    motion->airborne = water == NO_INDEX;
    if (water != NO_INDEX) motion->surface_y = body_waterline(ground, motion).y;
}

Bodies bodies_create(const TickClock *clock, const Ground *ground)
{
    const Scene *scene = clock->scene;
    bool is_3d = scene_is_3d(scene);
    Bodies bodies = {clock, ground, NEW_ARRAY(BodyMotion, scene->bodies.count)};
    for (int i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        const Waypoint *first = body->path.count > 0 ? body->path.items : NULL;
        bodies.items[i] = (BodyMotion){
            .settings = body,
            .state.position = to_sim_frame(is_3d, first ? first->position : body->position),
            .state.angle = body->rigid && !is_3d ? body->angle.z / 360 : 0,
            .state.orientation =
                body->rigid && is_3d ? quaternion_from_degrees(body->angle) : QUATERNION_IDENTITY,
            .size = sim_frame_size(is_3d, body->size),
            .start_tick = scene_tick_at(scene, scene->loop && first ? first->time : body->start),
        };
    }
    bodies_start(&bodies);
    return bodies;
}

void bodies_free(Bodies *bodies) { free(bodies->items); }

void body_follow_path(const TickClock *clock, const BodyMotion *motion, double ahead, BodyState *state)
{
    double time = ((double)(motion->start_tick + ticks_since(clock, motion->start_tick)) + ahead) /
                  clock->scene->tick_rate;
    path_follow(scene_is_3d(clock->scene), &motion->settings->path, time, state);
}

/* In a loop a body starts afresh each period, unless it floats from the first. */
static void body_restart(const Scene *scene, BodyMotion *motion)
{
    motion->restarted = true;
    motion->ended = motion->state;
    if (body_is_free(motion))
        motion->state = (BodyState){.position = to_sim_frame(scene_is_3d(scene), motion->settings->position),
                                    .orientation = QUATERNION_IDENTITY};
}

void body_start_in_water(const Bodies *bodies, BodyMotion *motion, bool in_liquid)
{
    body_set_water(bodies->ground, motion,
                   body_find_water(bodies->ground, motion, body_center(motion, motion->state.position)));
    motion->afloat = bodies->clock->scene->loop && !motion->restarted && body_is_free(motion) &&
                     motion->settings->density < 1 && (in_liquid || motion->water != NO_INDEX);
}

void bodies_start(Bodies *bodies)
{
    const Scene *scene = bodies->clock->scene;
    const Ground *ground = bodies->ground;
    for (int i = 0; i < scene->bodies.count; i++) {
        BodyMotion *motion = &bodies->items[i];
        BodyState *state = &motion->state;
        int64_t age = ticks_since(bodies->clock, motion->start_tick);
        motion->restarted = false;
        motion->started = scene->loop ? age == 0 && !motion->afloat : !state->present && age >= 0;
        if (!motion->started) continue;
        if (state->present) body_restart(scene, motion);
        state->present = true;
        state->velocity = to_sim_frame(scene_is_3d(scene), motion->settings->velocity);
        if (!body_is_free(motion)) body_follow_path(bodies->clock, motion, 0, state);
        motion->water = NO_INDEX;
        if (motion->settings->rigid) continue;
        body_start_in_water(bodies, motion, false);
        if (body_is_free(motion) && motion->water == NO_INDEX)
            state->position.y = min_double(
                state->position.y, body_support(ground, motion, state->position).y - motion->size.y / 2);
    }
}

void bodies_begin_period(Bodies *bodies)
{
    const Scene *scene = bodies->clock->scene;
    for (int i = 0; i < scene->bodies.count; i++) {
        WaterEntry *entry = &bodies->items[i].state.entry;
        if (entry->speed > 0) entry->time -= scene_loop_period(scene);
    }
}

/* The body a tick later if nothing stops it: on its path, or falling by symplectic Euler. */
static BodyState body_predict(const TickClock *clock, const BodyMotion *motion)
{
    BodyState next = motion->state;
    if (!body_is_free(motion)) {
        body_follow_path(clock, motion, 1, &next);
        if (motion->settings->steered && motion->settings->rigid)
            next.position.y = motion->state.position.y + motion->state.velocity.y / clock->scene->tick_rate;
        return next;
    }
    double seconds = 1 / clock->scene->tick_rate;
    next.velocity.y += clock->scene->gravity * seconds;
    next.position = vector_add_scaled(next.position, next.velocity, seconds);
    return next;
}

static const double PLUGGING_DENSITY = 0.5; /* a lighter body stays in its own crater */

bool body_enter_water(Bodies *bodies, int index, SplashEvent *splash)
{
    const Scene *scene = bodies->clock->scene;
    BodyMotion *motion = &bodies->items[index];
    BodyState *state = &motion->state;
    if (!state->present || !motion->airborne) return false;
    Vector start = body_center(motion, state->position);
    Vector target = body_center(motion, body_predict(bodies->clock, motion).position);
    int entered = body_find_water(bodies->ground, motion, target);
    if (entered == NO_INDEX) return false;
    bool tossed = (body_is_free(motion) || motion->settings->steered) && motion->water != NO_INDEX &&
                  state->entry.speed > 0;
    body_set_water(bodies->ground, motion, entered);

    const WaterState *water = ground_water(bodies->ground, entered);
    double speed = (target.y - start.y) * scene->tick_rate;
    if (tossed) speed = min_double(speed, state->entry.speed * RESPLASH_FRACTION);
    double surface_y = water_surface_y(water, target);
    bool from_above = start.y - motion->size.y / 2 < surface_y;
    bool too_slow = speed * sim_pixels_per_unit(scene) <= (tossed ? MIN_RESPLASH_SPEED : 0);
    if (!water_covers(water->settings, target)) target = water_wrap(water->settings, target);
    if (!from_above || too_slow || !water_covers(water->settings, target) || water_is_dry(water, target))
        return false;
    state->entry = (WaterEntry){tick_time(bodies->clock), speed, {target.x, surface_y, target.z}};
    double width = scene_is_3d(scene) ? sqrt(motion->size.x * motion->size.z) : motion->size.x;
    *splash = (SplashEvent){
        .water = entered,
        .impulse = {target.x, target.z, speed, motion->settings->mass, width, .gentle = false},
        .scale = 1,
        .flare = 1,
        .droplets = motion->settings->droplets,
        .solid = true,
        .plugged = (body_is_free(motion) && motion->settings->density < PLUGGING_DENSITY) ||
                   water_floor_y(water->settings, target) - surface_y < motion->size.y,
        .key = tick_random_key(bodies->clock, "body", motion->settings->name, index),
    };
    return true;
}

/* Falling into its own crater is not leaving: it must be above the resting level too. */
static bool body_is_clear(const BodyMotion *motion, const WaterState *water)
{
    Vector position = body_center(motion, motion->state.position);
    double bottom = position.y + motion->size.y / 2;
    return bottom <= min_double(water_rest_y(water->settings), water_surface_y(water, position));
}

static void body_turn(const Scene *scene, const Body *body, BodyState *state, Waterline line)
{
    if (body->shape == SHAPE_BALL) {
        state->angle += state->velocity.x / scene->tick_rate / (PI * body->size.x);
        return;
    }
    double submerged = buoyancy_submerged_fraction(scene, body, state->position.y, line.y);
    double tilt = submerged > 0 && submerged < 1 ? atan2_turns(line.slope, 1) : 0;
    tilt = clamp_double(tilt, -STEEPEST_TILT, STEEPEST_TILT);
    state->angle = mix_double(state->angle, tilt, TILT_RATE / (TILT_RATE + scene->tick_rate));
    if (fabs(state->angle) < LEVEL_TILT && fabs(tilt) < LEVEL_TILT) state->angle = 0;
}

Surroundings body_surroundings(const Bodies *bodies, BodyMotion *motion, double *slope)
{
    const WaterState *water = ground_water(bodies->ground, motion->water);
    Waterline line = body_waterline(bodies->ground, motion);
    Surroundings around = {line.y, (line.y - motion->surface_y) * bodies->clock->scene->tick_rate,
                           water_has_flow(water->settings)
                               ? hull_current(water, motion->size, motion->state.position)
                               : (Vector){.x = water->settings->current}};
    motion->surface_y = line.y;
    *slope = line.slope;
    return around;
}

/* Drag alone would leave a body lagging behind the wind's waves, whose pressure pushes it as it does the
 * water. */
static void body_feel_sea(const Scene *scene, const WaterState *water, BodyMotion *motion,
                          Surroundings *around)
{
    BodyState *state = &motion->state;
    double reach = hull_sea_reach(scene, water->settings, state->position.y - around->surface_y);
    double submerged =
        buoyancy_submerged_fraction(scene, motion->settings, state->position.y, around->surface_y);
    double share = (1 + ADDED_MASS) * submerged / (motion->settings->density + ADDED_MASS * submerged);
    around->current = vector_scale(around->current, reach);
    state->velocity =
        vector_add_scaled(state->velocity, hull_surge(scene, water, motion->size, state->position),
                          reach * share / scene->tick_rate);
}

static void body_float(const Bodies *bodies, BodyMotion *motion)
{
    const Scene *scene = bodies->clock->scene;
    BodyState *state = &motion->state;
    Vector start = state->position;
    WaterState *water = ground_water(bodies->ground, motion->water);
    double slope;
    Surroundings around = body_surroundings(bodies, motion, &slope);
    if (water->settings->has.disperses && water->settings->wind.speed > 0 && scene->gravity > 0)
        body_feel_sea(scene, water, motion, &around);
    buoyancy_move(scene, motion->settings, state, around);
    body_collide(scene, bodies->ground, motion, start);
    if (motion->water == NO_INDEX) return;
    motion->airborne = motion->airborne || body_is_clear(motion, water);
    if (!scene_is_3d(scene)) body_turn(scene, motion->settings, state, (Waterline){around.surface_y, slope});
    /* Only its level motion makes a wake: bobbing would feed the waves that cause it. */
    Vector end = vector_subtract(state->position, motion->wrapped);
    start.y = end.y;
    hull_disturb(bodies->clock, water, &motion->pressure, motion->size, false, start, end);
}

/* For a body that its path has brought from `start`. */
static void body_pass_through(const Bodies *bodies, BodyMotion *motion, Vector start)
{
    WaterState *water = ground_water(bodies->ground, motion->water);
    Vector position = body_center(motion, motion->state.position);
    if (!motion->settings->rigid)
        hull_disturb(bodies->clock, water, &motion->pressure, motion->size, false, start, position);
    bool beside = !water_covers(water->settings, position);
    bool beneath = position.y - motion->size.y / 2 > water_floor_y(water->settings, position);
    motion->airborne = motion->airborne || beside || beneath || body_is_clear(motion, water);
}

void body_move(Bodies *bodies, int index)
{
    BodyMotion *motion = &bodies->items[index];
    if (!motion->state.present) return;
    if (body_is_free(motion) && motion->water != NO_INDEX) {
        body_float(bodies, motion);
        return;
    }
    Vector start = motion->state.position;
    motion->state = body_predict(bodies->clock, motion);
    if (body_is_free(motion))
        body_collide(bodies->clock->scene, bodies->ground, motion, start);
    else if (motion->water != NO_INDEX)
        body_pass_through(bodies, motion, start);
}

void body_end_rigid_move(const Bodies *bodies, BodyMotion *motion, Vector start)
{
    motion->wrapped = (Vector){0};
    if (body_is_free(motion)) body_wrap(bodies->ground, motion, start);
    if (motion->water == NO_INDEX) return;
    const Water *water = ground_water(bodies->ground, motion->water)->settings;
    Vector center = body_center(motion, motion->state.position);
    /* A wall that is pushing it in still has it. */
    bool held = bodies->ground->is_3d
                    ? water_spans(water, center)
                    : water_covers(water, motion->airborne ? center
                                                           : water_confine(water, center,
                                                                           vector_scale(motion->size, 0.5)));
    if (!body_is_free(motion))
        body_pass_through(bodies, motion, start);
    else if (held)
        motion->airborne =
            motion->airborne || body_is_clear(motion, ground_water(bodies->ground, motion->water));
    else
        body_set_water(bodies->ground, motion, NO_INDEX);
}

BodyState body_snapshot(const Bodies *bodies, int index, bool for_blend)
{
    bool is_3d = scene_is_3d(bodies->clock->scene);
    const BodyMotion *motion = &bodies->items[index];
    BodyState state = for_blend && motion->restarted ? motion->ended : motion->state;
    if (for_blend) state.position = vector_subtract(state.position, motion->wrapped);
    state.position = to_world_frame(is_3d, state.position);
    state.velocity = to_world_frame(is_3d, state.velocity);
    state.entry.position = to_world_frame(is_3d, state.entry.position);
    return state;
}
