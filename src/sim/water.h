/* A water in motion, whatever its model. A model is a table of functions and a struct that begins with
 * a WaterState. */
#pragma once

#include "base/thread_pool.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

/* Something striking a water from above. */
typedef struct {
    double x, y;
    double speed, mass, width; /* speed is downward */
} Impact;

typedef struct WaterModel WaterModel;

typedef struct {
    const WaterModel *model;
    const Water *settings;
    const float *height; /* laid out as the model's Surface is; `step` keeps it current */
    float peak;          /* the largest |height|; not finite once any of the state is not */
} WaterState;

struct WaterModel {
    WaterState *(*create)(const Scene *scene, const Water *settings);
    void (*free)(WaterState *water);
    void (*splash)(WaterState *water, const Impact *impact);
    void (*step)(WaterState *water, ThreadPool *pool);
    /* Reads live or published heights. A place beyond the rect wraps, or takes the nearest wall's. */
    double (*height_at)(const Water *settings, const float *height, double x, double y);
    Surface (*publish)(const WaterState *water, Arena *arena);
};

const WaterModel *water_model(const Water *settings);

static inline bool water_wraps(const Water *settings) { return settings->edges[SIDE_LEFT] == EDGE_WRAP; }

/* Side view: the y of the surface. */
static inline double water_surface_y(const WaterState *water, double x)
{
    return water->settings->rect.y - water->model->height_at(water->settings, water->height, x, 0);
}

/* Side view: whether a point that went from `old_y` to `y` is in the water, or passed right through it. */
bool water_catches(const WaterState *water, double x, double old_y, double y);

/* Side view: x wrapped into the rect, or held `margin` clear of its walls. */
double water_confine_x(const Water *settings, double x, double margin);
