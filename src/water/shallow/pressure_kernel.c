#include "water/shallow/pressure_kernel.h"

#include "water/shallow/lanes_advection.h"

/* Short waves lag on a grid. Taking this from each face coefficient adds dx²·∇²δ/12 to the system, as the
 * compact fourth-order (Numerov) scheme does. It cancels the leading term of the lag, with no wider stencil.
 */
#define COMPACT_COEFFICIENT (1.0f / 12)
/* It would also make ripples on a current grow, so it fades out by this Froude number, |u| / √(g·h). */
#define COMPACT_FROUDE 0.3f
/* m/s. Added to |u|, so that friction's factor is defined at rest. */
#define MIN_SPEED 1e-6f

LANES_INLINE Floats compact_coefficient(const FaceSweep *sweep, ptrdiff_t at, Floats depth)
{
    GLOBAL const float *cross = sweep->other.velocity + at;
    Floats u = lanes_load(sweep->axis.velocity + at);
    Floats v = 0.5f * (lanes_load(cross) + lanes_load(cross + sweep->axis.across - sweep->axis.along));
    Floats limit = COMPACT_FROUDE * COMPACT_FROUDE * sweep->gravity * lanes_max(depth, splat(DRY_DEPTH));
    return COMPACT_COEFFICIENT * lanes_max(1 - (u * u + v * v) / limit, splat(0));
}

/* With f = 1 / (1 + k·dt), the fraction of u that friction leaves:
 *
 *     u* = f·faces_advect     q* = h·(θ·u* + (1 - θ)·u)
 *     G = f·θ·g·r             a = θ·r·h·G - the compact term
 */
LANES_INLINE void predict_faces(const FaceSweep *sweep, ptrdiff_t at)
{
    const ShallowAxis *axis = &sweep->axis;
    Faces faces = faces_at(sweep, at);
    Ints open = faces_open(faces);
    Floats depth = lanes_load(axis->face_coefficient + at), next = splat(0), retained = splat(1);
    Floats shock =
        0.5f * (lanes_load(sweep->shock_mask + at - axis->along) + lanes_load(sweep->shock_mask + at));
    if (lanes_any(open)) next = faces_advect(sweep, at, pressure_gradient(sweep, faces), shock);
    if (sweep->friction_dt > 0) {
        Floats speed = lanes_abs(lanes_load(axis->velocity + at)) + MIN_SPEED;
        retained = faces_apply_friction(speed, depth, sweep->friction_dt) / speed;
    }
    if (sweep->manning_dt > 0)
        retained *= faces_manning_factor(next, depth, axis->velocity + at, sweep->other.velocity + at,
                                         axis->along, axis->across, sweep->manning_dt);
    float theta = sweep->theta;
    Floats pressure_gain = lanes_keep(open, retained * (theta * sweep->g_dt_over_dx));
    next = lanes_keep(open, retained * next);
    lanes_store(axis->next_velocity + at, next);
    lanes_store(axis->pressure_gain + at, pressure_gain);
    Floats compact =
        lanes_keep(~faces_have_dry_side(faces), compact_coefficient(sweep, at, depth) * (1 - shock));
    lanes_store(axis->face_coefficient + at, theta * sweep->dt_over_dx * depth * pressure_gain - compact);
    lanes_store(axis->mean_discharge + at,
                theta * depth * next + (1 - theta) * lanes_load(axis->discharge + at));
}

void KERNEL(shallow_predict_row)(const void *context, int row) { SWEEP_FACES(context, row, predict_faces); }

void KERNEL(shallow_build_rhs_row)(const void *context, int row)
{
    const Shallow *shallow = context;
    GLOBAL const float *along_x = shallow->axes[0].mean_discharge, *along_y = shallow->axes[1].mean_discharge;
    GLOBAL float *rhs = shallow->rhs;
    float dt_over_dx = shallow->dt_over_dx;
    ptrdiff_t stride = shallow->state.stride;
    FOR_VECTORS (column, 0, shallow->state.columns) {
        ptrdiff_t at = row * stride + column;
        lanes_store(rhs + at, -dt_over_dx * cells_divergence(along_x + at, along_y + at, stride));
    }
}

LANES_INLINE void correct_faces(const FaceSweep *sweep, ptrdiff_t at)
{
    const ShallowAxis *axis = &sweep->axis;
    Floats difference =
        lanes_load(sweep->height_change + at) - lanes_load(sweep->height_change + at - axis->along);
    lanes_store(axis->next_velocity + at,
                lanes_load(axis->next_velocity + at) - lanes_load(axis->pressure_gain + at) * difference);
    lanes_store(axis->mean_discharge + at,
                lanes_load(axis->mean_discharge + at) -
                    lanes_load(axis->face_coefficient + at) * difference * (1 / sweep->dt_over_dx));
}

void KERNEL(shallow_correct_row)(const void *context, int row) { SWEEP_FACES(context, row, correct_faces); }
