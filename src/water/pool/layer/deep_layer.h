/* What a deep layer holds. Its ripples are linear waves, in water of the pool's mean depth and present shape.
 */
#pragma once

#include "water/common/sea/sea.h"
#include "water/common/walls.h"
#include "water/pool/layer/drift.h"
#include "water/pool/layer/layer.h"
#include "water/pool/layer/upsample.h"

typedef struct {
    Layer layer;
    const Water *settings; /* on its own cells */
    Walls walls;
    Backend cpu;
    Arena arena;
    int64_t tick;
    double tick_rate;

    Ripples ripples; /* the bed is fixed; a read-back fills the rest */
    Carrier carrier;
    SweState still; /* the carrier as level water at rest, for the foam */
    Foam foam;

    /* These are made anew when the pool has changed its shape or depth. */
    WaveField *waves;
    Drift drift;
    Arena drift_arena;

    const Sea *sea;     /* NULL without wind */
    float *wind_height; /* row by row, with no padding */
} DeepLayer;

/* These fit LayerKind. */
WaterSample deep_layer_sample(const Layer *layer, double x, double y);
Surface deep_layer_read_back(Layer *layer, SurfaceDetail detail, Arena *arena);
