/* Reading the caustics map, on lanes. */
#pragma once

#include "render/texture/lanes_mip_texture.h"
#include "render/water/caustics.h"

/* From metres to texels. Past a wall the map is mirrored. */
LANES_INLINE Floats caustics_axis(Floats coordinate, CausticsAxis axis)
{
    coordinate = coordinate * axis.scale + axis.shift;
    if (axis.wraps) return lanes_fraction(coordinate * (1 / axis.length)) * axis.length + axis.start;
    return lanes_clamp(axis.length - lanes_abs(axis.length - lanes_abs(coordinate)), 0, axis.length) +
           axis.start;
}

/* The irradiance relative to that under level water. `x` and `y` are where the light entered the water. */
LANES_INLINE Floats caustics_at(const Caustics *caustics, Floats x, Floats y)
{
    const Viewport *view = &caustics->view;
    x = caustics_axis(x, caustics->across);
    y = caustics_axis(y, caustics->down);
    Ints column = lanes_to_ints(x), row = lanes_to_ints(y), at = row * view->width + column;
    Ints four = lanes_gather_bytes(caustics->light, at << 2);
    TexelQuad quad = {
        four, four >> 8, four >> 16, four >> 24, x - lanes_to_floats(column), y - lanes_to_floats(row)};
    return quad_bilinear(quad, 0xFF) * (1.0f / (float)CAUSTICS_LEVEL);
}

static const float SHARP_CAUSTICS_TEXELS = 1.5f; /* to a pixel */
static const float BLURRED_CAUSTICS_TEXELS = 9;

/* The same for a pixel that is `footprint` metres wide. */
LANES_INLINE Floats caustics_filtered(const Caustics *caustics, Floats x, Floats y, Floats footprint)
{
    return lanes_mix(caustics_at(caustics, x, y), splat(1),
                     lanes_smoothstep(SHARP_CAUSTICS_TEXELS, BLURRED_CAUSTICS_TEXELS,
                                      footprint * (float)caustics->view.scale));
}
