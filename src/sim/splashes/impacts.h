/* The recent splashes of a 3D world, kept for the picture alone. Nothing in the simulation reads them. */
#pragma once

#include "sim/core/splash_event.h"
#include "sim/core/tick_clock.h"
#include "snapshot/snapshot.h"

enum { MAX_IMPACTS = 64 }; /* a new one then replaces the oldest */

typedef struct {
    Impact items[MAX_IMPACTS];
    int64_t ticks[MAX_IMPACTS]; /* elapsed when each struck */
    size_t total;               /* item i is at i % MAX_IMPACTS */
} ImpactLog;

/* Keeps those that throw droplets of the water's own, and strike hard enough to raise a crown. */
void impacts_record(ImpactLog *log, const TickClock *clock, const WaterState *water,
                    const SplashEvent *event);
void impacts_snapshot(const ImpactLog *log, const TickClock *clock, Snapshot *snapshot);
