#include "snapshot/snapshot.h"

#include <stdlib.h>

#include "base/hash.h"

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

static void particles_hash(Hasher *hasher, const Particles *particles)
{
    const float *quantities[] = {particles->x,          particles->y,          particles->z,
                                 particles->velocity_x, particles->velocity_y, particles->velocity_z,
                                 particles->radius};
    hasher_add_u64(hasher, particles->count);
    if (particles->count == 0) return;
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        if (quantities[i]) hasher_add_floats(hasher, quantities[i], particles->count);
    if (particles->material_id)
        hasher_add(hasher, particles->material_id, particles->count * sizeof *particles->material_id);
}

static void liquid_hash(Hasher *hasher, const Surface *surface)
{
    const Whitewater *white = &surface->whitewater;
    const float *quantities[] = {white->x,          white->y,      white->velocity_x,
                                 white->velocity_y, white->radius, white->opacity};
    particles_hash(hasher, &surface->particles);
    for (size_t i = 0; white->count > 0 && i < COUNT_OF(quantities); i++)
        hasher_add_floats(hasher, quantities[i], white->count);
    if (white->count > 0) hasher_add(hasher, white->kind, white->count);
    if (!surface->other) return;
    hasher_add_floats(hasher, &surface->other_weight, 1);
    liquid_hash(hasher, surface->other);
}

static void body_hash(Hasher *hasher, const BodyState *body)
{
    const Vector vectors[] = {body->position, body->velocity, body->entry.position};
    hasher_add_u32(hasher, body->present);
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        hasher_add_double(hasher, vectors[i].x);
        hasher_add_double(hasher, vectors[i].y);
        hasher_add_double(hasher, vectors[i].z);
    }
    hasher_add_double(hasher, body->angle);
    hasher_add_double(hasher, body->entry.time);
    hasher_add_double(hasher, body->entry.speed);
    if (quaternion_is_identity(body->orientation)) return;
    const double parts[] = {body->orientation.w, body->orientation.x, body->orientation.y,
                            body->orientation.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hasher_add_double(hasher, parts[i]);
}

static void swimmer_hash(Hasher *hasher, const SwimmerPose *swimmer)
{
    const float values[] = {swimmer->x,         swimmer->y,      swimmer->z,       swimmer->heading_x,
                            swimmer->heading_y, swimmer->length, swimmer->upright, swimmer->stroke};
    hasher_add_floats(hasher, values, COUNT_OF(values));
    hasher_add_u32(hasher, swimmer->appearance_seed);
}

uint64_t snapshot_hash(const Snapshot *snapshot)
{
    Hasher *hasher = hasher_begin();
    for (int i = 0; i < snapshot->surface_count; i++) {
        const Surface *surface = &snapshot->surfaces[i];
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            if (surface->channels[channel] && channel != CHANNEL_WHITECAPS) /* the foam has them */
                hasher_add_floats(hasher, surface->channels[channel], surface_size(surface));
        if (surface->particles.x) liquid_hash(hasher, surface);
        hasher_add_double(hasher, surface->energy);
    }
    particles_hash(hasher, &snapshot->particles);
    for (int i = 0; i < snapshot->body_count; i++)
        body_hash(hasher, &snapshot->bodies[i]);
    for (size_t i = 0; i < snapshot->swimmer_count; i++)
        swimmer_hash(hasher, &snapshot->swimmers[i]);
    return hasher_end(hasher);
}

static size_t particles_bytes(const Particles *particles)
{
    const void *quantities[] = {particles->x,           particles->y,           particles->z,
                                particles->velocity_x,  particles->velocity_y,  particles->velocity_z,
                                particles->radius,      particles->material_id, particles->age,
                                particles->over_life_id};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        if (quantities[i]) bytes += particles->count * sizeof(float);
    return bytes;
}

static size_t surface_bytes(const Surface *surface)
{
    enum { WHITEWATER_BYTES = 6 * sizeof(float) + sizeof(uint8_t) };
    size_t bytes =
        sizeof *surface + particles_bytes(&surface->particles) + surface->whitewater.count * WHITEWATER_BYTES;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        if (surface->channels[channel]) bytes += surface_size(surface) * sizeof(float);
    return bytes;
}

size_t snapshot_bytes(const Snapshot *snapshot)
{
    enum { BLOCK_OVERHEAD = MEMORY_SLACK + 32 }; /* with malloc's header, and the arena's pointer */
    if (!snapshot) return 0;
    size_t bytes = sizeof *snapshot + (snapshot->arena.count + 2) * BLOCK_OVERHEAD +
                   particles_bytes(&snapshot->particles) + (size_t)snapshot->body_count * sizeof(BodyState) +
                   snapshot->swimmer_count * sizeof(SwimmerPose) + snapshot->impact_count * sizeof(Impact);
    for (int i = 0; i < snapshot->surface_count; i++)
        bytes += surface_bytes(&snapshot->surfaces[i]);
    return bytes + snapshot_bytes(snapshot->other);
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot) return;
    snapshot_free(snapshot->other);
    arena_free(&snapshot->arena);
    free(snapshot);
}
