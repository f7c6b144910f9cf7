/* How much whitewater hides a liquid's own colour. */
#pragma once

#include "render/core/lanes_tile.h"
#include "render/side/frame.h"

/* The density of foam at which it is half as thick as it can be, and the same of the cloud and the specks. */
static const float HALF_FOAM = 1.3f, HALF_CLOUD = 0.25f, HALF_SPECKS = 1.1f;
static const float THICKEST_CLOUD = 0.8f, THICKEST_FOAM = 0.8f;

LANES_INLINE Floats cloud_opacity(const Interior *interior, int at)
{
    Floats cloud = lanes_positive(lanes_load(interior->cloud + at) - MIN_CLOUD);
    return cloud / (cloud + HALF_CLOUD) * THICKEST_CLOUD;
}

/* A lone fleck is faint, and a crowd of them is white. Specks give it its grain; `pixel` is the size of a
 * pixel of the scene, under which they are drawn too large, and so fainter. */
LANES_INLINE Floats foam_opacity(const Interior *interior, float pixel, int at)
{
    Floats foam = lanes_positive(lanes_load(interior->foam + at) - MIN_FOAM);
    Floats specks = lanes_load(interior->specks + at) * min_float(pixel * pixel, 1);
    foam *= lanes_sqrt(foam);
    return lanes_mix(foam / (foam + HALF_FOAM) * THICKEST_FOAM, splat(1), specks / (specks + HALF_SPECKS));
}

LANES_INLINE Floats froth_opacity(const Interior *interior, float pixel, int at)
{
    return 1.0f - (1.0f - foam_opacity(interior, pixel, at)) * (1.0f - 0.5f * cloud_opacity(interior, at));
}
