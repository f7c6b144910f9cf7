/* A water's surface with its detail, and its bed, ready to be sampled on one lattice of pixels. */
#pragma once

#include "render/flat/detail.h"
#include "snapshot/snapshot.h"

/* A water at one instant. */
typedef struct {
    const Basin *basin;
    CellField height;
    DetailField detail;
    float detail_strength;
} Sheet;

Sheet sheet_create(const Scene *scene, const Basin *basin, const Surface *surface, double time, Arena *arena);

typedef struct {
    const Sheet *sheet;
    Viewport view;
    Spline height, bed, detail_x, detail_y;
} Relief;

Relief relief_create(const Sheet *sheet, Viewport view, Arena *arena);

typedef struct {
    SplineTile surface; /* `value` is the height */
    SplineTile bed;
    alignas(32) float depth[TILE_PIXELS]; /* below zero on dry land */
} ReliefTile;

KERNEL_DECLARE(void, relief_sample,
               (const Relief *relief, int x, int y, SplineOrder order, ReliefTile *tile));
