#include "sim/bodies.h"

#include "scene/motion.h"
#include "scene/timing.h"
#include "sim/buoyancy.h"
#include "sim/splashes.h"

enum { SAMPLES_A_SIDE = 3 };

static const double WALL_BOUNCE = 0.3;    /* share of speed kept */
static const double FLOOR_FRICTION = 3;   /* per second */
static const double STEEPEST_TILT = 0.05; /* turns */
static const double TILT_RATE = 6;        /* per second */
static const double LEVEL_TILT = 1e-7;    /* turns */
/* A free body that its own splash tosses out may splash again with at most this share of the last speed,
 * so that the two cannot feed each other. */
static const double RESPLASH_SHARE = 0.4;
static const double LEAST_RESPLASH_SPEED = 60; /* pixels a second */

/* Before its first point and after its last, a body waits there. */
static void path_follow(const Path *path, double time, BodyState *state)
{
    int passed = keyframes_passed(path_keyframes(path), time);
    if (passed == 0 || passed == path->count) {
        state->position = path->items[max_int(passed - 1, 0)].position;
        state->velocity = (Vector){0};
        return;
    }
    const Waypoint *from = &path->items[passed - 1], *to = from + 1;
    double seconds = to->time - from->time;
    state->position = vector_mix(from->position, to->position, (time - from->time) / seconds);
    state->velocity = vector_scale(vector_subtract(to->position, from->position), 1 / seconds);
}

typedef struct {
    double y, slope;
} Waterline;

/* The straight line that best fits the surface across the body's width. */
static Waterline waterline_fit(const WaterState *water, const Body *body, double x)
{
    double step = body->size.x / (2 * SAMPLES_A_SIDE), sum = 0, moment = 0, spread = 0;
    for (int i = -SAMPLES_A_SIDE; i <= SAMPLES_A_SIDE; i++) {
        double drop = water_surface_y(water, x + i * step) - water->settings->rect.y;
        sum += drop;
        moment += i * drop;
        spread += i * i;
    }
    return (Waterline){water->settings->rect.y + sum / (2 * SAMPLES_A_SIDE + 1), moment / (spread * step)};
}

/* The water that the body is in after moving from `old_y` to `position`, or NO_INDEX. */
static int body_find_water(const World *world, const Body *body, double old_y, Vector position)
{
    double half = body->size.y / 2;
    for (int i = 0; i < world->scene->water.count; i++)
        if ((body->water.index == NO_INDEX || body->water.index == i) &&
            water_catches(world->waters[i], position.x, old_y - half, position.y + half))
            return i;
    return NO_INDEX;
}

static void body_enter(const World *world, const Body *body, BodyMotion *motion, int water)
{
    motion->water = water;
    motion->airborne = water == NO_INDEX;
    if (water != NO_INDEX)
        motion->surface_y = waterline_fit(world->waters[water], body, motion->state.position.x).y;
}

void bodies_create(World *world)
{
    world->bodies = NEW_ARRAY(BodyMotion, world->scene->bodies.count);
    for (int i = 0; i < world->scene->bodies.count; i++) {
        const Body *body = &world->scene->bodies.items[i];
        world->bodies[i].start_tick = scene_tick_at(world->scene, body->start);
        world->bodies[i].state.position =
            body->path.count > 0 ? body->path.items[0].position : body->position;
    }
    bodies_start(world);
}

void bodies_start(World *world)
{
    for (int i = 0; i < world->scene->bodies.count; i++) {
        const Body *body = &world->scene->bodies.items[i];
        BodyMotion *motion = &world->bodies[i];
        BodyState *state = &motion->state;
        if (state->present || world->tick < motion->start_tick) continue;
        state->present = true;
        state->velocity = body->velocity;
        if (body->path.count > 0) path_follow(&body->path, world_time(world), state);
        body_enter(world, body, motion, body_find_water(world, body, state->position.y, state->position));
    }
}

/* Splashes if this tick's move, to `target`, takes an airborne body into water. */
static void body_splash_on_entry(World *world, int index, Vector target)
{
    const Scene *scene = world->scene;
    const Body *body = &scene->bodies.items[index];
    BodyMotion *motion = &world->bodies[index];
    BodyState *state = &motion->state;
    int water = motion->airborne ? body_find_water(world, body, state->position.y, target) : NO_INDEX;
    if (water == NO_INDEX) return;
    bool tossed = body->path.count == 0 && state->plunge.speed > 0;
    body_enter(world, body, motion, water);

    double speed = (target.y - state->position.y) * scene->tick_rate;
    if (tossed) speed = min_double(speed, state->plunge.speed * RESPLASH_SHARE);
    double surface_y = water_surface_y(world->waters[water], target.x);
    bool from_above = state->position.y - body->size.y / 2 < surface_y;
    if (!from_above || speed * scene->pixels_per_unit <= (tossed ? LEAST_RESPLASH_SPEED : 0)) return;
    state->plunge = (Plunge){world_time(world), speed, {target.x, surface_y, 0}};
    Strike strike = {
        .water = water,
        .impact = {target.x, target.y, speed, body->mass, body->size.x},
        .droplets = body->droplets,
        .solid = true,
        .key = world_random_key(world, "body", body->name, index),
    };
    splash_make(world, &strike);
}

/* Falling into its own crater is not leaving: it must be above the resting level too. */
static bool body_is_clear(const Body *body, const BodyMotion *motion, const WaterState *water)
{
    Vector position = motion->state.position;
    double bottom = position.y + body->size.y / 2;
    return bottom <= min_double(water->settings->rect.y, water_surface_y(water, position.x));
}

static void body_keep_inside(const Scene *scene, const Body *body, BodyMotion *motion, const Water *water)
{
    BodyState *state = &motion->state;
    double x = water_confine_x(water, state->position.x, body->size.x / 2);
    if (water_wraps(water))
        motion->wrapped_x = x - state->position.x;
    else if ((x - state->position.x) * state->velocity.x < 0)
        state->velocity.x *= -WALL_BOUNCE;
    state->position.x = x;

    double resting_y = water->rect.y + water->rect.height - body->size.y / 2;
    if (state->position.y >= resting_y) {
        state->position.y = resting_y;
        state->velocity.y = min_double(state->velocity.y, 0);
        state->velocity.x /= 1 + FLOOR_FRICTION / scene->tick_rate;
    }
}

static void body_turn(const Scene *scene, const Body *body, BodyState *state, Waterline line)
{
    if (body->shape == SHAPE_BALL) {
        state->turn += state->velocity.x / scene->tick_rate / (PI * body->size.x);
        return;
    }
    double share = buoyancy_submerged_share(body, state->position.y, line.y);
    double tilt = share > 0 && share < 1 ? atan2_turns(line.slope, 1) : 0;
    tilt = clamp_double(tilt, -STEEPEST_TILT, STEEPEST_TILT);
    state->turn = mix_double(state->turn, tilt, TILT_RATE / (TILT_RATE + scene->tick_rate));
    if (fabs(state->turn) < LEVEL_TILT && fabs(tilt) < LEVEL_TILT) state->turn = 0;
}

/* Once it has entered a water, a free body stays between that water's walls and above its floor. */
static void body_fall(World *world, int index)
{
    const Scene *scene = world->scene;
    const Body *body = &scene->bodies.items[index];
    BodyMotion *motion = &world->bodies[index];
    BodyState *state = &motion->state;
    double seconds = 1 / scene->tick_rate;
    Vector falling = {state->velocity.x, state->velocity.y + scene->gravity * seconds, 0};
    Vector target = vector_add(state->position, vector_scale(falling, seconds));
    body_splash_on_entry(world, index, target);
    if (motion->water == NO_INDEX) {
        state->position = target;
        state->velocity = falling;
        return;
    }
    const WaterState *water = world->waters[motion->water];
    Waterline line = waterline_fit(water, body, state->position.x);
    Surroundings around = {line.y, (line.y - motion->surface_y) * scene->tick_rate, water->settings->current};
    motion->surface_y = line.y;
    buoyancy_move(scene, body, state, around);
    body_keep_inside(scene, body, motion, water->settings);
    body_turn(scene, body, state, line);
    motion->airborne = motion->airborne || body_is_clear(body, motion, water);
}

static void body_travel(World *world, int index)
{
    const Body *body = &world->scene->bodies.items[index];
    BodyMotion *motion = &world->bodies[index];
    BodyState next = motion->state;
    path_follow(&body->path, (double)(world->tick + 1) / world->scene->tick_rate, &next);
    body_splash_on_entry(world, index, next.position);
    motion->state.position = next.position;
    motion->state.velocity = next.velocity;
    if (motion->airborne) return;
    const WaterState *water = world->waters[motion->water];
    Rect rect = water->settings->rect;
    bool beside = next.position.x < rect.x || next.position.x > rect.x + rect.width;
    bool beneath = next.position.y - body->size.y / 2 > rect.y + rect.height;
    motion->airborne = beside || beneath || body_is_clear(body, motion, water);
}

void bodies_step(World *world)
{
    for (int i = 0; i < world->scene->bodies.count; i++) {
        if (!world->bodies[i].state.present) continue;
        if (world->scene->bodies.items[i].path.count > 0)
            body_travel(world, i);
        else
            body_fall(world, i);
    }
}
