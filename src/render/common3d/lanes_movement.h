/* A Movement on lanes, in metres. */
#pragma once

#include "render/common3d/movement.h"
#include "render/objects/lanes_primitives.h"
#include "render/texture/lanes_cell_field.h"

/* Depth and motion cannot be mixed, so a pixel takes an object's if that covers half of it. */
LANES_INLINE Ints hits_lead(const PrimitiveHits *hits) { return hits->albedo.alpha >= 0.5f; }

/* Replaces `step` where an object leads. */
static inline Vectors objects_step(const Movement *movement, const PrimitiveHits *hits, Vectors position,
                                   Vectors step)
{
    for (int lane = 0; lane < LANES; lane++) {
        if (!hits_lead(hits)[lane]) continue;
        Vector own = movement_of_primitive(movement, (size_t)hits->index[lane],
                                           (Vector){position.x[lane], position.y[lane], position.z[lane]});
        step.x[lane] = (float)own.x;
        step.y[lane] = (float)own.y;
        step.z[lane] = (float)own.z;
    }
    return step;
}

/* The surface rises and falls, and goes with a choppy sea's shift or else with the flow. */
static inline Vectors water_step(const Movement *movement, int water, Floats x, Floats y)
{
    const WaterFields *now = &movement->now[water], *next = &movement->next[water];
    Vectors step = vectors_of(0, 0, 0);
    if (now->shift_x.values && next->shift_x.values) {
        Floats shift_x = splat(0), shift_y = splat(0);
        for (int i = 0; i < SHIFT_ITERATIONS; i++) {
            Corners rest = field_corners(&now->shift_x, x - shift_x, y - shift_y);
            shift_x = corners_blend(&rest, now->shift_x.values);
            shift_y = corners_blend(&rest, now->shift_y.values);
        }
        Corners rest = field_corners(&now->shift_x, x - shift_x, y - shift_y);
        return (Vectors){
            corners_blend(&rest, next->shift_x.values) - corners_blend(&rest, now->shift_x.values),
            corners_blend(&rest, next->shift_y.values) - corners_blend(&rest, now->shift_y.values),
            corners_blend(&rest, next->height.values) - corners_blend(&rest, now->height.values)};
    }
    if (now->flow_x.values) {
        step.x = field_at(&now->flow_x, x, y) * movement->seconds;
        step.y = field_at(&now->flow_y, x, y) * movement->seconds;
    }
    step.z = field_at(&next->height, x + step.x, y + step.y) - field_at(&now->height, x, y);
    return step;
}
