/* The field is read as the thickness of a slab with a rounded rim, which gives normals. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/side/frame.h"

/* In pixels of the scene. */
#define RIM_ROUNDNESS 4.6f

/* Of any length. */
LANES_INLINE Vectors rim_normal(const SideFrame *frame, const LiquidTile *liquid, int at)
{
    Floats excess = lanes_positive(lanes_load(liquid->field.value + at) - frame->threshold);
    Floats slope_x = lanes_load(liquid->field.slope_x + at), slope_y = lanes_load(liquid->field.slope_y + at);
    /* A thickness of sqrt(excess) makes a lone droplet a ball, and the fade levels it deep inside. Its
     * steepest half pixel is left out, as it would alias. */
    Floats thickness = lanes_sqrt(excess + (lanes_abs(slope_x) + lanes_abs(slope_y)) * 0.5f + 1e-4f);
    Floats gain =
        lanes_square(lanes_positive(1.0f - excess * (1 / RIM_FIELD))) * (-RIM_ROUNDNESS * frame->pixel);
    return (Vectors){slope_x * gain, slope_y * gain, thickness};
}
