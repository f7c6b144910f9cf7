#include "sim/swarm.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "sim/flat/crater.h"
#include "sim/swarm_kernel.h"

enum { PARTICLES_PER_CHUNK = 8192, PARTICLES_WORTH_THREADS = 65536, FIRST_CAPACITY = 256 };
enum { VALUE_SIZE = 4, MOST_QUANTITIES = 2 * MOST_AXES + 6 };

/* A splash's droplet makes a faint ring on flat water: this wide, with the mass for a part of that width. */
static const double RING_WIDTH_PER_RADIUS = 10, RING_MASS_WIDTH = 0.3;

Swarm swarm_create(const Scene *scene)
{
    bool flat = scene_is_flat(scene);
    Swarm swarm = {
        .axes = flat ? 3 : 2, .down = flat ? -1 : 1, .tick_seconds = (float)(1 / scene->tick_rate)};
    swarm_reserve(&swarm, FIRST_CAPACITY);
    return swarm;
}

/* Lists the arrays that last from tick to tick, and returns how many there are. */
static size_t swarm_quantities(const Swarm *swarm, void *arrays[MOST_QUANTITIES])
{
    void *plain[] = {swarm->radius, swarm->fall,       swarm->speed_kept,
                     swarm->look,   swarm->ticks_left, swarm->source};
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

Flight swarm_flight(const Swarm *swarm, const Scene *scene, int source)
{
    static const Emitter DROPLET = {.life = 10, .gravity_scale = 1};
    const Emitter *emitter = source <= SOURCE_SPRAY ? &DROPLET : &scene->emitters.items[source];
    return (Flight){
        .fall = (float)(swarm->down * scene->gravity * emitter->gravity_scale / scene->tick_rate),
        .speed_kept = (float)portable_exp(-emitter->drag / scene->tick_rate),
        .ticks = floor_within((double)ceil_count(emitter->life * scene->tick_rate), 0, INT32_MAX),
        .source = source,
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
    swarm->source = memory_resize(swarm->source, capacity, VALUE_SIZE);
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
    swarm->source[i] = flight->source;
}

typedef struct {
    Swarm *swarm;
    const Scene *scene;
    WaterState *const *waters;
    float crest;
    bool wrapping; /* some water wraps */
    atomic_bool eventful;
    size_t first_ended;
    void *arrays[MOST_QUANTITIES];
} SwarmTick;

/* A y, in section, that no surface or dry bed rises above. */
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
        if (water_wraps(&scene->water.items[i]) || scene->water.items[i].edges[SIDE_TOP] == EDGE_WRAP)
            return true;
    return false;
}

/* In section. */
static Vector particle_place(const Swarm *swarm, size_t i)
{
    bool flat = swarm->axes == MOST_AXES;
    Vector position = {swarm->position[0][i], swarm->position[1][i], flat ? swarm->position[2][i] : 0};
    return section_from_world(flat, position);
}

static float particle_fall_speed(const Swarm *swarm, size_t i)
{
    return swarm->velocity[swarm->axes - 1][i] * swarm->down;
}

static int32_t particle_landing(const SwarmTick *tick, size_t i)
{
    const Swarm *swarm = tick->swarm;
    int source = swarm->source[i];
    int only = source <= SOURCE_SPRAY ? NO_INDEX : tick->scene->emitters.items[source].water.index;
    int end = only == NO_INDEX ? tick->scene->water.count : only + 1;
    Vector place = particle_place(swarm, i);
    double old_y = place.y - particle_fall_speed(swarm, i) * swarm->tick_seconds;
    for (int water = max_int(only, 0); water < end; water++)
        if (water_catches(tick->waters[water], place, old_y)) return water;
    return FATE_FLYING;
}

/* The water that a source's particles belong to: its own, the only one, or one that it stands over. */
static const Water *source_water(const Scene *scene, int source)
{
    if (source <= SOURCE_SPRAY) return &scene->water.items[SOURCE_SPRAY - source];
    const Emitter *emitter = &scene->emitters.items[source];
    if (emitter->water.index != NO_INDEX) return &scene->water.items[emitter->water.index];
    Vector place = section_from_world(scene_is_flat(scene), emitter->position);
    for (int i = 0; i < scene->water.count; i++)
        if (scene->water.count == 1 || water_covers(&scene->water.items[i], place))
            return &scene->water.items[i];
    return NULL;
}

/* Particles cross the wrapped edges of their water as its ripples do. */
static void particles_wrap(const SwarmTick *tick, size_t first, size_t end)
{
    Swarm *swarm = tick->swarm;
    for (size_t i = first; i < end; i++) {
        const Water *water = source_water(tick->scene, swarm->source[i]);
        if (!water) continue;
        Vector place = water_wrap(water, particle_place(swarm, i));
        swarm->position[0][i] = (float)place.x;
        if (swarm->axes == MOST_AXES) swarm->position[1][i] = (float)place.z;
    }
}

static void chunk_fly(void *context, size_t chunk)
{
    SwarmTick *tick = context;
    Swarm *swarm = tick->swarm;
    size_t first = chunk * PARTICLES_PER_CHUNK;
    int count = min_int(PARTICLES_PER_CHUNK, (int)(swarm->count - first));
    bool eventful = KERNEL_PICK(swarm_fly)(swarm, first, count, tick->crest);
    if (tick->wrapping) particles_wrap(tick, first, first + (size_t)count);
    if (!eventful) return;
    atomic_store(&tick->eventful, true);
    for (size_t i = first; i < first + (size_t)count; i++)
        if (swarm->fate[i] == FATE_LOW) swarm->fate[i] = particle_landing(tick, i);
}

static void particle_strike(const SwarmTick *tick, size_t i, WaterState *water)
{
    const Swarm *swarm = tick->swarm;
    Vector place = particle_place(swarm, i);
    Impact impact = {.x = place.x, .y = place.z, .speed = particle_fall_speed(swarm, i)};
    if (swarm->source[i] > SOURCE_SPRAY) {
        impact.mass = tick->scene->emitters.items[swarm->source[i]].impact;
    } else if (scene_is_flat(tick->scene)) {
        impact.gentle = true;
        impact.width = RING_WIDTH_PER_RADIUS * swarm->radius[i];
        impact.mass = crater_mass(RING_MASS_WIDTH * impact.width);
    }
    if (impact.mass > 0 && !water_is_dry(water, place)) water->model->splash(water, &impact);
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

bool swarm_step(Swarm *swarm, const Scene *scene, WaterState *const *waters, ThreadPool *threads)
{
    SwarmTick tick = {.swarm = swarm,
                      .scene = scene,
                      .waters = waters,
                      .crest = waters_crest(scene, waters),
                      .wrapping = any_water_wraps(scene)};
    if (swarm->count < PARTICLES_WORTH_THREADS) threads = NULL;
    thread_pool_run(threads, (size_t)divide_up((int)swarm->count, PARTICLES_PER_CHUNK), chunk_fly, &tick);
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
    if (ended > 0) thread_pool_run(threads, swarm_quantities(swarm, tick.arrays), quantity_close_gaps, &tick);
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
