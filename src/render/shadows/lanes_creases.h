/* Thin features where two things meet, on lanes: the dark of a corner, and the meniscus. */
#pragma once

#include "render/core/tile.h"
#include "render/lighting/lanes_lights.h"

static const float CREASE_DARKENING = 0.45f; /* a face at a right angle hides half the sky, but is lit too */
static const float CREASE_WIDTH = 0.3f;      /* metres, at which a quarter of that is left */

/* The fraction of the indirect light that is left `distance` metres from a corner. */
LANES_INLINE Floats crease_openness(Floats distance)
{
    return 1.0f - CREASE_DARKENING * lanes_square(CREASE_WIDTH / (CREASE_WIDTH + lanes_positive(distance)));
}

/* Of a basin's floor or wall, `to_face` metres from the nearest face that it meets. In a corner of `extent`,
 * a second wall stands across that. */
LANES_INLINE Floats corner_openness(Floats to_face, Bounds extent, Floats x, Floats y)
{
    Floats to_second =
        lanes_max(lanes_min(x - extent.left, extent.right - x), lanes_min(y - extent.top, extent.bottom - y));
    return crease_openness(to_face) * crease_openness(to_second);
}

/* For the look, a corner loses this much of the direct light for each part of the indirect. */
static const float CREASE_IN_SUNLIGHT = 0.5f;

LANES_INLINE Floats sunlight_in_crease(Floats openness)
{
    return 1.0f + CREASE_IN_SUNLIGHT * (openness - 1.0f);
}

/* Metres. Water climbs about 4 mm up what it wets. */
static const float MENISCUS_HEIGHT = 0.004f, WET_BAND_HEIGHT = 0.045f;
static const float MENISCUS_SHADE = 0.4f, WET_BAND_SHADE = 0.22f;
static const float MENISCUS_GLEAM = 0.2f; /* of the light on it */

/* A line's share of a pixel whose centre is `offset` from it. */
LANES_INLINE Floats meniscus_line(Floats offset, Floats pixel)
{
    Floats width = pixel * 0.6f + MENISCUS_HEIGHT / 2;
    return lanes_positive(1.0f - lanes_abs(offset) / width) * lanes_min(MENISCUS_HEIGHT / width, splat(1));
}

/* For a point that is from `least` to `most` metres above the water. */
LANES_INLINE Ints may_meet_waterline(Floats least, Floats most, Floats pixel)
{
    return (most > -MENISCUS_HEIGHT - pixel) & (least < 2 * WET_BAND_HEIGHT + 2.0f * pixel);
}

LANES_INLINE Ints near_waterline(Floats above, Floats pixel)
{
    return may_meet_waterline(above, above, pixel);
}

/* What a meniscus mirrors. */
LANES_INLINE Rgb waterline_light(const Lighting *lighting, Floats sunlit)
{
    return rgb_add_scaled(rgb_splat(lighting->horizon), rgb_splat(lighting->key.color), sunlit);
}

/* The radiance of a wall or a body `above` metres over the water that it stands in. The meniscus mirrors
 * `light` in a bright line, and bends it away from a dark one over that. A wet band lies higher still. */
LANES_INLINE Rgb add_waterline(Rgb color, Rgb light, Floats above, Floats pixel)
{
    Floats wet = 1.0f - lanes_saturate((above - WET_BAND_HEIGHT) / (pixel + WET_BAND_HEIGHT / 3));
    Floats shade = (1.0f - WET_BAND_SHADE * wet * lanes_saturate(above / (pixel + 1e-4f))) *
                   (1.0f - MENISCUS_SHADE * meniscus_line(above - (1.5f * MENISCUS_HEIGHT + pixel), pixel));
    return rgb_select(
        near_waterline(above, pixel),
        rgb_add_scaled(rgb_scale(color, shade), light,
                       MENISCUS_GLEAM * meniscus_line(above - (MENISCUS_HEIGHT + pixel) * 0.4f, pixel)),
        color);
}
