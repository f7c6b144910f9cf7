#include "sim/rigid_3d/water/bow_spray.h"

#include "sim/core/splash_event.h"
#include "sim/rigid_3d/shape/line.h"

/* Level lines that are cast at the hull in a tick. Random lines meet a convex outline evenly along its length
 * (Crofton), so each that hits stands for an equal stretch of it. */
enum { PROBES = 36 };
enum { DRAW_BEARING, DRAW_OFFSET, DRAW_COUNT, DRAW_STRENGTH, DRAW_LEAN, DRAWS }; /* of a sheet */
enum { DRAW_ALONG, DRAW_RANK, DRAW_SCATTER, DRAW_SWAY, DRAW_AGE, DRAW_RADIUS };  /* of a droplet */

/* For the look. */
static const double MIN_CLOSING = 0.8;        /* m/s; a slower hull only parts the water */
static const double DROPLETS_PER_AREA = 5000; /* for each m² that it sweeps beyond that speed */
static const double MAX_DROPLETS = 7000;      /* a second, from one stretch */
static const double FOAM_PER_LENGTH = 3;      /* for each length of a stretch that it so advances */
static const double JET_GAIN = 3.3;           /* the fastest droplets' rise, over the closing speed */
/* Metres, for a hull of 1 m. They grow as the root of its length. */
static const double FAT_RADIUS = 0.009, FINE_RADIUS = 0.003;

/* Where a hull meets the water. */
typedef struct {
    Vector position, outward; /* the second is level */
    Vector flow;
    double length;  /* of the stretch of waterline */
    double closing; /* m/s, along the hull's own normal */
    double advance; /* the hull's speed through the water along `outward` */
} Strike;

/* False if the line misses. It is cast twice, the second time at the level of the water that it found. */
static bool probe(const RigidBody *body, int index, RandomKey sheet, Strike *strike)
{
    double reach = body->scale * vector_length(body->shape->extents) / 2;
    double bearing = (index + random_unit(sheet, DRAW_BEARING)) / PROBES,
           offset = random_between(sheet, DRAW_OFFSET, -reach, reach);
    Vector way = {cos_turns(bearing), sin_turns(bearing), 0};
    Vector middle = vector_add_scaled(rigid_position(body), (Vector){-way.y, way.x, 0}, offset),
           position = middle;
    Vector own_way = quaternion_rotate(quaternion_inverse(body->orientation), way), normal = {0};
    PatchSample water = {0};
    for (int cast = 0; cast < 2; cast++) {
        water = patch_sample(&body->patch, position.x, position.y);
        middle.z = water.z;
        LineSpan span = shape_span(body->shape, rigid_to_shape(body, middle), own_way);
        if (span.low > span.high) return false;
        position = vector_add_scaled(middle, way, span.low * body->scale);
        normal = quaternion_rotate(body->orientation, span.normal);
    }
    Vector slip = vector_subtract(
        spatial_point_velocity(&body->velocity, vector_subtract(position, body->center)), water.flow);
    Vector outward = vector_normalize((Vector){normal.x, normal.y, 0});
    *strike = (Strike){position,
                       outward,
                       water.flow,
                       TAU * reach / PROBES,
                       vector_dot(slip, normal),
                       vector_dot(slip, outward)};
    return true;
}

/* Part of a sheet that leans out from the hull. Its fastest droplets are its finest. */
static Launch droplet_launch(const Scene *scene, const RigidBody *body, const Strike *strike, RandomKey sheet,
                             RandomKey key)
{
    double rank = random_unit(key, DRAW_RANK);
    /* None rises by more than half the hull's length. */
    double fastest = min_double(JET_GAIN * strike->closing, sqrt(scene->gravity * body->scale));
    double rise =
        fastest * random_between(sheet, DRAW_STRENGTH, 0.7, 1) * mix_double(0.3, 1, rank * sqrt(rank));
    double lean = random_between(sheet, DRAW_LEAN, 0.3, 0.7) + random_between(key, DRAW_SCATTER, -0.12, 0.12);
    Vector along = {-strike->outward.y, strike->outward.x, 0};
    Vector velocity =
        vector_add_scaled((Vector){strike->flow.x, strike->flow.y, max_double(strike->flow.z, 0) + rise},
                          strike->outward, max_double(strike->advance, 0) + lean * rise);
    velocity = vector_add_scaled(velocity, along, rise * random_between(key, DRAW_SWAY, -0.1, 0.1));
    Vector position = vector_add_scaled(strike->position, along,
                                        strike->length * random_between(key, DRAW_ALONG, -0.5, 0.5));
    double fineness = mix_double(rank, random_unit(key, DRAW_RADIUS), 0.5);
    SplashEvent look = {.water = body->basin, .droplets = body->motion->settings->droplets};
    return (Launch){/* They left at any time in the tick. The step that follows moves each by a whole one. */
                    .position =
                        vector_add_scaled(position, velocity, -random_unit(key, DRAW_AGE) / scene->tick_rate),
                    .velocity = velocity,
                    .radius = mix_double(FAT_RADIUS, FINE_RADIUS, fineness) * sqrt(body->scale),
                    .material_id = splash_material_id(&look),
                    .over_life_id = splash_over_life_id(scene, &look),
                    .life_ticks = ticks_in_air(scene, velocity.z)};
}

static void throw_sheet(const Scene *scene, const RigidBody *body, const Strike *strike, RandomKey sheet,
                        ParticleSystem *system)
{
    double rate =
        min_double(DROPLETS_PER_AREA * (strike->closing - MIN_CLOSING) * strike->length, MAX_DROPLETS);
    int count = floor_within(rate / scene->tick_rate + random_unit(sheet, DRAW_COUNT), 0, INT32_MAX);
    if (count == 0 || !particles_reserve(system, count)) return;
    Flight flight = particles_flight(system, scene, SOURCE_MIST);
    int longest = flight.ticks;
    for (int i = 0; i < count; i++) {
        Launch launch = droplet_launch(scene, body, strike, sheet, random_branch(sheet, (uint64_t)i + DRAWS));
        flight.ticks = floor_within(launch.life_ticks + 1, 1, longest);
        particles_add(system, &launch, &flight);
    }
}

/* Mist does not land, so this stands for the foam that it would leave. */
static void whiten(WaterState *water, const Strike *strike, double seconds)
{
    if (!water_has_flow(water->settings)) return;
    Vector beside = vector_add_scaled(strike->position, strike->outward, strike->length / 2);
    water->solver->add_foam(
        water, &(FoamSource){beside.x, beside.y, strike->length,
                             FOAM_PER_LENGTH * (strike->closing - MIN_CLOSING) * seconds / strike->length});
}

void rigid_throw_spray(const Bodies *bodies, const RigidBody *body, ParticleSystem *system)
{
    const Scene *scene = bodies->clock->scene;
    const Body *settings = body->motion->settings;
    if (!body->patch.water || !rigid_is_hull_under_way(body) || !settings->droplets.thrown ||
        !(scene->gravity > 0))
        return;
    RandomKey key =
        tick_random_key(bodies->clock, "bow spray", settings->name, (int)(body->motion - bodies->items));
    for (int i = 0; i < PROBES; i++) {
        RandomKey sheet = random_branch(key, (uint64_t)i);
        Strike strike;
        if (!probe(body, i, sheet, &strike) || !(strike.closing > MIN_CLOSING)) continue;
        WaterState *water = ground_water(bodies->ground, body->basin);
        Vector place = to_sim_frame(true, strike.position);
        if (!water_spans(water->settings, place) || water_is_dry(water, place)) continue;
        throw_sheet(scene, body, &strike, sheet, system);
        whiten(water, &strike, 1 / scene->tick_rate);
    }
}
