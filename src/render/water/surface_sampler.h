/* Samples a water's fields, with its detail and its bed, through splines on one lattice of pixels. */
#pragma once

#include "render/water/water_fields.h"

typedef struct {
    const WaterFields *fields;
    Viewport view;
    Spline height, bed, depth, detail_x, detail_y;
    Spline ripples_x[MAX_CASCADES], ripples_y[MAX_CASCADES];
} SurfaceSampler;

SurfaceSampler surface_sampler_create(const WaterFields *fields, Viewport view, Arena *arena);

typedef struct {
    SplineTile surface; /* `value` is the height */
    SplineTile bed;
    SplineTile depth; /* below zero on dry land */
} SurfaceTile;

/* The surface has its slopes. `below` is the order of the bed and the depth. */
KERNEL_DECLARE(void, surface_sample_tile,
               (const SurfaceSampler *sampler, int x, int y, SplineOrder below, SurfaceTile *tile));
