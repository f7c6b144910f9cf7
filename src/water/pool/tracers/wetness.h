/* How wet the ground of each cell is: 1 under water, and drying to 0 after. It never acts on the water. */
#pragma once

#include "snapshot/snapshot.h"
#include "water/pool/swe/scheme.h"

typedef struct {
    const SweState *flow;
    float *values; /* laid out as the flow's arrays are */
    bool started;  /* some cell has been dry; until then `values` is not kept up */
} Wetness;

/* Once the flow has its first state. */
void wetness_begin(Wetness *wetness, Backend *backend);
/* After the flow's own step. */
void wetness_step(Wetness *wetness, double seconds, Backend *backend);
/* Gives a surface that has its depths, and may be a layer's finer one, its `wetness`. */
void wetness_read_back(const Wetness *wetness, Backend *backend, Surface *surface, Arena *arena);
