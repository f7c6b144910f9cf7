/* The light of lamps under water, on lanes. */
#pragma once

#include "render/shadows/lamps.h"
#include "render/shadows/lanes_creases.h"
#include "render/shadows/lanes_shadows.h"

/* The irradiance, in the water or above it. In the water it is ready for through_liquid, which will take
 * away what the sun's light loses on its way down. */
Rgb KERNEL(lamps_light)(const Lamps *lamps, const Receiver *receiver);

/* The radiance that the lamps of a water, and the light that it scatters from them, add to rays that cross
 * `distance` metres of it. */
Rgb KERNEL(lamps_glow)(const Lamps *lamps, const WaterConstants *constants, const Rays *rays,
                       Floats distance);

LANES_INLINE Rgb add_lamplight(const Lamps *lamps, const Receiver *receiver, Rgb light)
{
    return lamps->count ? rgb_add(light, KERNEL(lamps_light)(lamps, receiver)) : light;
}

LANES_INLINE Receiver deck_receiver(Ints wanted, Vectors position, Floats footprint)
{
    return (Receiver){ON_DECK, wanted, position, vectors_of(0, 0, 1), splat(0), footprint};
}

/* The irradiance of the level ground round the waters. */
LANES_INLINE Rgb deck_light_in(const Lighting *lighting, const Lamps *lamps, const Receiver *receiver,
                               Shade shade)
{
    return rgb_add_scaled(rgb_scale(add_lamplight(lamps, receiver, rgb_splat(lighting->ambient)), shade.sky),
                          direct_light(lighting, receiver->position, receiver->normal),
                          DRY_EXPOSURE * shade.direct * sunlight_in_crease(shade.sky));
}

LANES_INLINE Rgb deck_light(const Shadows *shadows, const Lamps *lamps, Ints wanted, Vectors position,
                            Floats footprint)
{
    Receiver receiver = deck_receiver(wanted, position, footprint);
    return deck_light_in(shadows->lighting, lamps, &receiver, shade_at(shadows, &receiver));
}
