#include "water/pool/forcing/river.h"

#include "water/common/river_extent.h"
#include "water/pool/forcing/current_kernel.h"
#include "water/pool/swe/edge_faces.h"
#include "water/pool/swe/ghost_cells.h"

/* Of gravity: a push is a tilt, and this is the steepest. Without a limit, a dam across the current would
 * pile the water up for ever. */
static const double STEEPEST_PUSH = 0.2;

/* The sum of q = √(g·h³) over the edge: what it carries at a Froude number of 1. */
static double critical_discharge(const SweState *flow, EdgeFaces edge, double height)
{
    double sum = 0;
    for (int i = 0; i < edge.count; i++) {
        double depth = max_double(height - flow->bed[edge.first + edge.to_cell + i * edge.spacing], 0);
        sum += depth * sqrt(flow->gravity * depth);
    }
    return sum;
}

/* By bisection, up to the depth at which the lowest cell would carry it all. */
static float critical_height(const SweState *flow, EdgeFaces edge, float lowest, double discharge)
{
    enum { HALVINGS = 40 };
    double low = lowest, high = low + critical_depth(discharge, flow->gravity);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(critical_discharge(flow, edge, middle) < discharge ? &low : &high) = middle;
    }
    return (float)high;
}

void river_set_edges(SweState *flow, const Water *settings)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        EdgeControl control = settings->controls[side];
        if (control.kind == CONTROL_NONE) continue;
        EdgeFaces edge = edge_faces(flow, side);
        float lowest = WALL_HEIGHT;
        for (int i = 0; i < edge.count; i++)
            lowest = min_float(lowest, flow->bed[edge.first + edge.to_cell + i * edge.spacing]);
        double discharge = control.discharge / flow->cell_size;
        float height = control.kind == CONTROL_LEVEL ? (float)(control.level - settings->level)
                                                     : critical_height(flow, edge, lowest, discharge);
        flow->river[side] = (RiverEdge){control.kind, height, (float)discharge};
        flow->inflow_wave_speed =
            max_double(flow->inflow_wave_speed, sqrt(flow->gravity * max_float(height - lowest, 0)));
    }
}

void river_hold_current(const SweState *flow, const Water *settings, double seconds, RowSums first,
                        RowSums second, Backend *backend)
{
    if (!water_has_current(settings)) return;
    ghost_cells_fill_ground(backend, flow, flow->bed);
    ghost_cells_fill_ground(backend, flow, flow->height);
    double most = STEEPEST_PUSH * flow->gravity * seconds;
    for (int axis = 0; axis < 2; axis++) {
        if (!(axis ? water_wraps_y(settings) : water_wraps_x(settings))) continue;
        CurrentStep step = {*flow, first, second, axis, 0};
        backend_sweep(backend, SWEEP(current_sum_row), &step, flow->columns, flow->rows);
        double depths = backend_total(backend, step.depths, flow->rows);
        if (!(depths > 0)) return;
        double mean = backend_total(backend, step.discharges, flow->rows) / depths;
        step.push = (float)clamp_double(settings->pool_current[axis] - mean, -most, most);
        backend_sweep(backend, SWEEP(current_push_row), &step, flow->columns, flow->rows);
        ghost_cells_fill_faces(backend, flow, flow->velocity_x, flow->velocity_y);
    }
}
