/* What keeps the key light and the sky from a point in one frame: objects and uneven beds. */
#pragma once

#include "render/objects/primitives.h"
#include "render/shadows/relief.h"

enum { RUNS_PER_CELL = 2, RUN_LENGTH = 31 };

/* Some parts of one object: bit i stands for primitive `first` + i. A run with no parts is unused. */
typedef struct {
    int32_t first;
    uint32_t parts;
} CasterRun;

/* Among a run's parts: the cell's next run is used too. */
#define MORE_RUNS (1U << RUN_LENGTH)

/* As `first` in a cell's first run: the cell has a mesh, or more than its runs can hold. */
enum { UNLISTED_CASTERS = -1 };

/* A capsule as the sun sees it: in metres across the beam, down it and toward the sun. */
typedef struct {
    float from[3], line[3];
    float per_square; /* of the line's first two */
    float radius, length, opacity;
    bool is_plain; /* false, with the rest unset, for any other primitive and for one with an image */
} SunCapsule;

/* Where the objects may shade a sun's beam, as a grid that faces the sun. A point outside it, or nearer the
 * sun than its cell's objects, needs no ray. */
typedef struct {
    float axes[3][3];   /* across, down, and toward the sun */
    float per_x, per_y; /* cells a metre */
    float left, top;    /* in cells */
    int side;
    const float
        *nearest; /* for each cell: how far toward the sun its objects reach; NULL if there are none */
    /* For each cell, in the tree's order: what may shade it. They spare most rays the tree. */
    CasterRun *casters[RUNS_PER_CELL];
    const SunCapsule *capsules; /* of each primitive */
} ShadowBounds;

typedef struct {
    const Lighting *lighting;
    const Primitives *primitives;
    ShadowBounds in_air, in_water;
    Bvh contacts; /* over the reach of each object's ambient occlusion */
    const Relief *reliefs;
    int relief_count;
} Shadows;

/* An object hides the sky from no further than this many times its least half size. */
#define CONTACT_REACH 3.5f

/* Metres. A shadow's cone starts as wide as a pixel, up to this. */
#define MAX_CONE_WIDTH 0.1f
/* Metres of water past which a penumbra grows no wider. */
#define MAX_SUNKEN_PATH 6.0f

/* `lighting`, `primitives` and the waters' `reliefs` must outlive it. */
Shadows shadows_create(const Lighting *lighting, const Primitives *primitives, const WaterSet *waters,
                       const Relief *reliefs, Arena *arena);

/* Half the least side of a box, or a ball's radius. */
static inline float primitive_thickness(const Primitive *primitive)
{
    return (float)(primitive->radius + vector_least(primitive->half));
}
