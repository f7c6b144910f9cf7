#include "sim/particles/particles.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "scene/over_life.h"

enum { FIRST_CAPACITY = 256 };

ParticleSystem particles_create(const Scene *scene)
{
    bool is_3d = scene_is_3d(scene);
    ParticleSystem system = {
        .axes = is_3d ? 3 : 2, .down = is_3d ? -1 : 1, .tick_seconds = (float)(1 / scene->tick_rate)};
    system.ages = scene_has_over_life(scene);
    system.still_solids = solid_set_create(scene, SOLIDS_STILL, 0, 0, &system.arena);
    particles_reserve(&system, FIRST_CAPACITY);
    return system;
}

size_t particles_quantities(const ParticleSystem *system, void *arrays[MAX_QUANTITIES])
{
    void *plain[] = {system->radius,     system->fall,   system->speed_kept,  system->material_id,
                     system->ticks_left, system->source, system->submerged_in};
    size_t count = COUNT_OF(plain);
    memcpy((void *)arrays, (void *)plain, sizeof plain);
    for (int axis = 0; axis < system->axes; axis++) {
        arrays[count++] = system->position[axis];
        arrays[count++] = system->velocity[axis];
    }
    if (system->ages) {
        arrays[count++] = system->over_life_id;
        arrays[count++] = system->first_ticks;
        arrays[count++] = system->age_rate;
    }
    return count;
}

void particles_free(ParticleSystem *system)
{
    void *arrays[MAX_QUANTITIES];
    size_t count = particles_quantities(system, arrays);
    for (size_t i = 0; i < count; i++)
        free(arrays[i]);
    free(system->fate);
    arena_free(&system->arena);
}

Flight particles_flight(const ParticleSystem *system, const Scene *scene, int source)
{
    static const Emitter DROPLET = {.life = 10, .gravity_scale = 1};
    const Emitter *emitter = source <= SOURCE_SPRAY ? &DROPLET : &scene->emitters.items[source];
    return (Flight){
        .fall = (float)(system->down * scene->gravity * emitter->gravity_scale / scene->tick_rate),
        .speed_kept = (float)portable_exp(-emitter->drag / scene->tick_rate),
        .ticks = floor_within((double)ceil_count(emitter->life * scene->tick_rate), 0, INT32_MAX),
        .source = source,
    };
}

bool particles_reserve(ParticleSystem *system, int64_t count)
{
    system->overflowed = system->overflowed || count > PARTICLE_LIMIT - (int64_t)system->count;
    if (system->overflowed) return false;
    size_t needed = system->count + (size_t)count;
    if (needed <= system->capacity) return true;
    size_t capacity = system->capacity = needed + needed / 2;
    for (int axis = 0; axis < system->axes; axis++) {
        system->position[axis] = memory_resize(system->position[axis], capacity, QUANTITY_BYTES);
        system->velocity[axis] = memory_resize(system->velocity[axis], capacity, QUANTITY_BYTES);
    }
    system->radius = memory_resize(system->radius, capacity, QUANTITY_BYTES);
    system->fall = memory_resize(system->fall, capacity, QUANTITY_BYTES);
    system->speed_kept = memory_resize(system->speed_kept, capacity, QUANTITY_BYTES);
    system->material_id = memory_resize(system->material_id, capacity, QUANTITY_BYTES);
    system->ticks_left = memory_resize(system->ticks_left, capacity, QUANTITY_BYTES);
    system->source = memory_resize(system->source, capacity, QUANTITY_BYTES);
    system->submerged_in = memory_resize(system->submerged_in, capacity, QUANTITY_BYTES);
    if (system->ages) {
        system->over_life_id = memory_resize(system->over_life_id, capacity, QUANTITY_BYTES);
        system->first_ticks = memory_resize(system->first_ticks, capacity, QUANTITY_BYTES);
        system->age_rate = memory_resize(system->age_rate, capacity, QUANTITY_BYTES);
    }
    system->fate = memory_resize(system->fate, capacity, QUANTITY_BYTES);
    return true;
}

void particles_add(ParticleSystem *system, const Launch *launch, const Flight *flight)
{
    const double position[MAX_PARTICLE_AXES] = {launch->position.x, launch->position.y, launch->position.z};
    const double velocity[MAX_PARTICLE_AXES] = {launch->velocity.x, launch->velocity.y, launch->velocity.z};
    size_t i = system->count++;
    for (int axis = 0; axis < min_int(system->axes, MAX_PARTICLE_AXES); axis++) {
        system->position[axis][i] = (float)position[axis];
        system->velocity[axis][i] = (float)velocity[axis];
    }
    system->radius[i] = (float)launch->radius;
    system->material_id[i] = launch->material_id;
    system->fall[i] = flight->fall;
    system->speed_kept[i] = flight->speed_kept;
    system->ticks_left[i] = flight->ticks;
    system->source[i] = flight->source;
    system->submerged_in[i] = NO_INDEX;
    if (!system->ages) return;
    system->over_life_id[i] = launch->over_life_id;
    system->first_ticks[i] = flight->ticks;
    double life = launch->life_ticks > 0 ? min_double(launch->life_ticks, flight->ticks) : flight->ticks;
    system->age_rate[i] = (float)(1 / max_double(life, 1));
}

void particles_submerge_last(ParticleSystem *system, int water)
{
    system->submerged_in[system->count - 1] = water;
    system->any_submerged = true;
}

static void *quantity_copy(const ParticleSystem *system, const void *values, Arena *arena)
{
    return values ? arena_adopt(arena, memory_copy(values, system->count, QUANTITY_BYTES)) : NULL;
}

void particles_fill_ages(const ParticleSystem *system, Particles *particles)
{
    for (size_t i = 0; system->ages && i < system->count; i++)
        particles->age[i] = (float)(system->first_ticks[i] - system->ticks_left[i]) * system->age_rate[i];
}

Particles particles_snapshot(const ParticleSystem *system, Arena *arena)
{
    Particles particles = {.count = system->count};
    particles.x = quantity_copy(system, system->position[0], arena);
    particles.y = quantity_copy(system, system->position[1], arena);
    particles.z = quantity_copy(system, system->position[2], arena);
    particles.velocity_x = quantity_copy(system, system->velocity[0], arena);
    particles.velocity_y = quantity_copy(system, system->velocity[1], arena);
    particles.velocity_z = quantity_copy(system, system->velocity[2], arena);
    particles.radius = quantity_copy(system, system->radius, arena);
    particles.material_id = quantity_copy(system, system->material_id, arena);
    particles.over_life_id = quantity_copy(system, system->over_life_id, arena);
    if (system->ages) particles.age = ARENA_ARRAY(arena, float, system->count);
    particles_fill_ages(system, &particles);
    return particles;
}
