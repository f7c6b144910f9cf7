#include "water/shallow/edges_kernel.h"

#include "water/common/lanes_row.h"
#include "water/pool/swe/edge_faces.h"

/* The radiation (Sommerfeld) condition: on the edge, η is that of an outgoing wave, η_outside + u·√(h/g),
 * with u outward. The theta method on the momentum of the last half cell then gives
 *
 *     u* = (u·(1 - (1 - θ)·R) + 2·g·r·(η - η_outside)) / (1 + θ·R),   R = 2·r·√(g·h)
 *
 * Outside lies still water at `level`, or dry land if the bed is higher. */
static void predict_open_face(const Shallow *shallow, const ShallowAxis *axis, ptrdiff_t face, float outward)
{
    const SweState *state = &shallow->state;
    ptrdiff_t cell = outward > 0 ? face - axis->along : face;
    float bed = state->bed[cell], depth = state->height[cell] - bed;
    if (depth <= DRY_DEPTH) return;
    float theta = shallow->theta, gain = 2 * (float)state->gravity * shallow->dt_over_dx;
    float over_outside = state->height[cell] - max_float(bed, 0);
    float radiation = 2 * shallow->dt_over_dx * sqrtf((float)state->gravity * max_float(depth, -bed));
    float velocity = axis->velocity[face], retained = 1 / (1 + theta * radiation);
    float next = retained * (velocity * (1 - (1 - theta) * radiation) + outward * gain * over_outside);
    axis->next_velocity[face] = next;
    axis->pressure_gain[face] = retained * theta * gain;
    axis->face_coefficient[face] = theta * shallow->dt_over_dx * depth * axis->pressure_gain[face];
    axis->mean_discharge[face] = depth * (theta * next + (1 - theta) * velocity);
}

/* `weight` is the new velocity's in the step's discharge. */
static void set_river_face(const Shallow *shallow, const ShallowAxis *axis, ptrdiff_t face, EdgeFlow flow,
                           float weight)
{
    axis->next_velocity[face] = flow.velocity;
    axis->pressure_gain[face] = weight * flow.gain;
    axis->face_coefficient[face] = weight * shallow->dt_over_dx * flow.depth * axis->pressure_gain[face];
    axis->mean_discharge[face] = flow.depth * (weight * flow.velocity + (1 - weight) * axis->velocity[face]);
}

void KERNEL(shallow_predict_edge_row)(const void *context, int row)
{
    const Shallow *shallow = context;
    const SweState *state = &shallow->state;
    Side side = (Side)row;
    if (state->edges[side] != EDGE_OPEN) return;
    const ShallowAxis *axis = &shallow->axes[side >= SIDE_TOP];
    EdgeFaces edge = edge_faces(state, side);
    RiverEdge river = state->river[side];
    Inflow inflow = {0, 0, 0};
    if (river.kind == CONTROL_DISCHARGE) inflow = inflow_share(state, edge, river);
    FOR_VALUES (i, edge.count) {
        ptrdiff_t face = edge.first + i * edge.spacing;
        if (river.kind == CONTROL_DISCHARGE)
            set_river_face(shallow, axis, face, inflow_face(state, edge, face, inflow), 1);
        else if (face_has_level(state, side, face + edge.to_cell))
            set_river_face(shallow, axis, face,
                           level_face(state, edge, face, axis->velocity, river.height, shallow->dt_over_dx),
                           shallow->theta);
        else
            predict_open_face(shallow, axis, face, edge.outward);
    }
}
