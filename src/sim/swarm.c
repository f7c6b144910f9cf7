#include "sim/swarm.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "sim/swarm_kernel.h"

enum { PARTICLES_PER_CHUNK = 8192, PARTICLES_WORTH_THREADS = 65536, FIRST_CAPACITY = 256 };
enum { VALUE_SIZE = 4, MOST_QUANTITIES = 2 * MOST_AXES + 6 };

Swarm swarm_create(const Scene *scene)
{
    Swarm swarm = {.axes = 2, .down = 1, .tick_seconds = (float)(1 / scene->tick_rate)};
    swarm_reserve(&swarm, FIRST_CAPACITY);
    return swarm;
}

/* Lists the arrays that last from tick to tick, and returns how many there are. */
static size_t swarm_quantities(const Swarm *swarm, void *arrays[MOST_QUANTITIES])
{
    void *plain[] = {swarm->radius, swarm->fall,       swarm->speed_kept,
                     swarm->look,   swarm->ticks_left, swarm->emitter};
    size_t count = COUNT_OF(plain);
    memcpy((void *)arrays, (void *)plain, sizeof plain);
    for (int axis = 0; axis < swarm->axes; axis++) {
        arrays[count++] = swarm->position[axis];
        arrays[count++] = swarm->velocity[axis];
    }
    return count;
}

void swarm_free(Swarm *swarm)
{
    void *arrays[MOST_QUANTITIES];
    size_t count = swarm_quantities(swarm, arrays);
    for (size_t i = 0; i < count; i++)
        free(arrays[i]);
    free(swarm->fate);
}

Flight swarm_flight(const Swarm *swarm, const Scene *scene, int emitter)
{
    static const Emitter DROPLET = {.life = 10, .gravity_scale = 1};
    const Emitter *source = emitter == NO_INDEX ? &DROPLET : &scene->emitters.items[emitter];
    return (Flight){
        .fall = (float)(swarm->down * scene->gravity * source->gravity_scale / scene->tick_rate),
        .speed_kept = (float)portable_exp(-source->drag / scene->tick_rate),
        .ticks = floor_within((double)ceil_count(source->life * scene->tick_rate), 0, INT32_MAX),
        .emitter = emitter,
    };
}

bool swarm_reserve(Swarm *swarm, int64_t count)
{
    if (count > PARTICLE_LIMIT - (int64_t)swarm->count) return false;
    size_t needed = swarm->count + (size_t)count;
    if (needed <= swarm->capacity) return true;
    size_t capacity = swarm->capacity = needed + needed / 2;
    for (int axis = 0; axis < swarm->axes; axis++) {
        swarm->position[axis] = memory_resize(swarm->position[axis], capacity, VALUE_SIZE);
        swarm->velocity[axis] = memory_resize(swarm->velocity[axis], capacity, VALUE_SIZE);
    }
    swarm->radius = memory_resize(swarm->radius, capacity, VALUE_SIZE);
    swarm->fall = memory_resize(swarm->fall, capacity, VALUE_SIZE);
    swarm->speed_kept = memory_resize(swarm->speed_kept, capacity, VALUE_SIZE);
    swarm->look = memory_resize(swarm->look, capacity, VALUE_SIZE);
    swarm->ticks_left = memory_resize(swarm->ticks_left, capacity, VALUE_SIZE);
    swarm->emitter = memory_resize(swarm->emitter, capacity, VALUE_SIZE);
    swarm->fate = memory_resize(swarm->fate, capacity, VALUE_SIZE);
    return true;
}

void swarm_add(Swarm *swarm, const Launch *launch, const Flight *flight)
{
    const double position[MOST_AXES] = {launch->position.x, launch->position.y, launch->position.z};
    const double velocity[MOST_AXES] = {launch->velocity.x, launch->velocity.y, launch->velocity.z};
    size_t i = swarm->count++;
    for (int axis = 0; axis < min_int(swarm->axes, MOST_AXES); axis++) {
        swarm->position[axis][i] = (float)position[axis];
        swarm->velocity[axis][i] = (float)velocity[axis];
    }
    swarm->radius[i] = (float)launch->radius;
    swarm->look[i] = launch->look;
    swarm->fall[i] = flight->fall;
    swarm->speed_kept[i] = flight->speed_kept;
    swarm->ticks_left[i] = flight->ticks;
    swarm->emitter[i] = flight->emitter;
}

typedef struct {
    Swarm *swarm;
    const Scene *scene;
    WaterState *const *waters;
    float crest;
    atomic_bool eventful;
    size_t first_ended;
    void *arrays[MOST_QUANTITIES];
} SwarmTick;

/* A y that no surface rises above. */
static float waters_crest(const Scene *scene, WaterState *const *waters)
{
    double crest = INFINITY;
    for (int i = 0; i < scene->water.count; i++)
        crest = min_double(crest, waters[i]->settings->rect.y - waters[i]->peak);
    return (float)crest;
}

static int32_t particle_landing(const SwarmTick *tick, size_t i)
{
    const Swarm *swarm = tick->swarm;
    int emitter = swarm->emitter[i];
    int only = emitter == NO_INDEX ? NO_INDEX : tick->scene->emitters.items[emitter].water.index;
    int end = only == NO_INDEX ? tick->scene->water.count : only + 1;
    double x = swarm->position[0][i], y = swarm->position[1][i];
    double old_y = y - swarm->velocity[1][i] * swarm->tick_seconds;
    for (int water = max_int(only, 0); water < end; water++)
        if (water_catches(tick->waters[water], x, old_y, y)) return water;
    return FATE_FLYING;
}

static void chunk_fly(void *context, size_t chunk)
{
    SwarmTick *tick = context;
    Swarm *swarm = tick->swarm;
    size_t first = chunk * PARTICLES_PER_CHUNK;
    int count = min_int(PARTICLES_PER_CHUNK, (int)(swarm->count - first));
    if (!KERNEL_PICK(swarm_fly)(swarm, first, count, tick->crest)) return;
    atomic_store(&tick->eventful, true);
    for (size_t i = first; i < first + (size_t)count; i++)
        if (swarm->fate[i] == FATE_LOW) swarm->fate[i] = particle_landing(tick, i);
}

static void particle_strike(const SwarmTick *tick, size_t i, WaterState *water)
{
    const Swarm *swarm = tick->swarm;
    if (swarm->emitter[i] == NO_INDEX) return;
    Impact impact = {.x = swarm->position[0][i],
                     .y = swarm->position[1][i],
                     .speed = swarm->velocity[swarm->axes - 1][i] * swarm->down,
                     .mass = tick->scene->emitters.items[swarm->emitter[i]].impact};
    if (impact.mass > 0) water->model->splash(water, &impact);
}

static void quantity_close_gaps(void *context, size_t quantity)
{
    const SwarmTick *tick = context;
    const int32_t *fate = tick->swarm->fate;
    char *values = tick->arrays[quantity];
    size_t kept = tick->first_ended, count = tick->swarm->count;
    for (size_t i = kept + 1; i < count; i++) {
        memcpy(values + kept * VALUE_SIZE, values + i * VALUE_SIZE, VALUE_SIZE);
        kept += fate[i] == FATE_FLYING;
    }
}

bool swarm_step(Swarm *swarm, const Scene *scene, WaterState *const *waters, ThreadPool *pool)
{
    SwarmTick tick = {.swarm = swarm, .scene = scene, .waters = waters, .crest = waters_crest(scene, waters)};
    if (swarm->count < PARTICLES_WORTH_THREADS) pool = NULL;
    thread_pool_run(pool, (size_t)divide_up((int)swarm->count, PARTICLES_PER_CHUNK), chunk_fly, &tick);
    if (!atomic_load(&tick.eventful)) return true;

    /* On one thread, because the order of the pushes decides their sum. */
    size_t ended = 0;
    for (size_t i = 0; i < swarm->count; i++) {
        int32_t fate = swarm->fate[i];
        if (fate == FATE_FLYING) continue;
        if (fate == FATE_NOT_FINITE) return false;
        if (ended++ == 0) tick.first_ended = i;
        if (fate >= 0) particle_strike(&tick, i, waters[fate]);
    }
    if (ended > 0) thread_pool_run(pool, swarm_quantities(swarm, tick.arrays), quantity_close_gaps, &tick);
    swarm->count -= ended;
    return true;
}

static void *quantity_copy(const Swarm *swarm, const void *values, Arena *arena)
{
    return values ? arena_adopt(arena, memory_copy(values, swarm->count, VALUE_SIZE)) : NULL;
}

Particles swarm_publish(const Swarm *swarm, Arena *arena)
{
    Particles particles = {.count = swarm->count};
    particles.x = quantity_copy(swarm, swarm->position[0], arena);
    particles.y = quantity_copy(swarm, swarm->position[1], arena);
    particles.z = quantity_copy(swarm, swarm->position[2], arena);
    particles.velocity_x = quantity_copy(swarm, swarm->velocity[0], arena);
    particles.velocity_y = quantity_copy(swarm, swarm->velocity[1], arena);
    particles.velocity_z = quantity_copy(swarm, swarm->velocity[2], arena);
    particles.radius = quantity_copy(swarm, swarm->radius, arena);
    particles.look = quantity_copy(swarm, swarm->look, arena);
    return particles;
}

Particles swarm_publish_ahead(const Swarm *swarm, Arena *arena)
{
    Particles particles = swarm_publish(swarm, arena);
    Swarm ahead = *swarm;
    float *position[MOST_AXES] = {particles.x, particles.y, particles.z};
    float *velocity[MOST_AXES] = {particles.velocity_x, particles.velocity_y, particles.velocity_z};
    memcpy((void *)ahead.position, (void *)position, sizeof position);
    memcpy((void *)ahead.velocity, (void *)velocity, sizeof velocity);
    ahead.ticks_left = quantity_copy(swarm, swarm->ticks_left, arena);
    KERNEL_PICK(swarm_fly)(&ahead, 0, (int)ahead.count, INFINITY);
    return particles;
}
