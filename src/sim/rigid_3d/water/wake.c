#include "sim/rigid_3d/water/wake.h"

#include "sim/rigid_3d/water/floating.h"

static void station_add(void *stations, const Parcel *parcel, const Immersion *part)
{
    moments_add_box((Moments *)stations + parcel->station, part->arm, part->sides, part->volume);
}

/* For the look. Lengths are in the station's widths, and speeds in √(g·width). */
static const double BOW_FOAM = 1.1, BOW_FOAM_RADIUS = 0.4, BOW_FOAM_OFFSET = 0.62, HALF_FOAM_FROUDE = 0.6;

/* The wave that a hull throws aside breaks along each of its sides. */
static void whiten_sides(const TickClock *clock, WaterState *water, Vector size, Vector center, Vector move)
{
    if (!water_has_flow(water->settings)) return;
    double width = size.x, tick_rate = clock->scene->tick_rate;
    Vector current = hull_current(water, sim_frame_size(true, size), to_sim_frame(true, center));
    Vector slip = {move.x * tick_rate - current.x, move.y * tick_rate - current.z, 0};
    double speed = vector_length(slip), froude_squared = speed * speed / (clock->scene->gravity * width);
    double breaking = froude_squared / (froude_squared + HALF_FOAM_FROUDE * HALF_FOAM_FROUDE);
    Vector aside = vector_scale(vector_normalize((Vector){-slip.y, slip.x, 0}), BOW_FOAM_OFFSET * width);
    for (int side = -1; side <= 1; side += 2)
        water->solver->add_foam(water, &(FoamSource){center.x + side * aside.x, center.y + side * aside.y,
                                                     BOW_FOAM_RADIUS * width,
                                                     BOW_FOAM * breaking * speed / (tick_rate * width)});
}

void rigid_make_wake(const Bodies *bodies, RigidBody *body, Vector travel)
{
    if (!body->patch.water) return;
    WaterState *water = ground_water(bodies->ground, body->basin);
    /* Bobbing would feed the waves that cause it. */
    if (body->drive != DRIVE_PATH) travel.z = 0;
    Moments stations[STATION_LIMIT] = {0};
    double seconds = 1 / bodies->clock->scene->tick_rate;
    rigid_immerse(body, seconds, station_add, stations);
    for (int i = 0; i < STATION_LIMIT; i++) {
        if (!(stations[i].volume > 0)) continue;
        Vector arm = rigid_arm(body, (Vector){0}), size = {body->scale, body->scale, body->scale},
               move = travel;
        if (body->shape->kind != SHAPE_BALL) {
            arm = moments_centroid(&stations[i]);
            size = moments_box_sides(&stations[i]);
            size.x = size.y = sqrt((size.x * size.x + size.y * size.y) / 2);
            move = vector_add(move, vector_cross((Vector){0, 0, body->velocity.angular.z * seconds}, arm));
        }
        Vector to = vector_add(body->center, arm);
        if (!(size.x > 0 && size.z > 0)) continue;
        hull_disturb(bodies->clock, water, &body->pressures[i], sim_frame_size(true, size),
                     to_sim_frame(true, vector_subtract(to, move)), to_sim_frame(true, to));
        if (body->drive != DRIVE_FREE && body->shape->kind != SHAPE_BALL)
            whiten_sides(bodies->clock, water, size, to, move);
    }
}
