#include "sim/crowd/motion.h"

#include "base/maths.h"

static const float EASING = 2.5f, TURN_EASING = 5; /* per second */
static const float LEAST_ROOM = 0.25f;             /* body lengths */

static void swimmer_turn(Swimmer *pose, float radians)
{
    Pair heading = {pose->heading_x - radians * pose->heading_y, pose->heading_y + radians * pose->heading_x};
    float scale = 1 / pair_length(heading);
    pose->heading_x = heading.x * scale;
    pose->heading_y = heading.y * scale;
}

/* Takes the step unless it leads too near the shore. `room` is what it has now. */
static bool bather_try_step(Bather *bather, const Venue *venue, Pair step, double room)
{
    Swimmer *pose = &bather->pose;
    Vector target = {pose->x + step.x, 0, pose->y + step.y}, place = target;
    if (!rect_contains(venue->water->settings->rect, target.x, target.z))
        place = water_wrap(venue->water->settings, target);
    Pair rounded = {(float)place.x, (float)place.z};
    if (!(room_at(&venue->room, rounded.x, rounded.y) >= min_double(room, LEAST_ROOM * pose->length)))
        return false;
    bather->wrapped = (Pair){(float)(place.x - target.x), (float)(place.z - target.z)};
    pose->x = rounded.x;
    pose->y = rounded.y;
    return true;
}

/* No step is longer than its room, so none crosses a wall. Where one is refused, it slides along. */
static void bather_advance(Bather *bather, const Venue *venue, float seconds)
{
    const Swimmer *pose = &bather->pose;
    Pair step = {(pose->heading_x * bather->speed + bather->drift.x) * seconds,
                 (pose->heading_y * bather->speed + bather->drift.y) * seconds};
    float room = (float)room_at(&venue->room, pose->x, pose->y);
    if (step.x * step.x + step.y * step.y > room * room) {
        float scale = room / pair_length(step);
        step = (Pair){step.x * scale, step.y * scale};
    }
    bather->wrapped = (Pair){0};
    if (bather_try_step(bather, venue, step, room) || bather_try_step(bather, venue, (Pair){step.x, 0}, room))
        return;
    bather_try_step(bather, venue, (Pair){0, step.y}, room);
}

/* It arrives exactly, and so never decays into subnormal numbers. */
static float ease(float value, float wanted, float share)
{
    return fabsf(wanted - value) < 1e-6f ? wanted : mix_float(value, wanted, min_float(share, 1));
}

void bather_move(Bather *bather, const Venue *venue)
{
    float seconds = (float)venue->tick_seconds;
    bather->speed = ease(bather->speed, bather->wanted_speed, EASING * seconds);
    bather->sunk = ease(bather->sunk, bather->wanted_sunk, EASING * seconds);
    bather->pose.upright = ease(bather->pose.upright, bather->wanted_upright, EASING * seconds);
    bather->turning = ease(bather->turning, bather->wanted_turning, TURN_EASING * seconds);
    swimmer_turn(&bather->pose, min_float(seconds, 1) * bather->turning);
    bather_advance(bather, venue, seconds);

    double stroke = bather->stroke + min_float(bather->stroke_rate * seconds, 0.5f);
    bather->reached = (int64_t)(2 * stroke) != (int64_t)(2 * bather->stroke);
    bather->stroke = stroke;
    bather_float(bather, venue);
}
