#include "sim/bodies/contact.h"

static const double WALL_RESTITUTION = 0.3;
static const double FLOOR_FRICTION = 3; /* per second */

enum { MAX_STEPS = 4096 };

static bool is_over_deck(const Ground *ground, Vector position)
{
    return ground_under(ground, position, NO_INDEX).water == NO_INDEX;
}

/* Whether there is deck under two opposite sides of the body, so that it is too wide to drop between them. */
static bool straddles_gap(const Ground *ground, const BodyMotion *motion, Vector position)
{
    static const double REACH = 0.45; /* of its size */
    double corner = motion->settings->shape == SHAPE_BOX ? 1 : sqrt(0.5);
    const Vector sides[] = {{1, 0, 0}, {0, 0, 1}, {corner, 0, corner}, {corner, 0, -corner}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Vector offset = {REACH * sides[i].x * motion->size.x, 0, REACH * sides[i].z * motion->size.z};
        if (is_over_deck(ground, vector_add(position, offset)) &&
            is_over_deck(ground, vector_subtract(position, offset)))
            return true;
    }
    return false;
}

Support body_support(const Ground *ground, const BodyMotion *motion, Vector position)
{
    if (motion->water != NO_INDEX) {
        const Water *own = ground_water(ground, motion->water)->settings;
        if (water_covers(own, position) && water_spans(own, position))
            return (Support){motion->water, water_floor_y(own, position)};
    }
    position.y -= motion->size.y / 2;
    int only = motion->settings->water.index;
    Support support = ground_under(ground, position, only == NO_INDEX ? motion->water : only);
    return support.water != NO_INDEX && position.y + motion->size.y / 2 < ground->deck_y &&
                   straddles_gap(ground, motion, position)
               ? (Support){NO_INDEX, min_double(support.y, ground->deck_y)}
               : support;
}

/* Goes over the move from `from` a cell at a time, pushing the body back from the outline. */
static void collide_with_outline(const Water *settings, Vector size, Vector from, BodyState *state)
{
    /* One that is coming over the rim has no wall to meet yet. */
    if (!settings->shore || water_shore_at(settings, from) <= 0) return;
    double margin = max_double(size.x, size.z) / 2;
    Vector move = {state->position.x - from.x, 0, state->position.z - from.z};
    int count = floor_within(vector_length(move) / settings->cell_size + 1, 1, MAX_STEPS);
    Vector step = vector_scale(move, 1.0 / count), position = from;
    for (int i = 0; i < count; i++) {
        Vector next = vector_add(position, step);
        double overlap = margin - water_shore_at(settings, next);
        if (overlap > 0) {
            Vector inward = water_shore_inward(settings, next);
            next = vector_add_scaled(next, inward, min_double(overlap, 2 * settings->cell_size));
            double approach = min_double(vector_dot(state->velocity, inward), 0);
            state->velocity =
                vector_subtract(state->velocity, vector_scale(inward, (1 + WALL_RESTITUTION) * approach));
        }
        if (water_shore_at(settings, next) > 0) position = next;
    }
    state->position.x = position.x;
    state->position.z = position.z;
}

/* How much of its width a basin's walls hold off, for a body at `position`: all in the water, and nothing
 * above the rim. Between the two the rim acts as a chamfer, so that a body slips off it smoothly. */
static double wall_hold(const Ground *ground, const BodyMotion *motion, const Water *water, Vector position)
{
    if (!motion->airborne) return 1;
    double rest_y = water_rest_y(water), rim_y = min_double(ground->deck_y, rest_y);
    double below_rim = position.y + motion->size.y / 2 - rim_y;
    double chamfer = min_double(rest_y - rim_y, motion->size.y / 2);
    return below_rim <= 0 ? 0 : below_rim >= chamfer ? 1 : below_rim / chamfer;
}

/* Turns a body that has moved from `start` back from the basin's walls, and carries it over wrapped edges. */
static void body_keep_inside(const Ground *ground, BodyMotion *motion, const Water *water, Vector start)
{
    BodyState *state = &motion->state;
    double hold = wall_hold(ground, motion, water, start);
    Vector size = vector_scale(motion->size, hold);
    if (hold > 0) collide_with_outline(water, size, start, state);
    /* One that is thrown in from beyond a wrapped edge keeps its course until it lands. */
    if (motion->airborne && !water_covers(water, start) && hold == 0) return;
    Vector wrapped = water_wrap(water, state->position);
    motion->wrapped = vector_subtract(wrapped, state->position);
    state->position = hold > 0 ? water_confine(water, state->position, vector_scale(size, 0.5)) : wrapped;
    if ((state->position.x - wrapped.x) * state->velocity.x < 0) state->velocity.x *= -WALL_RESTITUTION;
    if ((state->position.z - wrapped.z) * state->velocity.z < 0) state->velocity.z *= -WALL_RESTITUTION;
}

void body_wrap(const Ground *ground, BodyMotion *motion, Vector start)
{
    int water =
        motion->settings->rigid && motion->water != NO_INDEX ? motion->water : motion->settings->water.index;
    if (water == NO_INDEX) water = ground_water_over(ground, start);
    if (water == NO_INDEX || !water_covers(ground_water(ground, water)->settings, start)) return;
    Vector wrapped = water_wrap(ground_water(ground, water)->settings, motion->state.position);
    motion->wrapped = vector_subtract(wrapped, motion->state.position);
    motion->state.position = wrapped;
}

void body_collide(const Scene *scene, const Ground *ground, BodyMotion *motion, Vector start)
{
    BodyState *state = &motion->state;
    int basin = motion->water == NO_INDEX ? body_support(ground, motion, start).water : motion->water;
    motion->wrapped = (Vector){0};
    if (basin != NO_INDEX)
        body_keep_inside(ground, motion, ground_water(ground, basin)->settings, start);
    else if (!scene_is_3d(scene))
        body_wrap(ground, motion, start);

    Support support = body_support(ground, motion, (Vector){state->position.x, start.y, state->position.z});
    if (support.water != motion->water) {
        motion->water = NO_INDEX;
        motion->airborne = true;
    }
    double resting_y = support.y - motion->size.y / 2;
    if (state->position.y < resting_y) return;
    state->position.y = resting_y;
    state->velocity.y = min_double(state->velocity.y, 0);
    state->velocity.x /= 1 + FLOOR_FRICTION / scene->tick_rate;
    state->velocity.z /= 1 + FLOOR_FRICTION / scene->tick_rate;
}
