#include "render/perspective/lanes_dome.h"

static Rgb clear_sky(const Daylight *daylight, const Vectors *direction)
{
    Floats low = 1.0f - lanes_saturate(direction->z);
    return rgb_mix(rgb_splat(daylight->zenith), rgb_splat(daylight->horizon),
                   lanes_square(lanes_square(low * low)));
}

Rgb KERNEL(dome_seen)(const Dome *dome, const Daylight *daylight, const Vectors *direction, float spread)
{
    (void)dome;
    Rgb sky = clear_sky(daylight, direction);
    if (daylight->key.is_point) return sky;
    Vectors miss = vectors_subtract(*direction, vectors_splat(daylight->key.place));
    Floats disc = lanes_saturate((0.012f - lanes_sqrt(vectors_dot(miss, miss))) / spread + 0.5f);
    return rgb_add_scaled(sky, rgb_splat(daylight->key.color), disc * 8.0f);
}

Rgb KERNEL(dome_mirrored)(const Dome *dome, const Daylight *daylight, const Vectors *direction, Floats blur)
{
    (void)dome, (void)blur;
    return clear_sky(daylight, direction);
}

Rgb KERNEL(dome_haze)(const Dome *dome, const Daylight *daylight, const Vectors *direction)
{
    (void)dome, (void)direction;
    return rgb_splat(daylight->horizon);
}
