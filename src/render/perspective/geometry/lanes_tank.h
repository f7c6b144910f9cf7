/* The cut-away tank: a wall stands only where its inner face is toward the camera. */
#pragma once

#include "render/perspective/geometry/lanes_trace.h"

/* Metres from the outline, and below zero within it. Unlike placement_distance it is round at a rect's
 * corners. */
static inline Floats distance_outside(const WaterPlacement *placement, Floats x, Floats y)
{
    Bounds rect = placement->extent;
    Floats past_x = lanes_max(rect.left - x, x - rect.right),
           past_y = lanes_max(rect.top - y, y - rect.bottom);
    Floats outside = lanes_sqrt(lanes_square(lanes_positive(past_x)) + lanes_square(lanes_positive(past_y))) +
                     lanes_min(lanes_max(past_x, past_y), splat(0));
    return placement->constants->shore.values ? lanes_max(outside, -placement_distance(placement, x, y))
                                              : outside;
}

/* The water's rect, moved far past each side whose wall is cut away. */
static inline Bounds standing_walls(const PerspectiveWater *water)
{
    Bounds rect = water->placement->extent;
    Vector eye = water->viewpoint;
    return (Bounds){eye.x > rect.left ? rect.left : -UNBOUNDED, eye.y > rect.top ? rect.top : -UNBOUNDED,
                    eye.x < rect.right ? rect.right : UNBOUNDED,
                    eye.y < rect.bottom ? rect.bottom : UNBOUNDED};
}

/* The base is cut along the outline, and a wall across the line of sight. */
static inline Vectors cut_normal(const PerspectiveWater *water, const Vectors *position,
                                 const Vectors *direction)
{
    Ints is_base =
        placement_distance(water->placement, position->x, position->y) > -1e-3f * water->view->wall_thickness;
    Vectors inward = vectors_select(is_base, inward_at(water->placement, position->x, position->y),
                                    vectors_normalize((Vectors){direction->x, direction->y, splat(0)}));
    Ints is_underside =
        (direction->z > 0.0f) & (position->z < water->view->ground_z + 1e-3f * water->view->wall_thickness);
    return vectors_select(is_underside, vectors_of(0, 0, -1), vectors_scale(inward, splat(-1)));
}

/* What primary rays hit in a tank. `mesh` is what the rasteriser found. */
Nearest KERNEL(tank_trace)(const PerspectiveFrame *frame, const Rays *rays, const Nearest *mesh);
