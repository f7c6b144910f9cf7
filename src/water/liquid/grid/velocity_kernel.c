#include "water/liquid/grid/velocity_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/liquid/grid/velocity.h"

enum { EXTRAPOLATED_LAYERS = 3 };

/* A cell has at least this much space, so that a particle in a sliver is not a flood. */
#define MIN_SPACE 0.05f
/* A cell more solid than the first, whose neighbours are fuller than the second, is submerged. */
#define MOSTLY_SOLID 0.4f
#define SUBMERGED 0.75f
/* The share of its speed that liquid loses while the shortest wave crosses a cell. Splitting a substep into
 * stages feeds a steep, long wave a little, and without this one would run to and fro for ever. */
#define DRAG 7e-4f
/* The share of the density's error that a substep corrects, and the most cells that it moves a particle. */
#define DENSITY_RELAXATION 0.3f
#define LONGEST_SHIFT 0.75f

/* The space round a cell in a thin wall includes the air behind the wall, and would make a hole of it. So it
 * also asks the cells that it opens onto. */
double KERNEL(liquid_find_wet)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    const Openings openings = liquid->openings;
    const float *density = liquid->density;
    int stride = liquid->stride;
    FOR_CELLS (at, blocks, LANES) {
        const Floats open[4] = {lanes_load(openings.open[0] + at), lanes_load(openings.open[0] + at + 1),
                                lanes_load(openings.open[1] + at),
                                lanes_load(openings.open[1] + at + stride)};
        Floats solid = lanes_load(openings.solid + at);
        Floats fraction = lanes_load(density + at) / lanes_max(1.0f - solid, splat(MIN_SPACE));
        Ints has_opening = (open[0] + open[1]) + (open[2] + open[3]) > 0,
             in_wall = has_opening & (solid > MOSTLY_SOLID);
        if (lanes_any(in_wall)) {
            const int beside[4] = {at - 1, at + 1, at - stride, at + stride};
            Floats held = {0}, space = splat(1e-6f);
            for (int side = 0; side < 4; side++) {
                held += open[side] * lanes_load(density + beside[side]);
                space += open[side] * (1.0f - lanes_load(openings.solid + beside[side]));
            }
            Floats around = lanes_min(held / space, splat(1));
            fraction = lanes_select(in_wall & (around > SUBMERGED), lanes_max(fraction, around), fraction);
        }
        lanes_store(liquid->fraction + at, fraction);
        float on_grid = at >= ((int)GRID_TOP + 1) * stride ? 1 : 0; /* air lies over all */
        lanes_store(liquid->wet + at,
                    lanes_keep(has_opening & (fraction > SURFACE_FRACTION), splat(on_grid)));
    }
    return 0;
}

/* Gives each unknown face the mean of its known neighbours, layer by layer. `layers` is 1 where the value is
 * known and 0 elsewhere, and gets the layer that set each. A value set in this layer is never read in it. */
LANES_INLINE void extrapolate(const Liquid *liquid, float *values, float *layers)
{
    const Blocks blocks = liquid->active;
    const int beside[4] = {-1, 1, -liquid->stride, liquid->stride};
    for (int layer = 1; layer <= EXTRAPOLATED_LAYERS; layer++)
        FOR_CELLS (at, blocks, LANES) {
            Floats own = lanes_load(layers + at), sum = {0};
            if (!lanes_any(own == 0)) continue;
            Ints count = {0};
#pragma GCC unroll 4
            for (int side = 0; side < 4; side++) {
                Ints known = lanes_load(layers + at + beside[side]) == (float)layer;
                sum += lanes_keep(known, lanes_load(values + at + beside[side]));
                count -= known;
            }
            Ints reached = (own == 0) & (count > 0);
            if (!lanes_any(reached)) continue;
            lanes_store(values + at,
                        lanes_select(reached, sum / lanes_to_floats(count), lanes_load(values + at)));
            lanes_store(layers + at, lanes_select(reached, splat((float)layer + 1), own));
        }
}

void KERNEL(liquid_begin_axis)(const Liquid *liquid, int axis)
{
    const Blocks blocks = liquid->active;
    float *velocity = liquid->velocity[axis], *before = liquid->before[axis], *known = liquid->known[axis],
          *layers = liquid->scratch[axis];
    const float *open = liquid->openings.open[axis];
    FOR_CELLS (at, blocks, LANES) {
        Floats weight = lanes_load(known + at);
        Ints reached = weight > 1e-6f;
        Floats is_known = lanes_keep(reached & (lanes_load(open + at) > 0), splat(1));
        lanes_store(before + at, lanes_keep(reached, lanes_load(velocity + at) / weight));
        lanes_store(known + at, is_known);
        lanes_store(layers + at, is_known);
    }
    extrapolate(liquid, before, layers);
    float kept = 1 - DRAG * (float)liquid->wave_speed * liquid->seconds;
    float fall = axis ? (float)liquid->gravity * liquid->seconds : 0;
    FOR_CELLS (at, blocks, LANES)
        lanes_store(velocity + at, kept * lanes_load(before + at) + fall);
}

/* A face just outside the liquid follows it, where one farther off is spray and keeps falling. Along a solid
 * the liquid slips: a flush face takes only the solid's motion across it. A face that viscosity has set keeps
 * its value, which is right where the liquid turns or stretches. */
void KERNEL(liquid_extend_axis)(const Liquid *liquid, int axis)
{
    const Blocks blocks = liquid->active;
    float *velocity = liquid->velocity[axis], *before = liquid->before[axis], *known = liquid->known[axis];
    const float *slope = liquid->slope[axis], *flush = liquid->openings.flush[axis],
                *open = liquid->openings.open[axis];
    const float *gripped = liquid->gripped[axis];
    ptrdiff_t along = liquid_step_along(liquid, axis), across = liquid_step_along(liquid, !axis);
    FOR_CELLS (at, blocks, LANES) {
        const float *ahead = liquid->wet + at, *behind = ahead - along;
        Floats near = (lanes_load(ahead + along) + lanes_load(behind - along)) +
                      (lanes_load(ahead - across) + lanes_load(ahead + across)) +
                      (lanes_load(behind - across) + lanes_load(behind + across));
        if (gripped) near = lanes_keep(lanes_load(gripped + at) == 0, near);
        lanes_store(known + at, lanes_select(lanes_load(slope + at) > 0, splat(1),
                                             lanes_keep(near == 0, lanes_load(known + at))));
    }
    extrapolate(liquid, velocity, known);
    FOR_CELLS (at, blocks, LANES) {
        Ints closed = lanes_load(open + at) == 0;
        if (!lanes_any(closed)) continue;
        Ints pressed = closed & (lanes_load(flush + at) > 0) &
                       (lanes_load(liquid->wet + at) + lanes_load(liquid->wet + at - along) > 0);
        Floats own = lanes_load(liquid->solid_velocity[axis] + at);
        lanes_store(velocity + at, lanes_select(pressed, own, lanes_load(velocity + at)));
        lanes_store(before + at, lanes_select(pressed, own, lanes_load(before + at)));
    }
}

double KERNEL(liquid_find_motion)(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    float kept = liquid_flip_share(liquid), seconds = liquid->seconds, limit = liquid->speed_limit;
    for (int axis = 0; axis < 2; axis++) {
        const float *velocities = liquid->velocity[axis], *slope = liquid->slope[axis];
        const float *ahead = liquid->push, *behind = ahead - liquid_step_along(liquid, axis);
        float *travel = liquid->scratch[axis], *before = liquid->before[axis];
        FOR_CELLS (at, blocks, LANES) {
            Floats velocity = lanes_clamp(lanes_load(velocities + at), -limit, limit);
            Floats shift = DENSITY_RELAXATION * lanes_load(slope + at) *
                           (lanes_load(behind + at) - lanes_load(ahead + at));
            lanes_store(travel + at, velocity * seconds + lanes_clamp(shift, -LONGEST_SHIFT, LONGEST_SHIFT));
            lanes_store(before + at, velocity - kept * lanes_load(before + at));
        }
    }
    return 0;
}
