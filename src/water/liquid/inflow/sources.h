/* Sources and drains. They add and remove particles, and tell the pressure to make room or to close up. */
#pragma once

#include "water/liquid/inflow/nozzle.h"
#include "water/liquid/state.h"

struct LiquidSource {
    int index; /* among the scene's */
    Nozzle nozzle;
    bool running;    /* in this tick */
    double owed;     /* the part of a particle that earlier substeps left over */
    uint32_t serial; /* particles so far */
};

void liquid_add_volume(WaterState *water, const VolumeSource *added);
/* The fastest that they will make any liquid move, in cells a second. */
double sources_speed(const Liquid *liquid);
/* Sets `expansion`, once the substep's densities are known. */
void sources_expand(Liquid *liquid);
/* Gives the faces in each jet its velocity. If `mass` is not NULL, it is zeroed there. */
void sources_hold(const Liquid *liquid, float *const velocities[2], float *const *mass);
/* Adds and removes the particles of a substep, after the others have moved. */
void sources_flow(Liquid *liquid, double seconds);
void sources_end_tick(Liquid *liquid);
