#include "snapshot/blend.h"

#include "base/math/maths.h"

/* A quantity that the view lacks stays NULL. */
static float *floats_blend(Arena *arena, const float *earlier, const float *later, size_t count, double t)
{
    if (!earlier) return NULL;
    float *blend = arena_adopt(arena, memory_allocate(count, sizeof *blend));
    for (size_t i = 0; i < count; i++)
        blend[i] = mix_float(earlier[i], later[i], (float)t);
    return blend;
}

static Particles particles_blend(Arena *arena, const Particles *earlier, const Particles *later, double t)
{
    size_t count = earlier->count;
    Particles blend = {.count = count};
    blend.x = floats_blend(arena, earlier->x, later->x, count, t);
    blend.y = floats_blend(arena, earlier->y, later->y, count, t);
    blend.z = floats_blend(arena, earlier->z, later->z, count, t);
    blend.velocity_x = floats_blend(arena, earlier->velocity_x, later->velocity_x, count, t);
    blend.velocity_y = floats_blend(arena, earlier->velocity_y, later->velocity_y, count, t);
    blend.velocity_z = floats_blend(arena, earlier->velocity_z, later->velocity_z, count, t);
    blend.radius = arena_adopt(arena, memory_copy(earlier->radius, count, sizeof *blend.radius));
    blend.material_id =
        arena_adopt(arena, memory_copy(earlier->material_id, count, sizeof *blend.material_id));
    blend.age = floats_blend(arena, earlier->age, later->age, count, t);
    if (blend.age)
        blend.over_life_id =
            arena_adopt(arena, memory_copy(earlier->over_life_id, count, sizeof *blend.over_life_id));
    return blend;
}

/* A particle that ends during the tick flies on from its start, and one that is born is traced back from its
 * end. */
static Particles liquid_blend(Arena *arena, const Particles *from, const Surface *later, float t,
                              float seconds)
{
    const Particles *to = &later->particles;
    Particles blend = {0};
    float **arrays[] = {&blend.x, &blend.y, &blend.velocity_x, &blend.velocity_y};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = arena_adopt(arena, memory_allocate(to->count, sizeof(float)));
    for (size_t i = 0; i < to->count; i++) {
        bool is_new = i >= from->count, is_gone = isnan(to->x[i]);
        if (is_new && (is_gone || later->births[i - from->count] > t)) continue;
        const Particles *first = is_new ? to : from, *last = is_gone ? from : to;
        float flight = seconds * (is_new ? t - 1 : is_gone ? t : 0);
        blend.x[blend.count] = mix_float(first->x[i], last->x[i], t) + first->velocity_x[i] * flight;
        blend.y[blend.count] = mix_float(first->y[i], last->y[i], t) + first->velocity_y[i] * flight;
        blend.velocity_x[blend.count] = mix_float(first->velocity_x[i], last->velocity_x[i], t);
        blend.velocity_y[blend.count++] = mix_float(first->velocity_y[i], last->velocity_y[i], t);
    }
    return blend;
}

static Surface surface_blend(Arena *arena, const Surface *earlier, const Surface *later, double t,
                             double seconds)
{
    Surface blend = *earlier;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        blend.channels[channel] = floats_blend(arena, earlier->channels[channel], later->channels[channel],
                                               surface_size(earlier), t);
    if (earlier->particles.x)
        blend.particles = liquid_blend(arena, &earlier->particles, later, (float)t, (float)seconds);
    blend.whitewater = (Whitewater){0};
    blend.peak = mix_float(earlier->peak, later->peak, (float)t);
    blend.volume = mix_double(earlier->volume, later->volume, t);
    blend.energy = mix_double(earlier->energy, later->energy, t);
    return blend;
}

static BodyState body_blend(const BodyState *earlier, const BodyState *later, double t)
{
    BodyState blend = *earlier;
    if (earlier->present) {
        blend.position = vector_mix(earlier->position, later->position, t);
        blend.velocity = vector_mix(earlier->velocity, later->velocity, t);
        blend.angle = mix_double(earlier->angle, later->angle, t);
        blend.heading = mix_double(earlier->heading, later->heading, t);
        blend.orientation = quaternion_mix(earlier->orientation, later->orientation, t);
    }
    return blend;
}

static SwimmerPose swimmer_blend(const SwimmerPose *earlier, const SwimmerPose *later, float t)
{
    SwimmerPose blend = *earlier;
    blend.x = mix_float(earlier->x, later->x, t);
    blend.y = mix_float(earlier->y, later->y, t);
    blend.z = mix_float(earlier->z, later->z, t);
    Vector heading = vector_normalize((Vector){mix_float(earlier->heading_x, later->heading_x, t),
                                               mix_float(earlier->heading_y, later->heading_y, t), 0});
    blend.heading_x = (float)heading.x;
    blend.heading_y = (float)heading.y;
    blend.upright = mix_float(earlier->upright, later->upright, t);
    float recounted = later->stroke < earlier->stroke ? ceilf(earlier->stroke - later->stroke) : 0;
    blend.stroke = mix_float(earlier->stroke, later->stroke + recounted, t);
    return blend;
}

Snapshot *snapshot_blend(const Snapshot *earlier, const Snapshot *later, double t)
{
    Snapshot *blend = NEW(Snapshot);
    Arena *arena = &blend->arena;
    blend->time = mix_double(earlier->time, later->time, t);
    blend->surface_count = earlier->surface_count;
    blend->surfaces = ARENA_ARRAY(arena, Surface, blend->surface_count);
    for (int i = 0; i < blend->surface_count; i++)
        blend->surfaces[i] =
            surface_blend(arena, &earlier->surfaces[i], &later->surfaces[i], t, later->time - earlier->time);
    blend->particles = particles_blend(arena, &earlier->particles, &later->particles, t);
    blend->body_count = earlier->body_count;
    blend->bodies = ARENA_ARRAY(arena, BodyState, blend->body_count);
    for (int i = 0; i < blend->body_count; i++)
        blend->bodies[i] = body_blend(&earlier->bodies[i], &later->bodies[i], t);
    blend->swimmer_count = earlier->swimmer_count;
    blend->swimmers = ARENA_ARRAY(arena, SwimmerPose, blend->swimmer_count);
    for (size_t i = 0; i < blend->swimmer_count; i++)
        blend->swimmers[i] = swimmer_blend(&earlier->swimmers[i], &later->swimmers[i], (float)t);
    blend->impact_count = later->impact_count;
    blend->impacts = ARENA_ARRAY(arena, Impact, blend->impact_count);
    for (size_t i = 0; i < blend->impact_count; i++) {
        blend->impacts[i] = later->impacts[i];
        blend->impacts[i].age = later->impacts[i].age - 1 + t;
    }
    return blend;
}

static void floats_mix(float *own, const float *other, size_t count, float t)
{
    for (size_t i = 0; own && other && i < count; i++)
        own[i] = mix_float(own[i], other[i], t);
}

/* A cell that is wet in only one of them keeps that one's bed, since a dry cell's height is not its bed's. */
static void pool_heights_mix(Surface *own, const Surface *other, float t)
{
    for (size_t i = 0; i < surface_size(own); i++) {
        float depth = mix_float(own->depth[i], other->depth[i], t);
        const Surface *wet = own->depth[i] > 0 ? own : other;
        if (depth > 0 && (own->depth[i] > 0) != (other->depth[i] > 0))
            own->height[i] = wet->height[i] + (depth - wet->depth[i]);
        else
            own->height[i] = mix_float(own->height[i], other->height[i], t);
        own->depth[i] = depth;
    }
}

/* Ground that has never been dry is wholly wet. */
static void wetness_fill(Surface *surface, Arena *arena)
{
    if (surface->wetness) return;
    surface->wetness = ARENA_ARRAY(arena, float, surface_size(surface));
    for (size_t i = 0; i < surface_size(surface); i++)
        surface->wetness[i] = 1;
}

/* `own` takes the particles that weigh more, which are those that a dump lists. */
static void liquids_pair(Surface *own, Surface *other, float t)
{
    if (t > 0.5f) {
        Surface lighter = *own;
        own->particles = other->particles;
        own->whitewater = other->whitewater;
        other->particles = lighter.particles;
        other->whitewater = lighter.whitewater;
    }
    own->other_weight = min_float(t, 1 - t);
    own->other = own->other_weight > 0 ? other : NULL;
    own->peak = mix_float(own->peak, other->peak, t);
}

void surface_mix(Surface *own, Surface *other, float t, Arena *arena)
{
    size_t count = surface_size(own);
    if (own->particles.x)
        liquids_pair(own, other, t);
    else if (own->depth)
        pool_heights_mix(own, other, t);
    else
        floats_mix(own->height, other->height, count, t);
    if (own->wetness || other->wetness) {
        wetness_fill(own, arena);
        wetness_fill(other, arena);
    }
    for (int channel = CHANNEL_DEPTH + 1; channel < CHANNEL_COUNT; channel++)
        floats_mix(own->channels[channel], other->channels[channel], count, t);
    own->volume = mix_double(own->volume, other->volume, t);
    own->energy = mix_double(own->energy, other->energy, t);
}
