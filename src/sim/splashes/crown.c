#include "sim/splashes/crown.h"

#include "scene/spray_strength.h"
#include "sim/ground/geometry.h"
#include "water/common/crater.h"

static const double FAT_RADIUS = 0.06, FINE_RADIUS = 0.022; /* crater widths; less past 0.5 m */
static const double FASTEST = 9;                            /* m/s, for a crater 1 m wide */
static const double HALF_SPEED_IMPACT = 3;                  /* m/s */
static const double BEARING_STEP = 0.3819660112501051;      /* GOLDEN_TURN, in full */
static const double SPARE_FLIGHT = 1.5;                     /* of the longest time to fall back */

enum { DROPLETS_PER_JET_DROPLET = 7 };
enum { BODY_IN_POOL = 4 }; /* times as many droplets, to stand out against the foam */
enum { DRAW_RANK, DRAW_BEARING, DRAW_LEAN, DRAW_RADIUS };

/* Those that miss the water end soon after they would have landed. */
static Flight crown_flight(const Scene *scene, const ParticleSystem *system, int water, double fastest)
{
    Flight flight = particles_flight(system, scene, SOURCE_SPRAY - water);
    if (scene->gravity > 0)
        flight.ticks =
            floor_within(SPARE_FLIGHT * 2 * fastest / scene->gravity * scene->tick_rate + 2, 1, flight.ticks);
    return flight;
}

void crown_throw(const Scene *scene, const WaterState *water, const SplashEvent *event,
                 ParticleSystem *system)
{
    const SplashImpulse *impulse = &event->impulse;
    int64_t count = crown_droplet_count(impulse->speed, impulse->mass);
    if (event->solid && water_has_flow(water->settings)) count *= BODY_IN_POOL;
    if (count == 0 || !particles_reserve(system, count)) return;

    double width = crater_width(impulse), first_bearing = random_unit(event->key, (uint64_t)count);
    double fastest = FASTEST * sqrt(width) * impulse->speed / (impulse->speed + HALF_SPEED_IMPACT);
    fastest = min_double(fastest, 1.2 * impulse->speed) * sqrt(event->scale);
    int material_id = event->droplets.emitter.index;
    Flight flight = crown_flight(scene, system, event->water, fastest);
    for (int64_t i = 0; i < count; i++) {
        RandomKey key = random_branch(event->key, (uint64_t)i);
        double rank = ((double)i + random_unit(key, DRAW_RANK)) / (double)count;
        bool in_jet = !event->solid && i % DROPLETS_PER_JET_DROPLET == DROPLETS_PER_JET_DROPLET - 1;
        double bearing =
            first_bearing + (double)i * BEARING_STEP + random_between(key, DRAW_BEARING, 0, 0.04);
        double lean = (in_jet ? 3 : 22 + 12 * rank) + random_between(key, DRAW_LEAN, -3, 3); /* degrees */
        lean *= event->flare;
        Vector outward = {cos_turns(bearing), sin_turns(bearing), 0};
        Vector direction = vector_scale(outward, sin_turns(lean / 360));
        direction.z = cos_turns(lean / 360);

        Vector foot = vector_add_scaled((Vector){impulse->x, impulse->y, 0}, outward,
                                        in_jet ? 0 : width / 2 * event->scale);
        Vector position = water_nearest(water->settings, to_sim_frame(true, foot));
        position.y = water_surface_y(water, position);
        double fineness = clamp_double(rank + random_between(key, DRAW_RADIUS, -0.2, 0.2), 0, 1);
        Launch launch = {
            .position = to_world_frame(true, position),
            .velocity = vector_scale(direction, fastest * mix_double(0.5, 1, rank)),
            .radius = material_id != NO_INDEX ? scene->emitters.items[material_id].radius
                                              : mix_double(FAT_RADIUS, FINE_RADIUS, fineness) *
                                                    min_double(width, sqrt(width / 2)),
            .material_id = splash_material_id(event),
            .over_life_id = splash_over_life_id(scene, event),
        };
        launch.life_ticks = ticks_in_air(scene, launch.velocity.z);
        launch.radius *= event->scale;
        particles_add(system, &launch, &flight);
    }
}
