/* The water about a body, sampled once a tick on a small grid. In the world's axes. */
#pragma once

#include "sim/ground/geometry.h"

enum { PATCH_NODES = 9 }; /* along each side, at most */

typedef struct {
    double z;    /* of the surface */
    Vector flow; /* its z is how fast the surface rises */
} PatchNode;

typedef struct {
    const WaterState *water; /* NULL where there is none */
    double x, y, step_x, step_y;
    int columns, rows;
    double highest;
    double calm_z, calm_share; /* samples are drawn this share of the way toward a level surface there */
    PatchNode nodes[PATCH_NODES * PATCH_NODES];
} SurfacePatch;

typedef struct {
    double z, slope_x, slope_y;
    Vector flow;
} PatchSample;

/* Moves it to `area` of a water, which may be NULL, `seconds` after it was last moved. The surface counts as
 * rising or falling no faster than `fastest`. */
void patch_move(SurfacePatch *patch, const WaterState *water, Rect area, double seconds, double fastest);
/* Bilinear, and level past its edges. */
PatchSample patch_sample(const SurfacePatch *patch, double x, double y);
/* After a move. A fast body would fall into the trough that its own wake digs, which in truth its hull fills.
 * So the faster it goes through the water, the more it floats on what lies `reach` ahead of it. */
void patch_look_ahead(SurfacePatch *patch, Vector center, Vector velocity, double reach, double gravity);
