/* The live particles, as a structure of arrays, oldest first. */
#pragma once

#include "scene/shapes/solid_set.h"
#include "snapshot/snapshot.h"

enum { MAX_PARTICLE_AXES = 3, MAX_QUANTITIES = 2 * MAX_PARTICLE_AXES + 10 };
enum { QUANTITY_BYTES = 4 }; /* of one particle's value, in every array */
/* A particle's source is an emitter's index or, for a splash's droplet, SOURCE_SPRAY - its water's. Mist
 * flies as those droplets do, but meets no water and crosses no edge: it only lasts its time. */
enum { SOURCE_SPRAY = -1, SOURCE_MIST = INT32_MIN };

typedef struct {
    Vector position, velocity;
    double radius;
    int material_id;
    int over_life_id;
    double life_ticks; /* over which its look changes; 0 for its whole Flight */
} Launch;

/* How a source's particles fly. */
typedef struct {
    float fall, speed_kept; /* the velocity that a tick adds, and the fraction that it then keeps */
    int32_t ticks;
    int32_t source;
} Flight;

typedef struct {
    int axes;   /* the last is the vertical one */
    float down; /* 1 if it points down, -1 if up */
    float tick_seconds;
    size_t count, capacity;
    float *position[MAX_PARTICLE_AXES], *velocity[MAX_PARTICLE_AXES];
    float *radius, *fall, *speed_kept;
    int32_t *material_id, *ticks_left, *source;
    /* Only if `ages`. A particle's age is (first_ticks - ticks_left) * age_rate. */
    int32_t *over_life_id, *first_ticks;
    float *age_rate;
    bool ages;
    int32_t *submerged_in; /* the water that it began in and has not left, or NO_INDEX */
    bool any_submerged;    /* false until one has begun so */
    int32_t *fate;         /* scratch for one tick */
    bool overflowed;       /* something would have passed PARTICLE_LIMIT */
    SolidSet still_solids;
    Arena arena; /* which holds those */
} ParticleSystem;

ParticleSystem particles_create(const Scene *scene);
void particles_free(ParticleSystem *system);

Flight particles_flight(const ParticleSystem *system, const Scene *scene, int source);
/* Makes room for `count` more. False, now and from then on, if they would pass PARTICLE_LIMIT. */
bool particles_reserve(ParticleSystem *system, int64_t count);
void particles_add(ParticleSystem *system, const Launch *launch, const Flight *flight);
/* Says of the last one added that it begins under that water's surface. */
void particles_submerge_last(ParticleSystem *system, int water);

/* Lists the arrays that last from tick to tick, and returns how many there are. */
size_t particles_quantities(const ParticleSystem *system, void *arrays[MAX_QUANTITIES]);

/* Sets `age`, if they have one. */
void particles_fill_ages(const ParticleSystem *system, Particles *particles);
Particles particles_snapshot(const ParticleSystem *system, Arena *arena);
