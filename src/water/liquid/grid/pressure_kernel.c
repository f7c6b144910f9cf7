#include "water/liquid/grid/pressure_kernel.h"

#include "water/liquid/poisson/lanes_poisson.h"

/* A cell with more than the first share of solid round it touches one, and with more than the second is in
 * one. */
#define TOUCHES_SOLID 0.05f
#define IN_SOLID 0.7f
/* The most of a cell's error in density that counts. */
#define GREATEST_EXCESS 0.5f
/* A pull under this many cells of head is noise. */
#define MIN_PULL 0.02f

/* The ghost fluid method: the pressure is zero at the surface, which lies θ of the way from a wet cell's
 * centre to the next (Gibou and others 2002). A released cell is still full, and its θ is 1. */
double KERNEL(liquid_find_slopes)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const float *wet = liquid->wet, *fraction = liquid->fraction;
    float rescale = liquid->pressure_seconds > 0 ? liquid->seconds / liquid->pressure_seconds : 0;
    FOR_CELLS (at, blocks, LANES) {
        Ints here = lanes_load(wet + at) > 0;
        Floats level = lanes_load(fraction + at) - SURFACE_FRACTION;
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            int behind = at - liquid_step_along(liquid, axis);
            Ints there = lanes_load(wet + behind) > 0;
            Floats other = lanes_load(fraction + behind) - SURFACE_FRACTION;
            Floats inside = lanes_select(here, level, other),
                   outside = lanes_min(lanes_select(here, other, level), splat(0));
            Floats slope = lanes_min(1.0f - outside / inside, splat(1 / NEAREST_SURFACE));
            lanes_store(
                liquid->slope[axis] + at,
                lanes_keep((here | there) & (lanes_load(liquid->openings.open[axis] + at) > 0), slope));
        }
        lanes_store(liquid->pressure + at,
                    lanes_snap_tiny(lanes_keep(here, rescale * lanes_load(liquid->pressure + at)), 1e-12f));
    }
    return 0;
}

double KERNEL(liquid_link_cells)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const PoissonLevel level = liquid->system.levels[0];
    RowSum count = {0};
    FOR_CELLS (at, blocks, LANES) {
        Floats here = lanes_load(liquid->wet + at), leak = {0};
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            int step = liquid_step_along(liquid, axis);
            const float *open = liquid->openings.open[axis] + at, *slope = liquid->slope[axis] + at;
            Floats behind = lanes_load(liquid->wet + at - step), ahead = lanes_load(liquid->wet + at + step);
            lanes_store(level.link[axis] + at, here * behind * lanes_load(open));
            leak += (1.0f - behind) * lanes_load(open) * lanes_load(slope) +
                    (1.0f - ahead) * lanes_load(open + step) * lanes_load(slope + step);
        }
        lanes_store(level.leak + at, here * leak);
        block_sum_add(&count, at, here);
    }
    return row_sum_onto(0, count);
}

double KERNEL(liquid_find_inflow)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    float *rhs = liquid->system.levels[0].rhs;
    FOR_CELLS (at, blocks, LANES) {
        Floats inflow = lanes_load(liquid->expansion + at);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            int step = liquid_step_along(liquid, axis);
            const float *open = liquid->openings.open[axis] + at, *velocity = liquid->velocity[axis] + at;
            inflow += lanes_load(open) * lanes_load(velocity) -
                      lanes_load(open + step) * lanes_load(velocity + step);
        }
        lanes_store(rhs + at, lanes_load(liquid->wet + at) * inflow);
    }
    return 0;
}

/* Air must be able to take the liquid's place, so it peels off from the surface inward. Under an overhang it
 * lets go at once, or it would hang from ceilings. */
double KERNEL(liquid_release_cells)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    float least = -MIN_PULL * (float)(liquid->wave_speed * liquid->wave_speed) * liquid->seconds;
    const float *solid = liquid->openings.solid, *leak = liquid->system.levels[0].leak;
    int up = liquid->gravity < 0 ? liquid->stride : -liquid->stride;
    RowSum sum = {0};
    FOR_CELLS (at, blocks, LANES) {
        Ints hangs = (lanes_load(solid + at + up) > lanes_load(solid + at - up) + TOUCHES_SOLID) &
                     (lanes_load(liquid->scratch[1] + at) == 0);
        Ints pulls = (lanes_load(liquid->pressure + at) < least) & (lanes_load(solid + at) > TOUCHES_SOLID) &
                     (lanes_load(liquid->scratch[0] + at) == 0) & (hangs | (lanes_load(leak + at) > 0));
        lanes_store(liquid->wet + at, lanes_keep(~pulls, lanes_load(liquid->wet + at)));
        block_sum_add(&sum, at, lanes_keep(pulls, splat(1)));
    }
    return row_sum_onto(0, sum);
}

double KERNEL(liquid_apply_pressure)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    for (int axis = 0; axis < 2; axis++) {
        const float *ahead = liquid->pressure, *behind = ahead - liquid_step_along(liquid, axis),
                    *slope = liquid->slope[axis];
        float *velocity = liquid->velocity[axis];
        FOR_CELLS (at, blocks, LANES)
            lanes_store(velocity + at,
                        lanes_load(velocity + at) -
                            lanes_load(slope + at) * (lanes_load(ahead + at) - lanes_load(behind + at)));
    }
    return 0;
}

/* Solids count as full, or every wall would read as a surface. At the surface itself a cell is short of
 * particles by right. */
double KERNEL(liquid_find_excess)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const float *solid = liquid->openings.solid;
    const int beside[4] = {-1, 1, -liquid->stride, liquid->stride};
    float *rhs = liquid->system.levels[0].rhs;
    FOR_CELLS (at, blocks, LANES) {
        Ints at_surface = {0};
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++)
            at_surface |=
                (lanes_load(liquid->openings.open[side / 2] + at + (side % 2 ? beside[side] : 0)) > 0) &
                (lanes_load(liquid->fraction + at + beside[side]) <= SURFACE_FRACTION) &
                (lanes_load(solid + at + beside[side]) < IN_SOLID);
        Floats space = 1.0f - lanes_load(solid + at);
        Floats excess = lanes_max(lanes_min(lanes_load(liquid->density + at) - space, splat(GREATEST_EXCESS)),
                                  lanes_keep(~at_surface, splat(-GREATEST_EXCESS)));
        lanes_store(rhs + at, lanes_load(liquid->wet + at) * excess * space);
    }
    return 0;
}
