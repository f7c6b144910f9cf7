#include "sim/particles/particles_step.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "scene/filling.h"
#include "scene/liquids.h"
#include "sim/particles/liquid_landing.h"
#include "sim/particles/particles_kernel.h"
#include "sim/particles/solid_contact.h"
#include "water/common/cells.h"
#include "water/common/crater.h"

enum { PARTICLES_PER_CHUNK = 8192, PARTICLES_WORTH_THREADS = 65536 };

/* A splash's droplet makes a faint ring on a height field: this wide, with the mass for a part of that width.
 */
static const double RING_WIDTH_PER_RADIUS = 10, RING_MASS_WIDTH = 0.3;

/* A droplet that fills spreads as it lands, or else a jet would raise a spike. */
static const double PUDDLE_WIDTH_PER_RADIUS = 10;

typedef struct {
    ParticleSystem *system;
    const Scene *scene;
    const Ground *ground;
    SolidContacts solids;
    float crest;
    bool has_liquid, any_area_wraps;
    const Water **emitter_waters; /* whose edges each emitter's particles cross; NULL if no water wraps */
    atomic_bool eventful;
    size_t first_ended;
    void *arrays[MAX_QUANTITIES];
} ParticleTick;

/* A y, in the simulation frame, that no surface or dry bed rises above. */
static float waters_crest(const Scene *scene, WaterState *const *waters)
{
    double crest = INFINITY;
    for (int i = 0; i < scene->water.count; i++) {
        const Water *settings = waters[i]->settings;
        if (settings->bed.values) return -INFINITY;
        crest = min_double(crest, water_rest_y(settings) - waters[i]->peak);
        crest = min_double(crest, water_floor_y(settings, (Vector){0}));
    }
    return (float)crest;
}

static bool any_water_wraps(const Scene *scene)
{
    for (int i = 0; i < scene->water.count; i++)
        if (water_wraps_x(&scene->water.items[i]) || water_wraps_y(&scene->water.items[i])) return true;
    return false;
}

/* In the simulation frame. */
static Vector particle_position(const ParticleSystem *system, size_t i)
{
    bool is_3d = system->axes == MAX_PARTICLE_AXES;
    Vector position = {system->position[0][i], system->position[1][i], is_3d ? system->position[2][i] : 0};
    return to_sim_frame(is_3d, position);
}

static float particle_fall_speed(const ParticleSystem *system, size_t i)
{
    return system->velocity[system->axes - 1][i] * system->down;
}

static bool particle_fills(const ParticleTick *tick, size_t i)
{
    int source = tick->system->source[i];
    return source > SOURCE_SPRAY && tick->scene->emitters.items[source].fills;
}

static int32_t particle_landing(const ParticleTick *tick, size_t i)
{
    const ParticleSystem *system = tick->system;
    int source = system->source[i];
    if (source == SOURCE_MIST) return FATE_FLYING;
    int only = source <= SOURCE_SPRAY ? NO_INDEX : tick->scene->emitters.items[source].water.index;
    Vector position = particle_position(system, i);
    double old_y = position.y - particle_fall_speed(system, i) * system->tick_seconds;
    /* Volume must not be lost by flying into a slope, where a particle is never above the bed. */
    if (system->axes == MAX_PARTICLE_AXES && particle_fills(tick, i) &&
        (only != NO_INDEX || tick->ground->lone))
        old_y = -INFINITY;
    int water = ground_water_at(tick->ground, position, old_y, only);
    return water == NO_INDEX ? FATE_FLYING : water;
}

/* The water that an emitter's particles belong to: its own, the only one, or one that it stands over. */
static const Water *emitter_water(const Scene *scene, const Ground *ground, const Emitter *emitter)
{
    int water = scene->water.count == 1 ? 0 : emitter->water.index;
    if (water == NO_INDEX) water = ground_water_over(ground, to_sim_frame(ground->is_3d, emitter->position));
    return water == NO_INDEX ? NULL : &scene->water.items[water];
}

/* Particles cross the wrapped edges of their water as its ripples do. */
static void particles_wrap(const ParticleTick *tick, size_t first, size_t end)
{
    ParticleSystem *system = tick->system;
    for (size_t i = first; i < end; i++) {
        int source = system->source[i];
        if (source == SOURCE_MIST) continue;
        const Water *water = source <= SOURCE_SPRAY ? &tick->scene->water.items[SOURCE_SPRAY - source]
                                                    : tick->emitter_waters[source];
        if (!water) continue;
        Vector position = water_wrap(water, particle_position(system, i));
        system->position[0][i] = (float)position.x;
        if (system->axes == MAX_PARTICLE_AXES) system->position[1][i] = (float)position.z;
    }
}

static bool any_area_wraps(const Scene *scene)
{
    for (int i = 0; i < scene->emitters.count; i++)
        if (scene->emitters.items[i].wrap) return true;
    return false;
}

/* Keeps the particles of emitters that wrap between the top and the bottom of their area. */
static void particles_wrap_in_area(const ParticleTick *tick, size_t first, size_t end)
{
    ParticleSystem *system = tick->system;
    for (size_t i = first; i < end; i++) {
        if (system->source[i] <= SOURCE_SPRAY) continue;
        const Emitter *emitter = &tick->scene->emitters.items[system->source[i]];
        double top = emitter->position.y - emitter->area.y / 2;
        if (emitter->wrap)
            system->position[1][i] =
                (float)(top + wrap_double(system->position[1][i] - top, emitter->area.y));
    }
}

/* Notes those that began under water and have now come out of it. */
static void particles_emerge(const ParticleTick *tick, size_t first, size_t end)
{
    ParticleSystem *system = tick->system;
    for (size_t i = first; i < end; i++) {
        if (system->submerged_in[i] == NO_INDEX || system->fate[i] == FATE_NOT_FINITE) continue;
        Vector position = particle_position(system, i);
        const WaterState *water = ground_water(tick->ground, system->submerged_in[i]);
        if (water_is_particles(water->settings) ? !liquid_holds(water, position)
                                                : position.y <= water_surface_y(water, position))
            system->submerged_in[i] = NO_INDEX;
    }
}

static void chunk_fly(void *context, size_t chunk)
{
    ParticleTick *tick = context;
    ParticleSystem *system = tick->system;
    size_t first = chunk * PARTICLES_PER_CHUNK;
    int count = min_int(PARTICLES_PER_CHUNK, (int)(system->count - first));
    bool eventful = KERNEL_PICK(particles_fly)(system, first, count, tick->crest);
    eventful |= solid_contacts_apply(&tick->solids, system, first, (size_t)count);
    if (tick->emitter_waters) particles_wrap(tick, first, first + (size_t)count);
    if (tick->any_area_wraps) particles_wrap_in_area(tick, first, first + (size_t)count);
    if (system->any_submerged) particles_emerge(tick, first, first + (size_t)count);
    if (tick->has_liquid)
        eventful |= liquids_catch_rising(system, tick->scene, tick->ground, first, (size_t)count);
    if (!eventful) return;
    atomic_store(&tick->eventful, true);
    for (size_t i = first; i < first + (size_t)count; i++)
        if (system->fate[i] == FATE_LOW) system->fate[i] = particle_landing(tick, i);
}

/* Whether it came in through a wall, under the surface. */
static bool came_from_beside(const ParticleSystem *system, size_t i, const WaterState *water)
{
    bool is_3d = system->axes == MAX_PARTICLE_AXES;
    Vector velocity = {system->velocity[0][i], system->velocity[1][i], is_3d ? system->velocity[2][i] : 0};
    Vector position = particle_position(system, i);
    Vector old = vector_subtract(position, vector_scale(to_sim_frame(is_3d, velocity), system->tick_seconds));
    return !water_covers(water->settings, water_wrap(water->settings, old)) &&
           old.y > water_surface_y(water, position);
}

/* Its ball of volume spreads into a square puddle, which keeps its level velocity. */
static void particle_pour(const ParticleSystem *system, size_t i, WaterState *water)
{
    Vector position = particle_position(system, i);
    const Water *settings = water->settings;
    if (!water_spans(settings, position)) return;
    double radius = system->radius[i], side = PUDDLE_WIDTH_PER_RADIUS * radius;
    if (settings->shore) /* so that it does not reach through a wall */
        side = min_double(side, cells_sample(settings, settings->shore, position.x, position.z));
    side = max_double(side, settings->cell_size);
    water->solver->add_volume(water,
                              &(VolumeSource){NO_INDEX,
                                              {position.x - side / 2, position.z - side / 2, side, side},
                                              {system->velocity[0][i], system->velocity[1][i], 0},
                                              ball_volume(radius)});
}

/* Only a particle that crossed the surface dents it. */
static void particle_splash(const ParticleTick *tick, size_t i)
{
    const ParticleSystem *system = tick->system;
    WaterState *water = ground_water(tick->ground, system->fate[i]);
    if (water_is_particles(water->settings)) {
        liquid_take_droplet(water, system, tick->scene, i);
        return;
    }
    if (particle_fills(tick, i) && water->settings->has.sources) particle_pour(system, i, water);
    if (system->submerged_in[i] == system->fate[i] || came_from_beside(system, i, water)) return;
    Vector position = particle_position(system, i);
    SplashImpulse impulse = {.x = position.x, .y = position.z, .speed = particle_fall_speed(system, i)};
    if (system->source[i] > SOURCE_SPRAY) {
        impulse.mass = tick->scene->emitters.items[system->source[i]].impact;
    } else if (scene_is_3d(tick->scene)) {
        impulse.gentle = true;
        impulse.width = RING_WIDTH_PER_RADIUS * system->radius[i];
        impulse.mass = crater_mass(RING_MASS_WIDTH * impulse.width);
    }
    if (impulse.mass > 0 && !water_is_dry(water, position)) water->solver->add_splash(water, &impulse);
}

static void quantity_close_gaps(void *context, size_t quantity)
{
    const ParticleTick *tick = context;
    const int32_t *fate = tick->system->fate;
    char *values = tick->arrays[quantity];
    size_t kept = tick->first_ended, count = tick->system->count;
    for (size_t i = kept + 1; i < count; i++) {
        memcpy(values + kept * QUANTITY_BYTES, values + i * QUANTITY_BYTES, QUANTITY_BYTES);
        kept += fate[i] == FATE_FLYING;
    }
}

bool particles_step(ParticleSystem *system, const Scene *scene, const Ground *ground, double time,
                    ThreadPool *threads)
{
    Arena arena = {0};
    ParticleTick tick = {.system = system,
                         .scene = scene,
                         .ground = ground,
                         .solids = solid_contacts_create(system, scene, time, &arena),
                         .has_liquid = scene_has_liquid(scene),
                         .any_area_wraps = any_area_wraps(scene),
                         .crest = waters_crest(scene, ground->tree.waters)};
    if (any_water_wraps(scene)) {
        tick.emitter_waters = NEW_ARRAY(const Water *, scene->emitters.count);
        for (int i = 0; i < scene->emitters.count; i++)
            tick.emitter_waters[i] = emitter_water(scene, ground, &scene->emitters.items[i]);
    }
    if (system->count < PARTICLES_WORTH_THREADS) threads = NULL;
    thread_pool_run(threads, (size_t)divide_up((int)system->count, PARTICLES_PER_CHUNK), chunk_fly, &tick);
    free((void *)tick.emitter_waters);
    arena_free(&arena);
    if (!atomic_load(&tick.eventful)) return true;

    /* On one thread, because the order of the pushes decides their sum. */
    size_t ended = 0;
    for (size_t i = 0; i < system->count; i++) {
        int32_t fate = system->fate[i];
        if (fate == FATE_FLYING) continue;
        if (fate == FATE_NOT_FINITE) return false;
        if (ended++ == 0) tick.first_ended = i;
        if (fate >= 0) particle_splash(&tick, i);
    }
    if (ended > 0)
        thread_pool_run(threads, particles_quantities(system, tick.arrays), quantity_close_gaps, &tick);
    system->count -= ended;
    return true;
}

Particles particles_snapshot_ahead(const ParticleSystem *system, const Scene *scene, double time,
                                   Arena *arena)
{
    Particles particles = particles_snapshot(system, arena);
    ParticleSystem ahead = *system;
    float *position[MAX_PARTICLE_AXES] = {particles.x, particles.y, particles.z};
    float *velocity[MAX_PARTICLE_AXES] = {particles.velocity_x, particles.velocity_y, particles.velocity_z};
    memcpy((void *)ahead.position, (void *)position, sizeof position);
    memcpy((void *)ahead.velocity, (void *)velocity, sizeof velocity);
    ahead.ticks_left = arena_adopt(arena, memory_copy(system->ticks_left, system->count, QUANTITY_BYTES));
    ahead.radius = particles.radius;
    KERNEL_PICK(particles_fly)(&ahead, 0, (int)ahead.count, INFINITY);
    particles_fill_ages(&ahead, &particles);
    SolidContacts contacts = solid_contacts_create(system, scene, time, arena);
    solid_contacts_apply(&contacts, &ahead, 0, ahead.count);
    return particles;
}
