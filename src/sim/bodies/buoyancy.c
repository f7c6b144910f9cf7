#include "sim/bodies/buoyancy.h"

#include "base/math/maths.h"

static const double WAVE_DRAG = 0.25; /* linear, per radian of bobbing; it is what ends the bobbing */
static const double MIN_DRAG = 0.5;   /* linear, per second, for scenes with little gravity */

static const double STILL_SPEED = 1e-3, STILL_ACCELERATION = 1e-2; /* in pixels and seconds */

enum { BISECTIONS = 44 };

static Vector body_size(const Scene *scene, const Body *body)
{
    return sim_frame_size(scene_is_3d(scene), body->size);
}

double buoyancy_submerged_fraction(const Scene *scene, const Body *body, double y, double surface_y)
{
    double draught = clamp_double((y - surface_y) / body_size(scene, body).y + 0.5, 0, 1);
    if (body->shape != SHAPE_BALL || draught == 0 || draught == 1) return draught;
    if (scene_is_3d(scene)) return draught * draught * (3 - 2 * draught); /* a spherical cap */
    /* A circular segment, by the half angle at the centre. */
    double cosine = 1 - 2 * draught, sine = 2 * sqrt(draught * (1 - draught));
    return 2 * atan2_turns(sine, cosine) - sine * cosine / PI;
}

/* The new downward speed is `unlifted` - `lift` x the submerged fraction. Taking that fraction at the end of
 * the tick (backward Euler) keeps the lightest, smallest body stable at any tick rate. */
static double speed_solve(const Scene *scene, const Body *body, double y, double surface_y, double seconds,
                          double unlifted, double lift)
{
    if (buoyancy_submerged_fraction(scene, body, y + (unlifted - lift) * seconds, surface_y) == 1)
        return unlifted - lift;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double submerged = (low + high) / 2;
        if (buoyancy_submerged_fraction(scene, body, y + (unlifted - lift * submerged) * seconds, surface_y) >
            submerged)
            low = submerged;
        else
            high = submerged;
    }
    return unlifted - lift * low;
}

static double speed_settle(const Scene *scene, double old_speed, double speed)
{
    bool slow = fabs(speed) * sim_pixels_per_unit(scene) < STILL_SPEED;
    bool steady =
        fabs(speed - old_speed) * scene->tick_rate * sim_pixels_per_unit(scene) < STILL_ACCELERATION;
    return slow && steady ? 0 : speed;
}

WaterDrag buoyancy_drag(const Scene *scene, Surroundings water, double y, double height)
{
    /* The surface carries along what is near it, but a splash's first jolt must not fling it. */
    double bobbing = sqrt(fabs(scene->gravity) / height);
    double nearness = clamp_double(1 - (y - water.surface_y) / height, 0, 1);
    double flow = nearness * clamp_double(water.surface_speed, -bobbing * height, bobbing * height);
    return (WaterDrag){{water.current.x, flow, water.current.z}, max_double(WAVE_DRAG * bobbing, MIN_DRAG)};
}

/* The velocity after `seconds` in the water, from Morison's equation with Archimedes' lift. For a submerged
 * fraction s, (density + ADDED_MASS s) dv/dt = (density - s) g - (linear + quadratic |slip|) slip. */
static Vector velocity_in_water(const Scene *scene, const Body *body, const BodyState *state,
                                Surroundings water, double seconds)
{
    Vector velocity = state->velocity, size = body_size(scene, body);
    double y = state->position.y, height = size.y, gained = scene->gravity * seconds;
    double lowest_y = y + max_double((velocity.y + gained) * seconds, 0);
    double submerged = buoyancy_submerged_fraction(scene, body, lowest_y, water.surface_y);

    WaterDrag drag = buoyancy_drag(scene, water, y, height);
    double flow = drag.flow.y, linear = drag.linear;

    double mass = body->density + ADDED_MASS * submerged, wetted = sqrt(submerged) * seconds;

    Vector slip = {velocity.x - water.current.x, velocity.y - flow, velocity.z - water.current.z};
    double form = FORM_DRAG * vector_length(slip);
    double drag_x = wetted * (linear + submerged * form / size.x), drag_y = wetted * (linear + form / height);
    double drag_z = size.z > 0 ? wetted * (linear + submerged * form / size.z) : 0;
    double unlifted = (mass * velocity.y + body->density * gained + drag_y * flow) / (mass + drag_y);
    double velocity_y =
        speed_solve(scene, body, y, water.surface_y, seconds, unlifted, gained / (mass + drag_y));
    return (Vector){speed_settle(scene, velocity.x, water.current.x + slip.x * mass / (mass + drag_x)),
                    speed_settle(scene, velocity.y, velocity_y),
                    speed_settle(scene, velocity.z, water.current.z + slip.z * mass / (mass + drag_z))};
}

void buoyancy_move(const Scene *scene, const Body *body, BodyState *state, Surroundings water)
{
    /* The part of the tick before it touches the water is free of drag. */
    double seconds = 1 / scene->tick_rate;
    double gap = water.surface_y - state->position.y - body_size(scene, body).y / 2;
    if (gap > 0) {
        Vector falling = {state->velocity.x, state->velocity.y + scene->gravity * seconds, state->velocity.z};
        double dry_seconds = falling.y * seconds > gap ? gap / falling.y : seconds;
        state->position = vector_add_scaled(state->position, falling, dry_seconds);
        state->velocity.y += scene->gravity * dry_seconds;
        seconds -= dry_seconds;
    }
    if (seconds <= 0) return;
    state->velocity = velocity_in_water(scene, body, state, water, seconds);
    state->position = vector_add_scaled(state->position, state->velocity, seconds);
}
