#include "sim/rigid_3d/water/wake.h"

#include "sim/rigid_3d/water/floating.h"

static void station_add(void *stations, const Parcel *parcel, const Immersion *part)
{
    moments_add_box((Moments *)stations + parcel->station, part->arm, part->sides, part->volume);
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
                     rigid_is_hull_under_way(body), to_sim_frame(true, vector_subtract(to, move)),
                     to_sim_frame(true, to));
    }
}
