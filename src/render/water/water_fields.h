/* A height-field water at one instant, as fields of cells that are extrapolated under its banks and walls. */
#pragma once

#include "render/water/detail.h"
#include "snapshot/snapshot.h"

typedef struct {
    const WaterConstants *constants;
    CellField height;
    /* Only a pool has these. Its depth goes on below zero on dry land, so the shore is where it crosses. */
    CellField depth, flow_x, flow_y;
    CellField shift_x, shift_y; /* of a choppy sea, whose other fields are before it; else no values */
    CellField foam;             /* no values when there is none */
    CellField wetness; /* of the floor: 1 under water, 0 once dry; no values when it is wet all over */
    bool has_land;
    bool for_mesh; /* a sea that is drawn as the textures of a mesh, which an engine will displace */
    float level, mean_depth; /* the water's own, or if its level varies, the means over the wet cells */
    DetailField detail;
    float detail_strength;
    Ripples ripples;  /* none until a view adds them */
    float foam_phase; /* of the foam's flow map, from 0 to 1 */
} WaterFields;

WaterFields water_fields_create(const Scene *scene, const WaterConstants *constants, const Surface *surface,
                                double time, Arena *arena);

/* The z that light takes as the surface near a point: the water's level, or else its own surface there. */
double water_level_near(const WaterFields *fields, Vector position);

/* How far lava's crust has crept, in repeats of the foam texture. */
Vector crust_creep(const Scene *scene, double time);

/* Cycles a second of the foam's flow map. */
#define FOAM_RATE 0.75f
