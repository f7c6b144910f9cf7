/* The faces along one side of the grid, and how water crosses a river's edges. Both solvers' sweeps use
 * these. */
#pragma once

#include "base/math/maths.h"
#include "water/pool/swe/state.h"

typedef struct {
    ptrdiff_t first, spacing;
    ptrdiff_t to_cell,
        to_inner; /* from a face's index to those of the cell inside it, and of that cell's far face */
    int count;
    float outward; /* 1 or -1 */
} EdgeFaces;

static inline EdgeFaces edge_faces(const SweState *state, Side side)
{
    bool along_x = side < SIDE_TOP, far = side == SIDE_RIGHT || side == SIDE_BOTTOM;
    ptrdiff_t along = along_x ? 1 : state->stride;
    return (EdgeFaces){far ? (along_x ? state->columns : state->rows) * along : 0,
                       along_x ? state->stride : 1,
                       far ? -along : 0,
                       far ? -along : along,
                       along_x ? state->rows : state->columns,
                       far ? 1.0f : -1.0f};
}

/* What crosses one face. */
typedef struct {
    float velocity; /* along the axis */
    float depth;
    float gain; /* the outward velocity that each metre more of η in the cell would add */
} EdgeFlow;

/* A discharge is shared out with one surface and one Froude number for the whole edge: u = scale·√h. Were
 * each cell to get more for its own depth, waves across the river would grow. */
typedef struct {
    float height, scale;
    int wets_land; /* the wet cells alone could not take it */
} Inflow;

/* The surface is the mean of the wet cells', but never so low that the flow would enter faster than its
 * waves. */
static inline Inflow inflow_share(const SweState *state, EdgeFaces edge, RiverEdge river)
{
    GLOBAL const float *beds = state->bed + edge.first + edge.to_cell,
                       *heights = state->height + edge.first + edge.to_cell;
    float depths = 0, moments = 0;
    for (int i = 0; i < edge.count; i++) {
        float depth = heights[i * edge.spacing] - beds[i * edge.spacing];
        depths += depth;
        moments += depth * (heights[i * edge.spacing] - river.height);
    }
    float height = river.height + (depths > DRY_DEPTH ? max_float(moments / depths, 0) : 0), all = 0, wet = 0;
    for (int i = 0; i < edge.count; i++) {
        float bed = beds[i * edge.spacing], depth = max_float(height - bed, 0), share = depth * sqrtf(depth);
        all += share;
        if (heights[i * edge.spacing] - bed > DRY_DEPTH) wet += share;
    }
    bool wets_land = wet * sqrtf((float)state->gravity) < river.discharge;
    float shares = wets_land ? all : wet;
    return (Inflow){height, shares > 0 ? river.discharge / shares : 0, wets_land};
}

static inline EdgeFlow inflow_face(const SweState *state, EdgeFaces edge, ptrdiff_t face, Inflow inflow)
{
    float bed = state->bed[face + edge.to_cell], depth = max_float(inflow.height - bed, 0);
    if (!inflow.wets_land && state->height[face + edge.to_cell] - bed <= DRY_DEPTH) depth = 0;
    return (EdgeFlow){-edge.outward * inflow.scale * sqrtf(depth), depth, 0};
}

/* The momentum of the last half cell, with η held on the edge, u outward and implicit upwind advection:
 *
 *     u' = (u + A·u_inner + 2·g·r·(η - η_edge)) / (1 + A),   A = 2·r·u_inner·h / the mean depth
 *
 * Nothing downstream can hold a flow below its critical depth, u² / g, so over a lower level it falls freely,
 * and a supercritical flow just leaves. What comes in is no faster than critical. */
static inline EdgeFlow level_face(const SweState *state, EdgeFaces edge, ptrdiff_t face,
                                  GLOBAL const float *velocities, float level, float dt_over_dx)
{
    float gravity = (float)state->gravity, bed = state->bed[face + edge.to_cell];
    float depth = state->height[face + edge.to_cell] - bed, held = max_float(level - bed, 0);
    if (max_float(depth, held) <= DRY_DEPTH) return (EdgeFlow){0, 0, 0};
    float arriving = max_float(edge.outward * velocities[face + edge.to_inner], 0);
    float outside = max_float(held, min_float(depth, arriving * arriving / gravity));
    float advection = 4 * dt_over_dx * arriving * depth / (depth + outside), retained = 1 / (1 + advection);
    float gain = outside == depth && held < depth ? 0 : retained * 2 * gravity * dt_over_dx;
    float velocity =
        retained * (edge.outward * velocities[face] + advection * arriving) + gain * (depth - outside);
    float critical = sqrtf(gravity * held);
    if (velocity < -critical) return (EdgeFlow){-edge.outward * critical, held, 0};
    if (fabsf(velocity) < TINY_VALUE) velocity = 0;
    return (EdgeFlow){edge.outward * velocity, velocity > 0 ? depth : held, gain};
}

/* Whether level_face applies. It does on a river's open edge too, where the land outside is dry: the
 * condition for waves would dam a fast stream there. A `river` of no kind has a height of 0, which suits
 * that. */
static inline bool face_has_level(const SweState *state, Side side, ptrdiff_t cell)
{
    return state->river[side].kind == CONTROL_LEVEL || (state->bed[cell] >= 0 && swe_is_river(state));
}
