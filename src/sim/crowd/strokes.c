#include "sim/crowd/strokes.h"

#include "base/maths.h"
#include "sim/flat/crater.h"
#include "sim/flat/wake.h"
#include "sim/pool/paddle.h"
#include "sim/pool/pool.h"

/* In body lengths. */
static const double TRUNK_RADIUS = 0.22, TRUNK_HEAD = 0.03, LIMB_RADIUS = 0.1, DEEPEST_FELT = 0.4;

static const double TRUNK_GRIP = 2.5;                  /* per second */
static const double SLAP_SECONDS = 0.02;               /* for which a hand or a foot presses */
static const double HAND_SLAP = 0.1, FOOT_SLAP = 0.03; /* metres of head */
static const double GRID_SLAP_SPEED = 12;              /* m/s of impact on a grid for each of those metres */
static const double HEAD_START = 0.06; /* seconds of flight, so that droplets leave as a fan and not a blob */
static const double HAND_FOAM = 0.35, KICK_FOAM = 1.7; /* at once; a second */

enum { SPLASH_DROPLETS = 14, MOST_STEPS = 64 };
enum { DRAW_FORWARD, DRAW_SIDEWAYS, DRAW_UPWARD, DRAW_RADIUS };

/* 1 at the surface, and 0 for a diver too deep to stir it. */
static double bather_contact(const Bather *bather)
{
    return clamp_double(1.25 - 1.25 * bather->sunk / (DEEPEST_FELT * bather->pose.length), 0, 1);
}

/* How many footprints of this radius make one unbroken trail of the next `seconds`. */
static int trail_steps(const Bather *bather, double seconds, double radius)
{
    return (int)min_double(bather->speed * seconds / radius + 1, MOST_STEPS);
}

static void limb_slap(const Venue *venue, Vector place, double radius, double head, double foam)
{
    WaterState *water = venue->water;
    if (water_is_pool(water->settings)) {
        paddle_act(
            water,
            &(Paddle){.x = place.x, .y = place.y, .radius = radius, .head = head, .seconds = SLAP_SECONDS});
        pool_add_foam(water, place.x, place.y, radius, foam);
        return;
    }
    Impact impact = {place.x,    place.y,       GRID_SLAP_SPEED * head, crater_mass(2 * radius),
                     2 * radius, .gentle = true};
    water->model->splash(water, &impact);
}

static void hand_throw(World *world, const Venue *venue, const Bather *bather, Vector hand)
{
    if (!(world->scene->gravity > 0) || !world_reserve_particles(world, SPLASH_DROPLETS)) return;
    int water = venue->settings->water.index;
    Flight flight = swarm_flight(&world->swarm, world->scene, SOURCE_SPRAY - water);
    flight.ticks = floor_within(10 / world->scene->gravity * world->scene->tick_rate + 2, 1, flight.ticks);
    const Swimmer *pose = &bather->pose;
    hand.z = pose->z + bather->sunk;
    for (int i = 0; i < SPLASH_DROPLETS; i++) {
        RandomKey key = random_branch(random_branch(bather->key, (uint64_t)world->tick), (uint64_t)i);
        double forward = random_between(key, DRAW_FORWARD, 1.2, 3.2);
        double sideways = random_between(key, DRAW_SIDEWAYS, -0.6, 0.6);
        Launch launch = {
            .velocity = {forward * pose->heading_x - sideways * pose->heading_y,
                         forward * pose->heading_y + sideways * pose->heading_x,
                         random_between(key, DRAW_UPWARD, 1, 3)},
            .radius = random_between(key, DRAW_RADIUS, 0.012, 0.03),
            .look = LOOK_SPRAY - water,
        };
        launch.position = vector_add(hand, vector_scale(launch.velocity, HEAD_START));
        swarm_add(&world->swarm, &launch, &flight);
    }
}

static void hand_enter(World *world, const Venue *venue, const Bather *bather, double contact)
{
    const Swimmer *pose = &bather->pose;
    double lying = 1 - fabsf(pose->upright), side = (int64_t)(2 * bather->stroke) % 2 == 0 ? 1 : -1;
    bool splashing = bather->pastime == PASTIME_SPLASH && lying < 0.3;
    double effort = contact * (splashing ? 1 : mix_double(0.35, 1, lying));
    Vector hand = swimmer_place(pose, mix_double(0.22, 0.45, lying), side * mix_double(0.18, 0.1, lying));
    limb_slap(venue, hand, LIMB_RADIUS * pose->length, HAND_SLAP * effort, HAND_FOAM * effort * effort);
    if (splashing) hand_throw(world, venue, bather, hand);
}

void strokes_act(World *world, const Venue *venue, const Bather *bather)
{
    const Swimmer *pose = &bather->pose;
    double contact = bather_contact(bather), speed = bather->speed;
    if (contact == 0) return;
    if (bather->reached) hand_enter(world, venue, bather, contact);
    if (speed < 0.05 || !water_is_pool(venue->water->settings)) return;
    /* The water is drawn toward the swimmer's own pace, without the drift, so the two cannot
     * feed each other. */
    double effort = contact * min_double(speed, 1);
    Paddle trunk = {
        .x = pose->x,
        .y = pose->y,
        .radius = TRUNK_RADIUS * pose->length,
        .head = TRUNK_HEAD * pose->length * effort,
        .grip = TRUNK_GRIP * effort,
        .velocity_x = speed * pose->heading_x,
        .velocity_y = speed * pose->heading_y,
    };
    int steps = trail_steps(bather, venue->tick_seconds, trunk.radius / 2);
    trunk.seconds = venue->tick_seconds / steps;
    for (int step = 0; step < steps; step++) {
        paddle_act(venue->water, &trunk);
        trunk.x -= trunk.velocity_x * trunk.seconds;
        trunk.y -= trunk.velocity_y * trunk.seconds;
    }
}

void strokes_kick(const Venue *venue, const Bather *bather, double seconds)
{
    const Swimmer *pose = &bather->pose;
    double effort = bather_contact(bather) * min_double(bather->speed, 1) * (1 - fabsf(pose->upright));
    if (effort < 0.05) return;
    double beat = sin_turns(3 * bather->stroke);
    double radius = 1.4 * LIMB_RADIUS * pose->length, lengths = bather->speed * seconds / pose->length;
    for (int step = 0, steps = trail_steps(bather, seconds, radius); step < steps; step++)
        limb_slap(venue, swimmer_place(pose, lengths * step / steps - 0.66, 0.06 * beat), radius,
                  FOOT_SLAP * effort * beat, KICK_FOAM * effort * min_double(seconds, 0.25));
    if (water_is_pool(venue->water->settings)) return;
    Vector from = {pose->x, water_rest_y(venue->water->settings), pose->y};
    Vector way = {pose->heading_x, 0, pose->heading_y},
           size = vector_scale((Vector){1, 1, 1}, TRUNK_RADIUS * pose->length);
    Vector to = vector_add(from, vector_scale(way, effort * seconds / 2));
    wake_plough(venue->water, size, from, to, venue->time + bather->stroke, 1 / seconds);
}
