/* The water and the ground round a point of an object or a wall. */
#include "render/perspective/shading/lanes_shading.h"

static const float MIN_DEPTH = 1e-3f; /* metres, of what is known to be in the liquid */

Surroundings KERNEL(surroundings_of)(const PerspectiveFrame *frame, const Rays *rays,
                                     const PrimitiveHits *hits, Ints in_liquid)
{
    Vectors position = ray_at(rays, lanes_keep(hits->albedo.alpha > 0.0f, hits->distance));
    Surroundings around = {.position = position,
                           .footprint = ray_width_at(rays, hits->distance),
                           .depth = lanes_keep(in_liquid, splat(MIN_DEPTH)),
                           .above = splat(FAR_FROM_IT),
                           .clearance = position.z - frame->view->deck_z,
                           .sunlit = splat(1)};
    for (const PerspectiveWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
        Ints within = splat_int(-frame->view->terrain) |
                      (placement_distance(water->placement, position.x, position.y) > 0.0f);
        if (!lanes_any(within)) continue;
        Floats depth = lanes_max(level_over(water, position.x, position.y) - position.z, splat(MIN_DEPTH));
        Floats sunlit = KERNEL(key_light_factor)(frame, water, &position, around.footprint);
        around.depth = lanes_select(within & in_liquid, depth, around.depth);
        around.above = lanes_select(within, height_over_water(water, &position), around.above);
        around.clearance =
            lanes_select(within, position.z - ground_z(water, position.x, position.y), around.clearance);
        around.sunlit = lanes_select(within, sunlit, around.sunlit);
    }
    return around;
}
