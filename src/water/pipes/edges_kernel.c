#include "water/pipes/edges_kernel.h"

#include "water/common/lanes_row.h"
#include "water/pool/swe/edge_faces.h"

static GLOBAL float *velocities_at(Pipes pipes, Side side)
{
    return side < SIDE_TOP ? pipes.velocity_x : pipes.velocity_y;
}
static GLOBAL float *discharges_at(Pipes pipes, Side side)
{
    return side < SIDE_TOP ? pipes.discharge_x : pipes.discharge_y;
}

/* The radiation (Sommerfeld) condition: on the edge, η is that of an outgoing wave, η_outside + u·√(h/g),
 * with u outward. The momentum equation of the last half cell, with that u taken as (u + u') / 2, then gives
 *
 *     u' = (u·(1 - C) + 2·g·r·(η - η_outside)) / (1 + C),   C = r·√(g·h)
 *
 * Outside lies still water at `level`, or dry land if the bed is higher. */
static EdgeFlow radiate_face(const PipeStep *step, EdgeFaces edge, ptrdiff_t at, float old_velocity)
{
    const SweState *state = &step->state;
    float bed = state->bed[at + edge.to_cell], height = state->height[at + edge.to_cell];
    float gravity = (float)state->gravity, outside = max_float(bed, 0);
    float depth = height - bed, outside_depth = outside - bed;
    float velocity = 0;
    if (max_float(depth, outside_depth) > DRY_DEPTH) {
        float wave_cfl = step->momentum_dt_over_dx * sqrtf(gravity * max_float(depth, outside_depth));
        float pressure = edge.outward * 2 * gravity * step->momentum_dt_over_dx * (height - outside);
        velocity = (old_velocity * (1 - wave_cfl) + pressure) / (1 + wave_cfl);
    }
    if (fabsf(velocity) < TINY_VALUE) velocity = 0;
    return (EdgeFlow){velocity, velocity * edge.outward > 0 ? depth : outside_depth, 0};
}

float KERNEL(pipes_open_edge_row)(const void *context, int row)
{
    const PipeStep *step = context;
    const SweState *state = &step->state;
    Side side = (Side)row;
    if (state->edges[side] != EDGE_OPEN) return 0;
    EdgeFaces edge = edge_faces(state, side);
    RiverEdge river = state->river[side];
    Inflow inflow = {0, 0, 0};
    if (river.kind == CONTROL_DISCHARGE) inflow = inflow_share(state, edge, river);
    GLOBAL const float *old = velocities_at(step->old, side);
    float max_speed = 0;
    FOR_VALUES (i, edge.count) {
        ptrdiff_t at = edge.first + i * edge.spacing;
        EdgeFlow flow;
        if (river.kind == CONTROL_DISCHARGE)
            flow = inflow_face(state, edge, at, inflow);
        else if (face_has_level(state, side, at + edge.to_cell))
            flow = level_face(state, edge, at, old, river.height, step->momentum_dt_over_dx);
        else
            flow = radiate_face(step, edge, at, old[at]);
        velocities_at(step->new, side)[at] = flow.velocity;
        discharges_at(step->new, side)[at] = flow.velocity * flow.depth;
        max_speed = max_float(fabsf(flow.velocity), max_speed);
    }
    return max_speed;
}

void KERNEL(pipes_limit_edge_row)(const void *context, int row)
{
    const PipeStep *step = context;
    Side side = (Side)row;
    if (side != SIDE_RIGHT && side != SIDE_BOTTOM) return;
    EdgeFaces edge = edge_faces(&step->state, side);
    GLOBAL float *velocity = velocities_at(step->new, side), *discharge = discharges_at(step->new, side);
    FOR_VALUES (i, edge.count) {
        ptrdiff_t at = edge.first + i * edge.spacing;
        if (discharge[at] > 0) {
            velocity[at] *= step->outflow_limiter[at + edge.to_cell];
            discharge[at] *= step->outflow_limiter[at + edge.to_cell];
        }
    }
}
