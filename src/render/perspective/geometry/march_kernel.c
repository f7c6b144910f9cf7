/* Ray marching to a surface or a bed, for rays that may be nearly level and that no mesh serves. */
#include "render/perspective/geometry/lanes_trace.h"

enum { MAX_STEPS = 40, REFINEMENTS = 2 };
/* A step is as long as would be safe if nothing were steeper than these. */
static const float WAVE_SLOPE = 0.12f, BED_SLOPE = 0.5f;

/* Metres from the ray's point up or down to the target; below zero past it. */
static Floats clearance_at(const PerspectiveWater *water, const Rays *rays, Floats distance,
                           MarchTarget target)
{
    Vectors position = ray_at(rays, distance);
    if (target == MARCH_DOWN_TO_BED) return position.z - ground_z(water, position.x, position.y);
    Floats above = position.z - surface_z(water, position.x, position.y);
    return target == MARCH_DOWN_TO_SURFACE ? above : -above;
}

Floats KERNEL(height_march)(const PerspectiveWater *water, const Rays *rays, Floats from, Floats to,
                            Ints wanted, MarchTarget target)
{
    static const float MARGIN = 1e-3f; /* metres */
    bool to_bed = target == MARCH_DOWN_TO_BED;
    float low = to_bed ? water->placement->bed_low : water->low,
          high = to_bed ? water->placement->bed_high : water->high;
    Floats inverse =
        1.0f / lanes_select(lanes_abs(rays->direction.z) > 1e-9f, rays->direction.z, splat(1e-9f));
    Floats to_low = (low - MARGIN - rays->origin.z) * inverse,
           to_high = (high + MARGIN - rays->origin.z) * inverse;
    from = lanes_max(from, lanes_min(to_low, to_high));
    to = lanes_min(to, lanes_max(to_low, to_high));
    wanted &= from < to;
    if (!lanes_any(wanted)) return splat(MISS_DISTANCE);

    Floats near = lanes_keep(wanted, from), near_gap = clearance_at(water, rays, near, target), far = near,
           far_gap = splat(-1);
    Floats least_step = (to - from) / (float)(MAX_STEPS - 1),
           step_per_gap = 1.0f / (lanes_abs(rays->direction.z) + (to_bed ? BED_SLOPE : WAVE_SLOPE));
    Ints found = splat_int(0);
    wanted &= near_gap >= 0.0f;
    for (int step = 0; step < MAX_STEPS && lanes_any(wanted); step++) {
        Floats next =
            lanes_keep(wanted, lanes_min(near + lanes_max(near_gap * step_per_gap, least_step), to));
        Floats gap = clearance_at(water, rays, next, target);
        Ints crossed = wanted & (gap < 0.0f);
        far = lanes_select(crossed, next, far);
        far_gap = lanes_select(crossed, gap, far_gap);
        found |= crossed;
        wanted &= ~crossed & (next < to);
        near = lanes_select(wanted, next, near);
        near_gap = lanes_select(wanted, gap, near_gap);
    }
    if (!lanes_any(found)) return splat(MISS_DISTANCE);
    for (int step = 0;; step++) { /* regula falsi */
        Floats guess = lanes_keep(found, lanes_mix(near, far, near_gap / (near_gap - far_gap)));
        if (step == REFINEMENTS) return lanes_select(found, guess, splat(MISS_DISTANCE));
        Floats gap = clearance_at(water, rays, guess, target);
        Ints past = gap < 0.0f;
        far = lanes_select(past, guess, far);
        far_gap = lanes_select(past, gap, far_gap);
        near = lanes_select(past, near, guess);
        near_gap = lanes_select(past, near_gap, gap);
    }
}
