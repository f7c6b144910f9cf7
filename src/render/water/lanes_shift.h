/* A choppy sea's sideways shift, on lanes. */
#pragma once

#include "render/texture/lanes_cell_field.h"
#include "render/water/water_fields.h"

typedef struct {
    Floats x, y;
} Shifts;

/* The shift s that brought water to each point p, by iterating s = shift(p − s). */
LANES_INLINE Shifts shifts_arriving_at(const WaterFields *fields, Floats x, Floats y)
{
    Shifts shifts = {0};
    for (int i = 0; fields->shift_x.values && i < SHIFT_ITERATIONS; i++) {
        Corners corners = field_corners(&fields->shift_x, x - shifts.x, y - shifts.y);
        shifts = (Shifts){corners_blend(&corners, fields->shift_x.values),
                          corners_blend(&corners, fields->shift_y.values)};
    }
    return shifts;
}
