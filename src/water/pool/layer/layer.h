/* A pool's finer layer of ripples. It takes what disturbs the water, and hands on to the pool beneath
 * whatever it cannot carry. The two are added when read. */
#pragma once

#include "water/pool/pool_grid.h"

typedef struct LayerKind LayerKind;

/* Each kind's own struct begins with this. */
typedef struct {
    const LayerKind *kind;
    PoolGrid *pool;
} Layer;

struct LayerKind {
    void (*add_splash)(Layer *layer, const SplashImpulse *impulse, double tick_seconds);
    void (*add_pressure)(Layer *layer, const PressureSource *source);
    void (*add_foam)(Layer *layer, const FoamSource *source);
    /* After the pool's own step. */
    SolveOutcome (*step)(Layer *layer, double seconds, SurfaceDetail detail);
    /* These two are of the ripples alone. A sample's depth is not used. */
    WaterSample (*sample)(const Layer *layer, double x, double y);
    float (*peak)(const Layer *layer);
    /* The sum of the pool and the layer, on the layer's cells. */
    Surface (*read_back)(Layer *layer, SurfaceDetail detail, Arena *arena);
    void (*free)(Layer *layer);
};

/* A second grid of shallow water, which lies on the pool's resting water and shares its backend. */
Layer *shallow_layer_create(PoolGrid *pool, const Scene *scene, const SweScheme *scheme);
/* Dispersive ripples that the pool's flow carries. It stays on the CPU. */
Layer *deep_layer_create(PoolGrid *pool, const Scene *scene);
