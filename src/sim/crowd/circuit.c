#include "sim/crowd/circuit.h"

#include "base/math/maths.h"

static const double MIN_LAP_SECONDS = 2.5; /* seconds; nobody turns full circle in less */
static const double MIN_DIVE_PERIOD = 4;   /* seconds; nobody dives in a shorter loop */
static const double DIVE_SECONDS = 3.5;    /* or 0.7 of the period, if less */
static const double SHRINK_FACTOR = 0.85;  /* of a circuit that does not fit */
static const double CLEARANCE = 0.45;      /* body lengths from the shore */
static const double MIN_RADIUS = 0.2;      /* metres of radius */
static const double DIVE_PITCH = 0.6;

enum { FIT_SAMPLES = 64, MAX_TRIES = 40 };
enum { DRAW_WINDING, DRAW_ROUNDNESS, DRAW_LAP, DRAW_DIVE };

static double circuit_length(const Circuit *circuit)
{
    return 2 * (circuit->straight + PI * circuit->radius);
}

typedef struct {
    Vector position, heading;
} PathPoint;

static Vector circuit_direction(const Circuit *circuit, double ahead, double aside)
{
    Vector axis = circuit->axis;
    aside *= circuit->winding;
    return (Vector){ahead * axis.x - aside * axis.y, ahead * axis.y + aside * axis.x, 0};
}

static PathPoint circuit_point(const Circuit *circuit, double laps)
{
    double halves = 2 * wrap_double(laps, 1), direction = halves < 1 ? 1 : -1;
    double metres = (halves < 1 ? halves : halves - 1) * circuit_length(circuit) / 2;
    double turns = max_double(metres - circuit->straight, 0) / (2 * PI * circuit->radius);
    double sine = sin_turns(turns), cosine = cos_turns(turns);
    double ahead = min_double(metres, circuit->straight) - circuit->straight / 2 + circuit->radius * sine;
    return (PathPoint){vector_add(circuit->center, circuit_direction(circuit, direction * ahead,
                                                                     -direction * circuit->radius * cosine)),
                       circuit_direction(circuit, direction * cosine, direction * sine)};
}

static Vector wrap_position(const CrowdContext *shared, Vector position)
{
    Vector wrapped = water_wrap(shared->water->settings, (Vector){position.x, 0, position.y});
    return (Vector){wrapped.x, wrapped.z, 0};
}

/* Each sample's clearance must reach the next sample too, so that no island slips between them. */
static bool circuit_fits(const Circuit *circuit, const CrowdContext *shared, double clearance)
{
    double needed = max_double(clearance, circuit_length(circuit) / (double)FIT_SAMPLES);
    for (int i = 0; i < FIT_SAMPLES; i++) {
        Vector position =
            wrap_position(shared, circuit_point(circuit, (double)i / (double)FIT_SAMPLES).position);
        if (clearance_at(&shared->clearance, position.x, position.y) < needed) return false;
    }
    return true;
}

/* Up one side of the lane and down the other. Returns the offset to the middle of the lane's length. */
static Vector circuit_layout_in_lane(Circuit *circuit, const SwimmerAgent *agent, const CrowdContext *shared,
                                     double length)
{
    Rect rect = shared->water->settings->rect;
    bool along_x = laps_run_along_x(rect);
    double out = lane_line(shared, agent->lane, 1), back = lane_line(shared, agent->lane, -1);
    *(along_x ? &circuit->center.y : &circuit->center.x) = (out + back) / 2;
    circuit->axis = (Vector){along_x, !along_x, 0};
    circuit->winding = along_x ? -1 : 1;
    circuit->radius = max_double(min_double((out - back) / 2, length / (2 * PI)), MIN_RADIUS);
    circuit->straight =
        clamp_double(length / 2 - PI * circuit->radius, 0, max_double(rect.width, rect.height));
    return along_x ? (Vector){rect.x + rect.width / 2 - circuit->center.x, 0, 0}
                   : (Vector){0, rect.y + rect.height / 2 - circuit->center.y, 0};
}

/* Within its own part of the water, so that it seldom crosses another's. */
static void circuit_layout_in_open(Circuit *circuit, const CrowdContext *shared, RandomKey key, double length)
{
    Rect rect = shared->water->settings->rect;
    double reach = sqrt(rect.width * rect.height / shared->settings->count) / 3;
    circuit->winding = random_unit(key, DRAW_WINDING) < 0.5 ? -1 : 1;
    circuit->radius = min_double(length / (2 * PI), reach) * random_between(key, DRAW_ROUNDNESS, 0.6, 1);
    circuit->straight = min_double(length / 2 - PI * circuit->radius, 2 * (reach - circuit->radius));
}

/* False if there is no room for one. */
static bool circuit_layout(Circuit *circuit, const SwimmerAgent *agent, const CrowdContext *shared,
                           RandomKey key, double length)
{
    Vector inward = {0};
    bool in_lane = shared->settings->lanes > 0;
    if (in_lane)
        inward = circuit_layout_in_lane(circuit, agent, shared, length);
    else
        circuit_layout_in_open(circuit, shared, key, length);
    double clearance =
        min_double(CLEARANCE * agent->pose.length / (in_lane ? 2 : 1), shared->clearance.max / 2);
    for (int i = 0; i < MAX_TRIES && circuit->radius >= MIN_RADIUS; i++) {
        if (circuit_fits(circuit, shared, clearance)) return true;
        if (in_lane && i < MAX_TRIES / 4) {
            circuit->center = vector_add_scaled(circuit->center, inward, 4.0 / (double)MAX_TRIES);
            continue;
        }
        if (!in_lane || circuit->straight < circuit->radius) circuit->radius *= SHRINK_FACTOR;
        circuit->straight *= SHRINK_FACTOR;
    }
    return false;
}

Circuit circuit_plan(SwimmerAgent *agent, const CrowdContext *shared, double period)
{
    const SwimmerPose *pose = &agent->pose;
    RandomKey key = random_key(agent->key, "circuit");
    Vector home = {pose->x, pose->y, 0};
    Circuit circuit = {.center = home,
                       .axis = {pose->heading_x, pose->heading_y, 0},
                       .first_lap = random_unit(key, DRAW_LAP),
                       .first_stroke = agent->stroke,
                       .dive_phase = random_unit(key, DRAW_DIVE),
                       .period = period};
    double distance = agent_cruise_speed(agent, shared) * period, speed = 0;
    bool moves = agent->behaviour == BEHAVIOUR_SWIM || agent->behaviour == BEHAVIOUR_DIVE;
    if (moves && period >= MIN_LAP_SECONDS && circuit_layout(&circuit, agent, shared, key, distance)) {
        double laps = min_double(distance / circuit_length(&circuit), period / (2 * MIN_LAP_SECONDS));
        circuit.laps = whole_repeats(laps);
        speed = circuit.laps * circuit_length(&circuit) / period;
        if (period < MIN_DIVE_PERIOD) agent->behaviour = BEHAVIOUR_SWIM;
    } else {
        circuit.center = home;
        if (moves) agent->behaviour = BEHAVIOUR_REST;
    }
    agent_snap_to_speed(agent, shared, (float)speed);
    circuit.strokes =
        min_double(whole_repeats(agent->stroke_rate * period), floor(period / shared->tick_seconds / 2));
    return circuit;
}

static void circuit_dive(const Circuit *circuit, SwimmerAgent *agent, const CrowdContext *shared,
                         double phase)
{
    double fraction = min_double(DIVE_SECONDS / circuit->period, 0.7);
    double progress = min_double(wrap_double(phase - circuit->dive_phase, 1) / fraction, 1);
    double under = (1 - cos_turns(progress)) / 2;
    agent->submersion = mix_float(agent->desired_submersion, agent_dive_depth(agent, shared), (float)under);
    agent->pose.upright = (float)(-DIVE_PITCH * max_double(sin_turns(progress), 0) * sqrt(under));
}

void circuit_follow(const Circuit *circuit, SwimmerAgent *agent, const CrowdContext *shared, double phase)
{
    SwimmerPose *pose = &agent->pose;
    if (circuit->laps > 0) {
        PathPoint point = circuit_point(circuit, circuit->first_lap + circuit->laps * phase);
        Vector position = wrap_position(shared, point.position);
        Rect rect = shared->water->settings->rect;
        agent->wrap_offset = (Vec2){(float)(rect.width * floor((position.x - pose->x) / rect.width + 0.5)),
                                    (float)(rect.height * floor((position.y - pose->y) / rect.height + 0.5))};
        pose->x = (float)position.x;
        pose->y = (float)position.y;
        pose->heading_x = (float)point.heading.x;
        pose->heading_y = (float)point.heading.y;
    }
    if (agent->behaviour == BEHAVIOUR_DIVE) circuit_dive(circuit, agent, shared, phase);
    double stroke = circuit->first_stroke + circuit->strokes * phase;
    agent->hand_entered = (int64_t)(2 * stroke) % 2 != (int64_t)(2 * agent->stroke) % 2;
    agent->stroke = stroke;
    agent_follow_surface(agent, shared);
}
