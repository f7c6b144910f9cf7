/* One body of water: what every model has. A model keeps its own settings in `model_settings`. */
#pragma once

#include <stdalign.h>

#include "scene/edge.h"
#include "scene/map.h"
#include "scene/material.h"
#include "scene/region.h"
#include "scene/wind.h"

typedef struct {
    Map height, flow_x, flow_y;
} InitialState;

typedef enum {
    GEOMETRY_ROW,          /* a height for each x, seen from the side */
    GEOMETRY_HEIGHT_FIELD, /* a height for each cell of a level grid, in a 3D world */
    GEOMETRY_PARTICLES,    /* particles of equal volume, seen from the side */
} WaterGeometry;

/* What a model can do. Everything outside its own folder asks this, and never which model it is. */
typedef struct {
    WaterGeometry geometry;
    bool flow;       /* it has a velocity and foam in each cell, perhaps a depth, and takes pressure and foam
                        sources */
    bool outline;    /* it takes an `outline` and `islands` */
    bool open_edges; /* each edge has its own kind, which may be open */
    bool wave_machines;
    bool sources; /* sources, drains and emitters may change its volume */
    /* Its waves are all that moves: each runs at the speed of its length. It has no currents, and so cannot
     * start flowing. */
    bool disperses;
} WaterCapabilities;

/* Travelling waves on a row. */
typedef struct {
    double height; /* 0 for none */
    double length, speed, sharpness;
} Waves;

typedef enum { LAYER_SHALLOW, LAYER_DEEP } LayerModel;

typedef struct WaterModel WaterModel;

enum { MODEL_SETTINGS_BYTES = 128 };

typedef struct {
    const char *name;
    const WaterModel *model;
    WaterCapabilities has; /* the model's */
    Rect rect;
    Edge edges[SIDE_COUNT];
    EdgeControl controls[SIDE_COUNT];
    Material material;
    bool visible;
    double current;         /* of a row: units a second, to the right */
    double pool_current[2]; /* of a pool: the mean flow that a push holds, in m/s */
    Waves swell, wind_waves;

    /* Of a water made of particles. */
    LIST_OF(Region) fill;
    double whitewater; /* how much spray, foam and bubbles it makes; 0 for none */

    /* A height field, or the grid of a water made of particles. Cell (i, j) has its centre at (rect.x + (i +
     * 0.5) * cell_size, rect.y + (j + 0.5) * cell_size). */
    int columns, rows;
    double cell_size, level;
    double freeboard;  /* metres by which the deck or bank stands above `level` */
    bool level_varies; /* it is filled or drained, so it may come to rest far from `level` */
    Map bed;
    InitialState initial;
    Floor floor;
    Outline outline;
    LIST_OF(Outline) islands;
    /* For each cell, the signed distance in metres from its centre to the outline: above zero inside. The
     * rect's own edges do not count. NULL when the water fills its rect. */
    const float *shore;
    int layer_factor; /* a finer layer has this many cells to one along each axis; 0: none */
    LayerModel layer_model;
    Wind layer_wind;
    Wind wind;
    double choppiness; /* how far the wind's crests are drawn together: 1 as in a Gerstner wave */

    alignas(double) unsigned char model_settings[MODEL_SETTINGS_BYTES];
} Water;

static inline bool water_wraps_x(const Water *water) { return water->edges[SIDE_LEFT] == EDGE_WRAP; }
static inline bool water_wraps_y(const Water *water) { return water->edges[SIDE_TOP] == EDGE_WRAP; }

static inline bool water_is_height_field(const Water *water)
{
    return water->has.geometry == GEOMETRY_HEIGHT_FIELD;
}
static inline bool water_is_particles(const Water *water)
{
    return water->has.geometry == GEOMETRY_PARTICLES;
}
static inline bool water_has_flow(const Water *water) { return water->has.flow; }

static inline bool water_has_current(const Water *water)
{
    return water->pool_current[0] != 0 || water->pool_current[1] != 0;
}

/* Whether an edge has a discharge or a level. The surface of such water may lie far from its own `level`. */
static inline bool water_is_river(const Water *water)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        if (water->controls[side].kind != CONTROL_NONE) return true;
    return false;
}
