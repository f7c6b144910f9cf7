#include "water/liquid/viscosity/weights_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/liquid/poisson/lanes_poisson.h"
#include "water/liquid/viscosity/lanes_stress.h"

/* The fraction at which a cell-sized box is full: particles are spread more widely than a cell. Any fraction
 * has some volume, or the outermost particles would slip off a thread and gather in lumps. */
#define FULL 0.85f
#define MIN_MASS 0.05f
#define NEAREST_WALL 0.25f /* cells from a face */

/* Sums over cells: of the space that solids leave, and of the liquid in it. */
typedef struct {
    Floats space, held;
} Contents;

LANES_INLINE Contents contents_add(Contents sum, const Liquid *liquid, int at)
{
    Floats space = 1.0f - lanes_load(liquid->openings.solid + at);
    return (Contents){sum.space + space, sum.held + space * lanes_load(liquid->fraction + at)};
}

LANES_INLINE Floats contents_volume(Contents sum)
{
    return lanes_clamp(sum.held / lanes_max(sum.space, splat(1e-3f)) * (1 / FULL), 0, 1);
}

/* A wall θ cells from a face has θ of the volume and 1/θ of the gradient, so 1/θ of the weight. */
double KERNEL(viscous_weigh_stresses)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const ViscousSystem *system = liquid->viscous;
    float number = liquid_viscous_number(liquid);
    int stride = liquid->stride;
    FOR_CELLS (at, blocks, LANES) {
        Contents cell = contents_add((Contents){splat(0), splat(0)}, liquid, at);
        Contents corner = contents_add(contents_add(contents_add(cell, liquid, at - 1), liquid, at - stride),
                                       liquid, at - stride - 1);
        const float *left = liquid->openings.open[0] + at, *upper = liquid->openings.open[1] + at;
        Ints at_wall = lanes_min(lanes_min(lanes_load(left), lanes_load(left - stride)),
                                 lanes_min(lanes_load(upper), lanes_load(upper - 1))) < MIN_FREE;
        Floats gap = lanes_select(at_wall, lanes_max(0.25f * corner.space, splat(NEAREST_WALL)), splat(1));
        lanes_store(system->normal + at, 2 * number * contents_volume(cell));
        lanes_store(system->shear + at, number * contents_volume(corner) / gap);
    }
    return 0;
}

/* Suction is left out, since that of a falling thread has moved on and would bend it. In a sealed space the
 * sign means nothing. */
LANES_INLINE Floats last_pressure(const Liquid *liquid, int at)
{
    Floats pressure = lanes_load(liquid->pressure + at);
    return lanes_keep((pressure > 0) | (lanes_load(liquid->sealed + at) > 0), pressure);
}

LANES_INLINE Floats pressure_step(const Liquid *liquid, int axis, int at)
{
    return lanes_load(liquid->slope[axis] + at) *
           (last_pressure(liquid, at) - last_pressure(liquid, at - liquid_step_along(liquid, axis)));
}

/* u₀ has the last substep's pressure in it. Otherwise walls would rub against a fall that the pressure is
 * about to undo, and stir a liquid at rest. A face has the mass that the pressure takes it to have, so that
 * this adds no momentum. */
double KERNEL(viscous_weigh_faces)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const ViscousSystem *system = liquid->viscous;
    RowSum sum = {0};
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (at, blocks, LANES) {
            Contents face = contents_add(contents_add((Contents){splat(0), splat(0)}, liquid, at), liquid,
                                         at - liquid_step_along(liquid, axis));
            Floats slope = lanes_load(liquid->slope[axis] + at);
            Ints is_free = lanes_load(liquid->openings.open[axis] + at) >= MIN_FREE;
            Floats mass = lanes_keep(
                is_free & (viscous_grip(system, axis, at) > 0),
                lanes_select(slope > 0, 1 / slope, lanes_max(contents_volume(face), splat(MIN_MASS))));
            lanes_store(system->mass[axis] + at, mass);
            lanes_store(
                system->velocity[axis] + at,
                lanes_select(is_free,
                             lanes_load(liquid->velocity[axis] + at) - pressure_step(liquid, axis, at),
                             lanes_load(liquid->solid_velocity[axis] + at)));
            block_sum_add(&sum, at, mass);
        }
    return row_sum_onto(0, sum);
}

/* A face that is mostly in a solid is slowed towards it, as firmly as the liquid is viscous. */
double KERNEL(viscous_apply)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const ViscousSystem *system = liquid->viscous;
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (at, blocks, LANES) {
            Floats velocity = lanes_load(liquid->velocity[axis] + at), grip = viscous_grip(system, axis, at);
            Floats given = lanes_load(system->velocity[axis] + at) + pressure_step(liquid, axis, at);
            Floats change = lanes_load(system->change[axis] + at);
            lanes_store(liquid->velocity[axis] + at,
                        velocity + lanes_select(lanes_load(system->mass[axis] + at) > 0, change,
                                                (given + change - velocity) * grip / (1.0f + grip)));
        }
    return 0;
}
