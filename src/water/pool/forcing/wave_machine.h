/* A wave machine at work: it pumps water into its rect and out again. */
#pragma once

#include "water/common/coverage.h"
#include "water/pool/swe/tile_cache.h"

typedef struct {
    const WaveMachine *settings;
    const Water *water;
    double start;
    Coverage across, down;
    double cells; /* covered, leaving out walls; a partly covered one counts by its area */
    double added; /* depth so far, summed over the cells */
} WavePump;

WavePump wave_pump_create(const WaveMachine *settings, const Water *water, const SweState *flow,
                          double start);
/* Adds or takes whatever brings it up to `time`. */
void wave_pump_run(WavePump *pump, SweState *flow, TileCache *cache, double time);
