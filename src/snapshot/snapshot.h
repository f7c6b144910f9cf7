/* One instant as plain data: all that a renderer or a report may see of the world. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/math/quaternion.h"
#include "base/memory.h"

/* A particle's `material_id` when it came from a splash and takes no emitter's: MATERIAL_SPRAY - its water's
 * index. */
enum { MATERIAL_SPRAY = -1 };

/* An array per quantity. In the side view z and velocity_z are NULL. */
typedef struct {
    size_t count;
    float *x, *y, *z;
    float *velocity_x, *velocity_y, *velocity_z; /* units a second */
    float *radius;
    int32_t *material_id; /* an emitter's index, or see MATERIAL_SPRAY */
    /* Both are NULL if no particle's look changes. Neither is part of the state's hash. */
    float *age;            /* 0 at birth, and 1 at the end of its life */
    int32_t *over_life_id; /* see scene/over_life.h */
} Particles;

typedef enum {
    CHANNEL_HEIGHT, /* rise above rest, in world units; on dry land the bed's, but at most 0 */
    CHANNEL_DEPTH,  /* 0 on dry land and outside the outline */
    CHANNEL_FLOW_X,
    CHANNEL_FLOW_Y,
    CHANNEL_FOAM,    /* from 0 to 1 */
    CHANNEL_WETNESS, /* of the ground: 1 under water, and drying to 0 after. Absent if no cell has been dry */
    CHANNEL_SHIFT_X, /* metres by which choppiness moves each cell sideways. The rest are before that shift */
    CHANNEL_SHIFT_Y,
    CHANNEL_SEA_HEIGHT, /* the wind's part of the height */
    CHANNEL_WHITECAPS,  /* the wind's part of the foam */
    CHANNEL_COUNT
} Channel;

/* Steps of s = shift(p − s) that find the water which has been shifted to a point p. */
enum { SHIFT_ITERATIONS = 4 };

typedef enum { WHITEWATER_SPRAY, WHITEWATER_FOAM, WHITEWATER_BUBBLE } WhitewaterKind;

/* Spray, foam and bubbles, with an array per quantity. */
typedef struct {
    size_t count;
    float *x, *y, *velocity_x, *velocity_y, *radius;
    float *opacity; /* from 0 to 1 */
    uint8_t *kind;  /* a WhitewaterKind */
} Whitewater;

/* One water: named channels, each with a value at every spring or cell's centre, or else particles. A channel
 * that it lacks is NULL. */
typedef struct Surface {
    int columns, rows; /* a row of springs is one row; a pool with a layer has the layer's */
    union {
        float *channels[CHANNEL_COUNT];
        struct {
            float *height, *depth, *flow_x, *flow_y, *foam, *wetness, *shift_x, *shift_y, *sea_height,
                *whitecaps;
        };
    };
    /* `x` is NULL unless it is made of them. Each fills a quarter of a cell, and has no radius or material.
     */
    Particles particles;
    /* Only in the later end of a blend: for each particle that is new, the share of the tick before it. */
    const float *births;
    Whitewater whitewater;
    /* Particles cannot be mixed, so in a loop the picture mixes their fields: `other_weight` of the other
     * run's, and the rest of this one's. NULL outside a loop. */
    const struct Surface *other;
    float other_weight;
    double volume, energy;
    float peak; /* stands in for the heights where it has none */
} Surface;

static inline size_t surface_size(const Surface *surface)
{
    return (size_t)surface->columns * (size_t)surface->rows;
}

/* The largest |height|, leaving out a pool's dry cells. */
float surface_peak(const Surface *surface);

/* When, where and how hard a body last entered water. */
typedef struct {
    double time, speed; /* speed is 0 until it has */
    Vector position;
} WaterEntry;

typedef struct {
    bool present; /* false before its start */
    Vector position, velocity;
    double angle;           /* clockwise in the picture, in turns */
    double heading;         /* the way that it faces, likewise from +x. Only the picture depends on it */
    Quaternion orientation; /* from its own axes to the world's; the identity unless it is rigid, in 3D */
    WaterEntry entry;
} BodyState;

typedef struct {
    float x, y, z;              /* of the chest */
    float heading_x, heading_y; /* a unit vector */
    float length;               /* head to toe */
    float upright;            /* 0 lying on the water, 1 standing or treading it; below 0 diving head first */
    float stroke;             /* turns of the arms, counted from the start, or from that of a loop */
    uint32_t appearance_seed; /* random bits that choose skin, hair and costume */
} SwimmerPose;

/* A splash or a body that struck a height field. Only the picture depends on it, so no hash covers it. */
typedef struct {
    int water;
    double x, y, width;
    double froude; /* speed^2 / (gravity * width) */
    double flare;
    bool plugged; /* by a body that stays at the surface, so it has no mouth or jet */
    double age;   /* in ticks; 0 or less until it strikes */
    uint64_t key; /* random bits that choose its fingers and drops */
} Impact;

/* A gentler impact only dents the surface. */
#define MIN_IMPACT_FROUDE 0.5

typedef struct Snapshot {
    double time;       /* seconds of simulation */
    Surface *surfaces; /* one for each of the scene's waters */
    int surface_count;
    Particles particles;
    BodyState *bodies; /* one for each of the scene's bodies */
    int body_count;
    SwimmerPose *swimmers; /* of every crowd that has started */
    size_t swimmer_count;
    Impact *impacts; /* the latest, oldest first */
    size_t impact_count;
    struct Snapshot *other; /* holds the surfaces' `other`, and is freed with this one; or NULL */
    Arena arena;
} Snapshot;

/* The manifest's `state_hash`. It leaves out the time, so a world at rest keeps one hash. */
uint64_t snapshot_hash(const Snapshot *snapshot);
/* The memory that it holds. */
size_t snapshot_bytes(const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
