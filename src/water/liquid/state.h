/* The state of a FLIP liquid: particles that carry it, and a staggered grid on which forces act.
 * Lengths are in cells and times in seconds, so no constant depends on a scene's scale. y runs down.
 * Cell (i, j) covers [i, i + 1] × [j, j + 1], and is at [j * stride + i] in every field. A pair of fields
 * holds each cell's left face, at (i, j + 0.5), and then its upper face, at (i + 0.5, j). */
#pragma once

#include "base/math/maths.h"
#include "water/liquid/poisson/system.h"
#include "water/liquid/settings.h"
#include "water/liquid/whitewater/diffuse.h"
#include "water/liquid_solver.h"

enum {
    LIQUID_PAD = 4, /* cells round the rect */
    PARTICLES_PER_CELL = 4,
    LIQUID_PARTICLE_LIMIT = PARTICLES_PER_CELL * LIQUID_CELL_LIMIT,
};

/* Particles above this y are off the grid, and fly freely until they fall back. */
#define GRID_TOP 1.0f
/* How far particles stay from solids and walls. */
#define SOLID_MARGIN 0.1f
/* Coulomb's coefficient for a particle that strikes one. It stops strays; liquid in bulk slips freely. */
#define STRAY_FRICTION 0.1f
/* The `fraction` at the surface, and the least share of the way to an air cell that it may lie at. */
#define SURFACE_FRACTION 0.5f
#define NEAREST_SURFACE 0.05f

typedef struct {
    float *x, *y, *velocity[2];
} ParticleArrays;

/* What solids and walls leave of the grid. Those that move count only within the active blocks. */
typedef struct {
    float *open[2];  /* the share of a face that liquid may cross */
    float *flush[2]; /* 1 where a closed face lies along a solid's side */
    float *solid;    /* the share of the space round a cell's centre, weighted as `density` is */
} Openings;

/* A cell in or near a moving collider. */
typedef struct {
    int cell;
    float distance;                 /* from its centre */
    float open[2], flush[2], solid; /* its Openings without that collider */
    float missed; /* the area that it has of the cell, less the mean cover of the upper and lower faces */
} NearCell;

/* A cell that a moving collider cuts. */
typedef struct {
    int cell;
    float push[3]; /* the force along x and y, and the torque, of a unit of pressure there */
} Coupling;

/* A collider that is not still, as it stood when the substep began. */
typedef struct {
    Collider collider;
    int index;                           /* among the colliders */
    double velocity[3], inverse_mass[3]; /* along x and y, and in turning */
    size_t first_near, end_near, first_coupling, end_coupling;
} Mover;

/* Whether the liquid can push it. */
static inline bool mover_is_free(const Mover *mover) { return mover->inverse_mass[0] > 0; }

static inline bool mover_is_ball(const Mover *mover)
{
    return mover_is_free(mover) && mover->collider.region->outline.circle[2] > 0;
}

/* Wet cells that no path joins to the air: a range of `enclosed_cells`. */
typedef struct {
    int first, end;
    bool has_piston; /* a body that the liquid can push closes it */
} Enclosure;

typedef struct LiquidSource LiquidSource;
typedef struct Tracking Tracking;
typedef struct ViscousSystem ViscousSystem;

typedef struct {
    WaterState water;
    const Scene *scene;
    double cell_size, origin_x, origin_y; /* in the world; the origin is the corner of cell (0, 0) */
    float edge[SIDE_COUNT];               /* where the rect's edges lie */
    double gravity;
    double wave_speed;               /* of the shortest waves: with `fastest`, it sets the substep */
    float speed_limit;               /* of a particle along each axis: what the most substeps can follow */
    int columns, rows, stride, size; /* with the padding; size = rows × stride */
    Arena arena;                     /* owns all that is as large as the grid */

    /* While `sorted`, cell c holds the particles from cell_start[c] up to cell_start[c + 1], and those
     * above the grid come last, from cell_start[size]. Sorting changes their order in every substep. */
    ParticleArrays particles, spare;
    int count, capacity;
    int *cell_start, *cell_of, *order;
    bool sorted;
    float fastest;   /* particle's speed */
    float first_top; /* the y of the top of the liquid when it began */

    /* The blocks within three cells of a particle, or in a free body near one. The fields of this group are
     * zero elsewhere. */
    Blocks active;
    uint8_t *is_active, *is_occupied; /* for each block of the grid */
    float *velocity[2];
    float *before[2];       /* the velocity as the particles gave it, before any force */
    float *known[2];        /* 1 where an open face has a velocity of its own, not an extrapolated one */
    float *slope[2];        /* across an open face: 1 within the liquid, 1/θ at its surface, 0 in air */
    float *density;         /* of particles round a cell's centre: 1 in liquid at rest */
    float *fraction;        /* the same, as a share of the space that solids leave */
    float *wet;             /* 1 where the pressure is solved for, else 0 */
    float *sealed;          /* 1 in wet cells that no path joins to the air */
    float *pressure, *push; /* pressure × the substep's seconds; the potential that evens out the density */
    float *scratch[2];      /* any stage may use these, within the active blocks */

    float *expansion;    /* cells a second by which sources swell the liquid in a cell; zero unless they do */
    double source_speed; /* of the fastest that runs in this substep */
    double drop_owed;    /* the part of a particle that landed droplets left over */
    /* Each is NULL until it is needed. */
    LIST_OF(LiquidSource) sources; /* those of the scene's that feed it, in order */
    int *flood_cells;              /* work space, for each cell */
    Tracking *tracking;
    ViscousSystem *viscous;
    const float *gripped[2]; /* above 0 on the faces whose velocity viscosity has set */

    Openings openings;
    float *solid_velocity[2]; /* of the mover that covers some of a face, or else 0 */
    float *cover[2];          /* work space for one collider's share of each face; zero between */
    float *still_distance;    /* to still solids and walls, every half cell; NULL without such solids */
    double room;              /* the cells that those leave in the rect */
    Mover *movers;
    NearCell *near_cells;
    Coupling *couplings;
    size_t mover_count, mover_capacity, near_count, near_capacity, coupling_count, coupling_capacity;

    Enclosure *enclosures;
    size_t enclosure_count, enclosure_capacity;
    int *enclosed_cells;
    uint8_t *marks; /* work space, for each cell; zero between uses */

    PoissonSystem system;
    double wet_cells;       /* how many it solves for */
    float seconds;          /* of the latest substep */
    float pressure_seconds; /* of the substep that `pressure` was solved for */

    DiffuseList whitewater;
} Liquid;

/* Without particles or solids. */
Liquid *liquid_state_create(const Scene *scene, const Water *water);
void liquid_state_free(Liquid *liquid);
/* Finds the active blocks of the sorted particles, and zeroes the fields that those add to. */
void liquid_activate(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads);

/* Adds a particle, unless the liquid has LIQUID_PARTICLE_LIMIT of them, which is an error of the water's. */
void liquid_add_particle(Liquid *liquid, float x, float y, float velocity_x, float velocity_y);

/* The particle keeps its index until the next sort. */
static inline void liquid_remove_particle(Liquid *liquid, int index)
{
    liquid->particles.x[index] = -1;
    liquid->sorted = false;
}

static inline Vector liquid_to_grid(const Liquid *liquid, Vector world)
{
    return (Vector){(world.x - liquid->origin_x) / liquid->cell_size,
                    (world.y - liquid->origin_y) / liquid->cell_size, 0};
}

static inline Vector liquid_to_world(const Liquid *liquid, double x, double y)
{
    return (Vector){liquid->origin_x + x * liquid->cell_size, liquid->origin_y + y * liquid->cell_size, 0};
}

/* Signed, and in cells. */
static inline float liquid_distance_to(const Liquid *liquid, const Collider *collider, double x, double y)
{
    return (float)(collider_distance(collider, liquid_to_world(liquid, x, y), NULL) / liquid->cell_size);
}

/* From a cell to the next along an axis. */
static inline int liquid_step_along(const Liquid *liquid, int axis) { return axis ? liquid->stride : 1; }

static inline bool liquid_has_wall(const Liquid *liquid, Side side)
{
    return liquid->water.settings->edges[side] == EDGE_WALL;
}

/* Bilinear, in a field whose value for cell (i, j) lies at (i, j). */
static inline float liquid_field_at(const Liquid *liquid, const float *field, double x, double y)
{
    x = clamp_double(x, 0, liquid->columns - 1), y = clamp_double(y, 0, liquid->rows - 1);
    int column = (int)x, row = (int)y;
    const float *upper = field + (ptrdiff_t)row * liquid->stride + column, *lower = upper + liquid->stride;
    float right = (float)(x - column);
    return mix_float(mix_float(upper[0], upper[1], right), mix_float(lower[0], lower[1], right),
                     (float)(y - row));
}

/* The same for a field at the cells' centres. */
static inline float liquid_cell_field_at(const Liquid *liquid, const float *field, double x, double y)
{
    return liquid_field_at(liquid, field, x - 0.5, y - 0.5);
}

/* The same for one axis of a pair of fields on the faces. */
static inline float liquid_face_field_at(const Liquid *liquid, float *const fields[2], int axis, double x,
                                         double y)
{
    return liquid_field_at(liquid, fields[axis], axis ? x - 0.5 : x, axis ? y : y - 0.5);
}
