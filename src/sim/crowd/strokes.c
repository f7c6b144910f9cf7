#include "sim/crowd/strokes.h"

#include "base/math/maths.h"
#include "sim/bodies/furrow.h"
#include "water/common/crater.h"

/* In body lengths. */
static const double TRUNK_RADIUS = 0.22, TRUNK_HEAD = 0.03, LIMB_RADIUS = 0.1, DEEPEST_FELT = 0.4;

static const double TRUNK_DRAG_RATE = 2.5;             /* per second */
static const double SLAP_SECONDS = 0.02;               /* for which a hand or a foot presses */
static const double HAND_SLAP = 0.1, FOOT_SLAP = 0.03; /* metres of head */
static const double GRID_SLAP_SPEED = 12;              /* m/s of impact on a grid for each of those metres */
static const double HEAD_START = 0.06; /* seconds of flight, so that droplets leave as a fan and not a blob */
static const double HAND_FOAM = 0.35, KICK_FOAM = 1.7; /* at once; a second */

enum { SPLASH_DROPLETS = 14, MAX_STEPS = 64 };
enum { DRAW_FORWARD, DRAW_SIDEWAYS, DRAW_UPWARD, DRAW_RADIUS };

/* 1 at the surface, and 0 for a diver too deep to stir it. */
static double agent_contact(const SwimmerAgent *agent)
{
    return clamp_double(1.25 - 1.25 * agent->submersion / (DEEPEST_FELT * agent->pose.length), 0, 1);
}

/* How many footprints of this radius make one unbroken trail of the next `seconds`. */
static int trail_steps(const SwimmerAgent *agent, double seconds, double radius)
{
    return (int)min_double(agent->speed * seconds / radius + 1, MAX_STEPS);
}

static void limb_slap(const CrowdContext *shared, Vector position, double radius, double head, double foam)
{
    WaterState *water = shared->water;
    if (water_has_flow(water->settings)) {
        water->solver->add_pressure(water, &(PressureSource){.x = position.x,
                                                             .y = position.y,
                                                             .radius = radius,
                                                             .pressure_head = head,
                                                             .seconds = SLAP_SECONDS});
        water->solver->add_foam(water, &(FoamSource){position.x, position.y, radius, foam});
        return;
    }
    SplashImpulse impulse = {position.x, position.y,    GRID_SLAP_SPEED * head, crater_mass(2 * radius),
                             2 * radius, .gentle = true};
    water->solver->add_splash(water, &impulse);
}

static void hand_throw(const TickClock *clock, ParticleSystem *system, const CrowdContext *shared,
                       const SwimmerAgent *agent, Vector hand)
{
    if (!(clock->scene->gravity > 0) || !particles_reserve(system, SPLASH_DROPLETS)) return;
    int water = shared->settings->water.index;
    Flight flight = particles_flight(system, clock->scene, SOURCE_SPRAY - water);
    flight.ticks = floor_within(10 / clock->scene->gravity * clock->scene->tick_rate + 2, 1, flight.ticks);
    const SwimmerPose *pose = &agent->pose;
    hand.z = pose->z + agent->submersion;
    for (int i = 0; i < SPLASH_DROPLETS; i++) {
        RandomKey key = random_branch(random_branch(agent->key, (uint64_t)clock->tick), (uint64_t)i);
        double forward = random_between(key, DRAW_FORWARD, 1.2, 3.2);
        double sideways = random_between(key, DRAW_SIDEWAYS, -0.6, 0.6);
        Launch launch = {
            .velocity = {forward * pose->heading_x - sideways * pose->heading_y,
                         forward * pose->heading_y + sideways * pose->heading_x,
                         random_between(key, DRAW_UPWARD, 1, 3)},
            .radius = random_between(key, DRAW_RADIUS, 0.012, 0.03),
            .material_id = MATERIAL_SPRAY - water,
        };
        launch.position = vector_add_scaled(hand, launch.velocity, HEAD_START);
        particles_add(system, &launch, &flight);
    }
}

static void hand_enter(const TickClock *clock, ParticleSystem *system, const CrowdContext *shared,
                       const SwimmerAgent *agent, double contact)
{
    const SwimmerPose *pose = &agent->pose;
    double lying = 1 - fabsf(pose->upright), side = (int64_t)(2 * agent->stroke) % 2 == 0 ? 1 : -1;
    bool splashing = agent->behaviour == BEHAVIOUR_SPLASH && lying < 0.3;
    double effort = contact * (splashing ? 1 : mix_double(0.35, 1, lying));
    Vector hand = swimmer_to_world(pose, mix_double(0.22, 0.45, lying), side * mix_double(0.18, 0.1, lying));
    limb_slap(shared, hand, LIMB_RADIUS * pose->length, HAND_SLAP * effort, HAND_FOAM * effort * effort);
    if (splashing) hand_throw(clock, system, shared, agent, hand);
}

void strokes_act(const TickClock *clock, ParticleSystem *system, const CrowdContext *shared,
                 const SwimmerAgent *agent)
{
    const SwimmerPose *pose = &agent->pose;
    double contact = agent_contact(agent), speed = agent->speed;
    if (contact == 0) return;
    if (agent->hand_entered) hand_enter(clock, system, shared, agent, contact);
    if (speed < 0.05 || !water_has_flow(shared->water->settings)) return;
    /* The water is drawn toward the swimmer's own pace, without the drift, so the two cannot
     * feed each other. */
    double effort = contact * min_double(speed, 1);
    PressureSource trunk = {
        .x = pose->x,
        .y = pose->y,
        .radius = TRUNK_RADIUS * pose->length,
        .pressure_head = TRUNK_HEAD * pose->length * effort,
        .drag_rate = TRUNK_DRAG_RATE * effort,
        .velocity_x = speed * pose->heading_x,
        .velocity_y = speed * pose->heading_y,
    };
    int steps = trail_steps(agent, shared->tick_seconds, trunk.radius / 2);
    trunk.seconds = shared->tick_seconds / steps;
    for (int step = 0; step < steps; step++) {
        shared->water->solver->add_pressure(shared->water, &trunk);
        trunk.x -= trunk.velocity_x * trunk.seconds;
        trunk.y -= trunk.velocity_y * trunk.seconds;
    }
}

void strokes_kick(const CrowdContext *shared, const SwimmerAgent *agent, double seconds)
{
    const SwimmerPose *pose = &agent->pose;
    double effort = agent_contact(agent) * min_double(agent->speed, 1) * (1 - fabsf(pose->upright));
    if (effort < 0.05) return;
    double beat = sin_turns(3 * agent->stroke);
    double radius = 1.4 * LIMB_RADIUS * pose->length, lengths = agent->speed * seconds / pose->length;
    for (int step = 0, steps = trail_steps(agent, seconds, radius); step < steps; step++)
        limb_slap(shared, swimmer_to_world(pose, lengths * step / steps - 0.66, 0.06 * beat), radius,
                  FOOT_SLAP * effort * beat, KICK_FOAM * effort * min_double(seconds, 0.25));
    if (water_has_flow(shared->water->settings)) return;
    Vector from = {pose->x, water_rest_y(shared->water->settings), pose->y};
    Vector heading = {pose->heading_x, 0, pose->heading_y},
           size = vector_scale((Vector){1, 1, 1}, TRUNK_RADIUS * pose->length);
    Vector to = vector_add_scaled(from, heading, effort * seconds / 2);
    furrow_make(shared->water, size, from, to, shared->time + agent->stroke, 1 / seconds);
}
