#include "sim/crowd/bather.h"

#include "base/maths.h"
#include "sim/pool/pool.h"

static const float ADULT_LENGTH = 1.75f; /* metres */
static const double CHILD_SHARE = 0.3;
static const double LANE_SIDE = 0.22; /* lane widths from its middle */

/* In body lengths. */
static const float SWIMMING_SUNK = 0.05f, TREADING_SUNK = 0.1f, DIVING_SUNK = 0.55f;
static const float STANDING_CHEST = 0.72f, WADING_CHEST = 0.4f, LYING_CHEST = 0.12f; /* above the floor */
static const float LEGS_REACH = 0.7f, ROOM_TO_LIE = 0.6f, SIGHT = 1.1f, SPLASH_RANGE = 1.7f;

static const float SHARPEST_TURN = 2.2f; /* radians a second */
static const float DRIFT_SHARE = 0.6f;   /* of the flow; a swimmer resists the rest */
static const float JOSTLE_SPEED = 0.9f;  /* m/s */

enum { DRAW_AGE, DRAW_LENGTH, DRAW_HEADING, DRAW_STROKE, DRAW_LOOK, DRAW_PACE, DRAW_PATIENCE, DRAW_SPELLS };
enum { DRAW_PASTIME, DRAW_CURVE };

bool laps_run_along_x(Rect rect) { return rect.width >= rect.height; }

double lane_line(const Venue *venue, int lane, double way)
{
    Rect rect = venue->water->settings->rect;
    double share = (lane + 0.5 + LANE_SIDE * way) / venue->settings->lanes;
    return laps_run_along_x(rect) ? rect.y + share * rect.height : rect.x + share * rect.width;
}

static void bather_take_lane(Bather *bather, const Venue *venue, int lane)
{
    Swimmer *pose = &bather->pose;
    bool along_x = laps_run_along_x(venue->water->settings->rect);
    float way = copysignf(1, pose->heading_x), line = (float)lane_line(venue, lane, way);
    Pair place = {along_x ? pose->x : line, along_x ? line : pose->y};
    bather->lane = lane;
    pose->heading_x = along_x ? way : 0;
    pose->heading_y = along_x ? 0 : way;
    if (room_at(&venue->room, place.x, place.y) <= 0) return;
    pose->x = place.x;
    pose->y = place.y;
}

Bather bather_create(const Venue *venue, RandomKey key, int index, Vector place)
{
    int lanes = venue->settings->lanes;
    bool child = lanes == 0 && random_unit(key, DRAW_AGE) < CHILD_SHARE;
    double heading = random_unit(key, DRAW_HEADING);
    Swimmer pose = {
        .x = (float)place.x,
        .y = (float)place.y,
        .z = (float)venue->water->settings->level,
        .heading_x = (float)cos_turns(heading),
        .heading_y = (float)sin_turns(heading),
        .length = (float)random_between(key, DRAW_LENGTH, child ? 1.1 : 1.55, child ? 1.45 : 1.9),
        .look = (uint32_t)random_branch(key, DRAW_LOOK),
    };
    Bather bather = {.pose = pose, .key = key, .stroke = random_unit(key, DRAW_STROKE)};
    if (lanes > 0) bather_take_lane(&bather, venue, index % lanes);
    return bather;
}

/* A few seconds given to one pastime. It follows from the time alone, so nothing is remembered. */
typedef struct {
    Pastime pastime;
    float progress; /* from 0 to 1 */
    float curve;    /* radians a second by which it wanders */
} Spell;

static Spell spell_at(RandomKey key, double time)
{
    static const Pastime CHANCES[] = {PASTIME_SWIM, PASTIME_SWIM, PASTIME_SWIM,   PASTIME_SWIM, PASTIME_SWIM,
                                      PASTIME_REST, PASTIME_REST, PASTIME_SPLASH, PASTIME_DIVE};
    double spells = time / random_between(key, DRAW_PATIENCE, 4, 7) + random_unit(key, DRAW_SPELLS);
    double whole = floor(spells);
    key = random_branch(random_branch(key, DRAW_SPELLS), (uint64_t)(int64_t)whole);
    return (Spell){CHANCES[random_branch(key, DRAW_PASTIME) % COUNT_OF(CHANCES)], (float)(spells - whole),
                   (float)random_between(key, DRAW_CURVE, -0.3, 0.3)};
}

static float pair_ahead(const Swimmer *pose, Pair way)
{
    return way.x * pose->heading_x + way.y * pose->heading_y;
}
static float pair_right(const Swimmer *pose, Pair way)
{
    return way.y * pose->heading_x - way.x * pose->heading_y;
}

/* The rate of turning toward `way`, in proportion to its length. */
static float turning_toward(const Swimmer *pose, Pair way)
{
    float right = pair_right(pose, way);
    return pair_ahead(pose, way) >= 0 ? right : copysignf(pair_length(way), right);
}

static float room_near(const Swimmer *pose, const Room *room, double ahead, double right)
{
    Vector place = swimmer_place(pose, ahead, right);
    return (float)room_at(room, place.x, place.y) / pose->length;
}

/* Turns it from what lies ahead, and returns how clear the way is, from 0 to 1. */
static float bather_avoid_shore(Bather *bather, const Room *room)
{
    const Swimmer *pose = &bather->pose;
    float here = room_near(pose, room, 0, 0);
    if (here > 2 * SIGHT) return 1;
    float ahead = room_near(pose, room, ROOM_TO_LIE, 0), far = room_near(pose, room, SIGHT, 0);
    float side = room_near(pose, room, ROOM_TO_LIE, 0.5) - room_near(pose, room, ROOM_TO_LIE, -0.5);
    float wanted = min_float(ROOM_TO_LIE, (float)room->most / pose->length / 2);
    float urgency = 1 - smoothstep(0, 1.5f * wanted, min_float(ahead, far));
    /* Facing a wall squarely, it keeps turning the way that it began. */
    side += 0.15f * bather->turning;
    bather->wanted_turning = mix_float(bather->wanted_turning, copysignf(SHARPEST_TURN, side), urgency);
    return smoothstep(0.3f * wanted, wanted, ahead);
}

/* Steers for its lane, and round at the end of it. Returns how clear the way is, from 0 to 1. */
static float bather_swim_laps(Bather *bather, const Venue *venue)
{
    const Swimmer *pose = &bather->pose;
    bool along_x = laps_run_along_x(venue->water->settings->rect);
    float way = copysignf(1, along_x ? pose->heading_x : pose->heading_y),
          reach = way * ROOM_TO_LIE * pose->length;
    if (room_at(&venue->room, pose->x + (along_x ? reach : 0), pose->y + (along_x ? 0 : reach)) < 0.1)
        way = -way;
    float astray = (float)lane_line(venue, bather->lane, way) - (along_x ? pose->y : pose->x);
    astray = clamp_float(0.6f * astray, -1, 1);
    Pair course = along_x ? (Pair){way, astray} : (Pair){astray, way};
    bather->wanted_turning = 2.5f * turning_toward(pose, course);
    return smoothstep(0, 0.8f, pair_ahead(pose, course));
}

static Pastime pastime_possible(Pastime pastime, const Swimmer *pose, float depth, Company company)
{
    float distance = pair_length(company.nearest);
    if (pastime == PASTIME_SPLASH && !(distance > 0 && distance < SPLASH_RANGE * pose->length))
        return PASTIME_SWIM;
    return pastime == PASTIME_DIVE && depth < 0.6f * pose->length ? PASTIME_SWIM : pastime;
}

static float bather_water_depth(const Bather *bather, const Venue *venue)
{
    return (float)(venue->water->settings->level - room_floor(&venue->room, bather->pose.x, bather->pose.y));
}

static float dive_depth(float length, float water_depth)
{
    return min_float(DIVING_SUNK * length, water_depth - 2 * LYING_CHEST * length);
}

float bather_dive_depth(const Bather *bather, const Venue *venue)
{
    return dive_depth(bather->pose.length, bather_water_depth(bather, venue));
}

static float adult_pace(const Bather *bather, const Venue *venue)
{
    return (float)(venue->settings->speed * random_between(bather->key, DRAW_PACE, 0.8, 1.15));
}

float bather_pace(const Bather *bather, const Venue *venue)
{
    return adult_pace(bather, venue) * bather->pose.length / ADULT_LENGTH;
}

static void bather_choose_pose(Bather *bather, Spell spell, float depth, float clear, float crawl)
{
    float length = bather->pose.length;
    bool afoot = bather->pastime == PASTIME_REST || bather->pastime == PASTIME_SPLASH;
    bather->wanted_upright = afoot ? 1 : 1 - clear;
    bather->wanted_speed = afoot ? 0 : crawl * mix_float(0.15f, 1, clear);
    float standing =
        clamp_float(depth - STANDING_CHEST * length,
                    min_float(depth - WADING_CHEST * length, 0) - 0.15f * length, TREADING_SUNK * length);
    bather->wanted_sunk = mix_float(SWIMMING_SUNK * length, standing, bather->wanted_upright);
    /* A stroke of both arms carries it about its own length. */
    bather->stroke_rate =
        bather->pastime == PASTIME_SPLASH ? 1.1f : 0.35f + 0.55f * bather->wanted_speed / length;
    if (bather->pastime != PASTIME_DIVE || spell.progress > 0.7f) return;
    bather->wanted_sunk = dive_depth(length, depth);
    if (spell.progress < 0.2f) bather->wanted_upright -= 0.6f * clear;
}

void bather_decide(Bather *bather, const Venue *venue, Company company)
{
    const Swimmer *pose = &bather->pose;
    const Water *water = venue->water->settings;
    bool in_lanes = venue->settings->lanes > 0;
    Spell spell = in_lanes ? (Spell){.pastime = PASTIME_SWIM} : spell_at(bather->key, venue->time);
    float depth = bather_water_depth(bather, venue);
    bather->pastime = pastime_possible(spell.pastime, pose, depth, company);

    Pair away = company.repulsion;
    float pressed = pair_length(away), blocked = clamp_float(-3 * pair_ahead(pose, away), 0, 0.7f);
    bather->wanted_turning =
        spell.curve + (bather->pastime == PASTIME_REST ? 0 : 5 * turning_toward(pose, away));
    float clear = in_lanes ? bather_swim_laps(bather, venue) : bather_avoid_shore(bather, &venue->room);
    if (bather->pastime == PASTIME_SPLASH) bather->wanted_turning = 2 * turning_toward(pose, company.nearest);
    bather->wanted_turning = clamp_float(bather->wanted_turning, -SHARPEST_TURN, SHARPEST_TURN);

    float pace = adult_pace(bather, venue);
    bather_choose_pose(bather, spell, depth, clear, pace * (1 - blocked) * pose->length / ADULT_LENGTH);

    /* It draws in its legs where they would reach the shore. */
    float legroom = smoothstep(0, 0.15f, room_near(pose, &venue->room, -LEGS_REACH, 0));
    if (legroom < 1) bather->wanted_upright = mix_float(0.9f, bather->wanted_upright, legroom);

    float jostle = (in_lanes ? JOSTLE_SPEED / 3 : JOSTLE_SPEED) / max_float(pressed, 1);
    bather->drift = (Pair){away.x * jostle, away.y * jostle};
    if (!water_is_pool(water)) return;
    /* Ahead of it, the water is not yet moved by its own wake. */
    Vector ahead = swimmer_place(pose, 0.3, 0);
    PoolSample sample = pool_sample(venue->water, ahead.x, ahead.y);
    bather->drift.x += DRIFT_SHARE * sample.flow_x;
    bather->drift.y += DRIFT_SHARE * sample.flow_y;
}

void bather_float(Bather *bather, const Venue *venue)
{
    Swimmer *pose = &bather->pose;
    const WaterState *water = venue->water;
    double surface = -water_surface_y(water, (Vector){pose->x, 0, pose->y});
    double lowest = room_floor(&venue->room, pose->x, pose->y) + LYING_CHEST * pose->length;
    pose->z = (float)max_double(surface - bather->sunk, lowest);
    pose->stroke = (float)bather->stroke;
}

void bather_settle(Bather *bather, const Venue *venue)
{
    bather->speed = bather->wanted_speed;
    bather->sunk = bather->wanted_sunk;
    bather->pose.upright = bather->wanted_upright;
    bather_float(bather, venue);
}

void bather_keep_pace(Bather *bather, const Venue *venue, float speed)
{
    bather_choose_pose(bather, (Spell){.progress = 1}, bather_water_depth(bather, venue), 1, speed);
    bather_settle(bather, venue);
}
