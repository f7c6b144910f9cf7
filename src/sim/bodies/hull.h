/* A body and flowing water acting on each other, in the simulation frame. */
#pragma once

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

/* Presses and drags the water all along the move that it makes in the tick at `time`. */
void hull_make_wake(const Scene *scene, WaterState *water, HullPressure *pressure, Vector size, Vector from,
                    Vector to, double time);
