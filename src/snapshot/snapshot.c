#include "snapshot/snapshot.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/maths.h"

/* A quantity that the view lacks stays NULL. */
static float *floats_blend(Arena *arena, const float *earlier, const float *later, size_t count, double share)
{
    if (!earlier) return NULL;
    float *blend = arena_adopt(arena, memory_allocate(count, sizeof *blend));
    for (size_t i = 0; i < count; i++)
        blend[i] = mix_float(earlier[i], later[i], (float)share);
    return blend;
}

float surface_peak(const Surface *surface)
{
    if (!surface->height) return surface->peak;
    float peak = 0;
    for (size_t i = 0; i < surface_size(surface); i++) {
        float size = fabsf(surface->height[i]);
        if (size > peak && (!surface->depth || surface->depth[i] > 0)) peak = size;
    }
    return peak;
}

static Surface surface_blend(Arena *arena, const Surface *earlier, const Surface *later, double share)
{
    Surface blend = *earlier;
    blend.height = floats_blend(arena, earlier->height, later->height, surface_size(earlier), share);
    blend.depth = floats_blend(arena, earlier->depth, later->depth, surface_size(earlier), share);
    blend.flow_x = floats_blend(arena, earlier->flow_x, later->flow_x, surface_size(earlier), share);
    blend.flow_y = floats_blend(arena, earlier->flow_y, later->flow_y, surface_size(earlier), share);
    blend.foam = floats_blend(arena, earlier->foam, later->foam, surface_size(earlier), share);
    blend.wetness = floats_blend(arena, earlier->wetness, later->wetness, surface_size(earlier), share);
    blend.volume = mix_double(earlier->volume, later->volume, share);
    blend.energy = mix_double(earlier->energy, later->energy, share);
    return blend;
}

static Particles particles_blend(Arena *arena, const Particles *earlier, const Particles *later, double share)
{
    size_t count = earlier->count;
    Particles blend = {.count = count};
    blend.x = floats_blend(arena, earlier->x, later->x, count, share);
    blend.y = floats_blend(arena, earlier->y, later->y, count, share);
    blend.z = floats_blend(arena, earlier->z, later->z, count, share);
    blend.velocity_x = floats_blend(arena, earlier->velocity_x, later->velocity_x, count, share);
    blend.velocity_y = floats_blend(arena, earlier->velocity_y, later->velocity_y, count, share);
    blend.velocity_z = floats_blend(arena, earlier->velocity_z, later->velocity_z, count, share);
    blend.radius = arena_adopt(arena, memory_copy(earlier->radius, count, sizeof *blend.radius));
    blend.look = arena_adopt(arena, memory_copy(earlier->look, count, sizeof *blend.look));
    return blend;
}

static BodyState body_blend(const BodyState *earlier, const BodyState *later, double share)
{
    BodyState blend = *earlier;
    if (earlier->present) {
        blend.position = vector_mix(earlier->position, later->position, share);
        blend.velocity = vector_mix(earlier->velocity, later->velocity, share);
        blend.turn = mix_double(earlier->turn, later->turn, share);
    }
    return blend;
}

static Swimmer swimmer_blend(const Swimmer *earlier, const Swimmer *later, float share)
{
    Swimmer blend = *earlier;
    blend.x = mix_float(earlier->x, later->x, share);
    blend.y = mix_float(earlier->y, later->y, share);
    blend.z = mix_float(earlier->z, later->z, share);
    Vector heading = vector_unit((Vector){mix_float(earlier->heading_x, later->heading_x, share),
                                          mix_float(earlier->heading_y, later->heading_y, share), 0});
    blend.heading_x = (float)heading.x;
    blend.heading_y = (float)heading.y;
    blend.upright = mix_float(earlier->upright, later->upright, share);
    float recounted = later->stroke < earlier->stroke ? ceilf(earlier->stroke - later->stroke) : 0;
    blend.stroke = mix_float(earlier->stroke, later->stroke + recounted, share);
    return blend;
}

Snapshot *snapshot_blend(const Snapshot *earlier, const Snapshot *later, double share)
{
    Snapshot *blend = NEW(Snapshot);
    Arena *arena = &blend->arena;
    blend->time = mix_double(earlier->time, later->time, share);
    blend->surface_count = earlier->surface_count;
    blend->surfaces = ARENA_ARRAY(arena, Surface, blend->surface_count);
    for (int i = 0; i < blend->surface_count; i++)
        blend->surfaces[i] = surface_blend(arena, &earlier->surfaces[i], &later->surfaces[i], share);
    blend->particles = particles_blend(arena, &earlier->particles, &later->particles, share);
    blend->body_count = earlier->body_count;
    blend->bodies = ARENA_ARRAY(arena, BodyState, blend->body_count);
    for (int i = 0; i < blend->body_count; i++)
        blend->bodies[i] = body_blend(&earlier->bodies[i], &later->bodies[i], share);
    blend->swimmer_count = earlier->swimmer_count;
    blend->swimmers = ARENA_ARRAY(arena, Swimmer, blend->swimmer_count);
    for (size_t i = 0; i < blend->swimmer_count; i++)
        blend->swimmers[i] = swimmer_blend(&earlier->swimmers[i], &later->swimmers[i], (float)share);
    return blend;
}

static void particles_hash(Hasher *hasher, const Particles *particles)
{
    const float *quantities[] = {particles->x,          particles->y,          particles->z,
                                 particles->velocity_x, particles->velocity_y, particles->velocity_z,
                                 particles->radius};
    hasher_add_u64(hasher, particles->count);
    if (particles->count == 0) return;
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        if (quantities[i]) hasher_add_floats(hasher, quantities[i], particles->count);
    hasher_add(hasher, particles->look, particles->count * sizeof *particles->look);
}

static void body_hash(Hasher *hasher, const BodyState *body)
{
    const Vector vectors[] = {body->position, body->velocity, body->plunge.position};
    hasher_add_u32(hasher, body->present);
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        hasher_add_double(hasher, vectors[i].x);
        hasher_add_double(hasher, vectors[i].y);
        hasher_add_double(hasher, vectors[i].z);
    }
    hasher_add_double(hasher, body->turn);
    hasher_add_double(hasher, body->plunge.time);
    hasher_add_double(hasher, body->plunge.speed);
}

static void swimmer_hash(Hasher *hasher, const Swimmer *swimmer)
{
    const float values[] = {swimmer->x,         swimmer->y,      swimmer->z,       swimmer->heading_x,
                            swimmer->heading_y, swimmer->length, swimmer->upright, swimmer->stroke};
    hasher_add_floats(hasher, values, COUNT_OF(values));
    hasher_add_u32(hasher, swimmer->look);
}

uint64_t snapshot_hash(const Snapshot *snapshot)
{
    Hasher *hasher = hasher_begin();
    for (int i = 0; i < snapshot->surface_count; i++) {
        const Surface *surface = &snapshot->surfaces[i];
        const float *fields[] = {surface->height, surface->depth, surface->flow_x,
                                 surface->flow_y, surface->foam,  surface->wetness};
        for (size_t field = 0; field < COUNT_OF(fields); field++)
            if (fields[field]) hasher_add_floats(hasher, fields[field], surface_size(surface));
        hasher_add_double(hasher, surface->energy);
    }
    particles_hash(hasher, &snapshot->particles);
    for (int i = 0; i < snapshot->body_count; i++)
        body_hash(hasher, &snapshot->bodies[i]);
    for (size_t i = 0; i < snapshot->swimmer_count; i++)
        swimmer_hash(hasher, &snapshot->swimmers[i]);
    return hasher_end(hasher);
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot) return;
    arena_free(&snapshot->arena);
    free(snapshot);
}
