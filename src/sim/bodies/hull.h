/* A body and flowing water acting on each other, in the simulation frame. */
#pragma once

#include "sim/core/tick_clock.h"
#include "sim/ground/geometry.h"

/* The flow around a body, far enough out to miss most of what it drags along. */
Vector hull_current(const WaterState *water, Vector size, Vector position);
/* The share of the wind's orbital motion that reaches a body `depth` under the surface. */
double hull_sea_reach(const Scene *scene, const Water *water, double depth);
/* The water's own acceleration in the wind's waves, −g·∇η over the body's length. A body that floats shares
 * it. */
Vector hull_surge(const Scene *scene, const WaterState *water, Vector size, Vector position);

/* How hard a body presses on water whose waves disperse. It follows its aim through two lags, as a pressure
 * that came or went at once would shed a ring. A zeroed one is at rest. */
typedef struct {
    double halfway, head;
} HullPressure;

/* Makes the wake of this tick's move. It presses and drags water that has flow, and furrows other flat water.
 * If it `has_sides`, as a boat does, the wave that it throws aside breaks along them. */
void hull_disturb(const TickClock *clock, WaterState *water, HullPressure *pressure, Vector size,
                  bool has_sides, Vector from, Vector to);
