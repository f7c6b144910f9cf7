#include "sim/bodies/heading.h"

#include "base/math/maths.h"
#include "sim/core/frame.h"

/* Pixels a second. A free body that is slower keeps its heading, so that bobbing does not turn it. */
static const double MIN_SPEED = 12;
static const double TURN_RATE = 1.5; /* turns a second, in 3D */

/* Of a vector in the world, the part that counts: the side view has only left and right. */
static Vector level_part(const Scene *scene, Vector vector)
{
    return (Vector){vector.x, scene_is_3d(scene) ? vector.y : 0, 0};
}

static double turns_of(Vector direction)
{
    if (direction.y == 0) return direction.x < 0 ? 0.5 : 0;
    return atan2_turns(direction.y, direction.x);
}

double body_first_heading(const Scene *scene, const Body *body)
{
    const Waypoint *points = body->path.items;
    for (int i = 1; i < body->path.count; i++) {
        Vector step = level_part(scene, vector_subtract(points[i].position, points[0].position));
        if (vector_length(step) > 0) return turns_of(step);
    }
    return turns_of(level_part(scene, body->velocity));
}

static bool path_is_closed(const Path *path)
{
    return path->count > 0 && vector_length(vector_subtract(path->items[path->count - 1].position,
                                                            path->items[0].position)) == 0;
}

bool body_carries_on(const BodyMotion *motion)
{
    return motion->restarted && path_is_closed(&motion->settings->path);
}

static void turn(const Scene *scene, BodyMotion *motion)
{
    BodyState *state = &motion->state;
    Vector velocity = level_part(scene, to_world_frame(scene_is_3d(scene), state->velocity));
    if (vector_length(velocity) * sim_pixels_per_unit(scene) <= (body_is_free(motion) ? MIN_SPEED : 0))
        return;
    double wanted = turns_of(velocity), most = TURN_RATE / scene->tick_rate;
    double remaining = wrap_double(wanted - state->heading + 0.5, 1) - 0.5;
    state->heading = scene_is_3d(scene) ? state->heading + clamp_double(remaining, -most, most) : wanted;
}

void bodies_face_motion(Bodies *bodies)
{
    const Scene *scene = bodies->clock->scene;
    for (BodyMotion *motion = bodies->items; motion < bodies->items + scene->bodies.count; motion++) {
        const Body *body = motion->settings;
        if (!body->faces_motion) continue;
        if (motion->started && !body_carries_on(motion))
            motion->state.heading = body_first_heading(scene, body);
        turn(scene, motion);
    }
}
