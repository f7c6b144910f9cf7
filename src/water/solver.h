/* A water in motion. Its solver owns its state: others add sources, step it, sample points and read it back,
 * and never see its arrays. Positions are the world's x and y; a row ignores y. */
#pragma once

#include "base/os/thread_pool.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"
#include "water/common/dry_land.h"

/* Something striking a water from above. */
typedef struct {
    double x, y;
    double speed, mass, width; /* speed is downward */
    bool gentle;               /* its crater does not rebound */
    double reach_scale;        /* multiplies the reach of a liquid's dent; 0 counts as 1 */
} SplashImpulse;

/* How anything that moves through flowing water acts on it: a round footprint that presses on the surface and
 * drags the water along. It changes velocities alone, so the volume holds. */
typedef struct {
    double x, y, radius;  /* both effects fade to nothing at the radius */
    double pressure_head; /* the dent, in metres, that the pressure would hold if it lasted */
    double drag_rate;     /* per second: how fast the water takes up the velocity */
    double velocity_x, velocity_y;
    double seconds;
} PressureSource;

/* The z of a thing's underside and top on one vertical line. Where the line misses it, `low` > `high`. */
typedef struct {
    double low, high;
} HeightSpan;

/* A solid thing that stands in flowing water for a tick, and holds the water in it to its own velocity. */
typedef struct {
    Rect bounds;
    HeightSpan (*span_at)(const void *context, double x, double y);
    const void *context;
    Vector center, velocity;
    double spin; /* radians a second, about z */
    double seconds;
} Obstacle;

/* Liquid that appears within a rect during this tick, or vanishes from it. */
typedef struct {
    int source; /* an index into the scene's sources; NO_INDEX for a droplet */
    Rect rect;
    Vector velocity;
    double volume; /* negative to drain */
} VolumeSource;

/* A soft disc of foam. */
typedef struct {
    double x, y, radius;
    double amount; /* at its centre; 1 is solid foam */
} FoamSource;

typedef struct {
    double height; /* rise above rest; on dry land the bed's, but at most 0 */
    /* Only water with flow has these. All are 0 on dry land and outside the outline. */
    float depth, flow_x, flow_y;
} WaterSample;

/* How much of its Surface a solver must read back. With less than all, it need make no foam. */
typedef enum { DETAIL_ALL, DETAIL_HEIGHT_AND_DEPTH, DETAIL_FIGURES } SurfaceDetail;

typedef struct {
    const char *what, *cure;
} SolverError;

typedef struct WaterSolver WaterSolver;
typedef struct LiquidSolver LiquidSolver;

/* A solver's own struct begins with this. */
typedef struct {
    const WaterSolver *solver;
    const Water *settings;
    SurfaceDetail detail;
    float peak;         /* the largest |height|; not finite once any of the state is not */
    SolverError error;  /* why else a step failed; `what` is NULL until one does */
    bool through_floor; /* its surface has been below a floor that it cannot feel */
} WaterState;

/* Sources act in the order in which they are added, and a later sample sees them. */
struct WaterSolver {
    void (*add_splash)(WaterState *water, const SplashImpulse *impulse);
    /* These two are NULL unless the model has flow. */
    void (*add_pressure)(WaterState *water, const PressureSource *source);
    void (*add_foam)(WaterState *water, const FoamSource *source);
    /* NULL unless the model has currents. */
    void (*add_obstacle)(WaterState *water, const Obstacle *obstacle);
    /* NULL unless the model takes sources. */
    void (*add_volume)(WaterState *water, const VolumeSource *source);
    /* One tick. */
    void (*step)(WaterState *water, ThreadPool *threads);
    /* A position beyond the rect wraps, or takes the nearest edge's. Any number of threads may sample at
     * once. */
    WaterSample (*sample)(const WaterState *water, double x, double y);
    Surface (*read_back)(const WaterState *water, Arena *arena);
    /* Adds what follows from the time alone, once the surface has been blended between ticks and runs. May be
     * NULL. */
    void (*finish_surface)(WaterState *water, double time, Surface *surface, ThreadPool *threads,
                           Arena *arena);
    void (*free)(WaterState *water);
    const LiquidSolver *liquid; /* NULL unless it is made of particles */
};

static inline WaterSample water_sample(const WaterState *water, double x, double y)
{
    return water->solver->sample(water, x, y);
}

/* For solvers: sets `through_floor` if any of the heights lies more than `depth` below rest. `peak` must be
 * up to date. */
static inline void water_check_floor(WaterState *water, const float *heights, size_t count, double depth)
{
    for (size_t i = 0; water->peak > depth && !water->through_floor && i < count; i++)
        water->through_floor = heights[i] < -depth;
}
