/* What a pool does to the waves on it: its flow carries them, and its shallows take them. */
#pragma once

#include "water/dispersion/ponds.h"
#include "water/pool/layer/drift_kernel.h"
#include "water/pool/layer/upsample_kernel.h"

typedef struct {
    DriftPass pass;
    float *flow_x, *flow_y, *weight; /* the carrier's, continued through the sponges */
    Ponds ponds;
} Drift;

Drift drift_create(const WaveField *waves, Arena *arena);
/* One step's worth, before the waves' own. It leaves each enclosed pond with no volume of waves. */
void drift_step(const Drift *drift, const Carrier *carrier, ThreadPool *threads);
