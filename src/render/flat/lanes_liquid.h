/* The look of a liquid's own body, which both 3D views share. Everything is linear. */
#pragma once

#include "render/flat/lanes_light.h"

/* The light that the liquid scatters toward the eye, given what falls on it. */
LANES_INLINE Rgb liquid_haze(const Optics *optics, Rgb light)
{
    Rgb own = rgb_mix(rgb_splat(optics->deep), rgb_splat(optics->shallow), splat(0.22f));
    return rgb_add_scaled(rgb_multiply(own, light), rgb_splat(optics->shallow), splat(0.45f * optics->glow));
}

/* Plates of crust creep over lava and part where it is stirred. `creep` is in repeats of the lace. */
static inline Rgb lava_at(const Basin *basin, Floats x, Floats y, Floats footprint, Floats stirred,
                          Vector creep, Rgb light)
{
    const Covering *lace = &basin->lace;
    Floats u = x * lace->per_x, v = y * lace->per_y;
    footprint *= lace->per_x;
    Rgb under = pattern_sample(&lace->pattern, u - (float)creep.y, v + (float)creep.x, footprint);
    Rgb crust = pattern_sample(&lace->pattern, u + (float)creep.x + under.green * 0.02f, v + (float)creep.y,
                               footprint);
    Floats cracks =
        lanes_square(lanes_square(crust.red)) + lanes_square(lanes_square(crust.blue)) * crust.red * 0.4f;
    Floats heat = lanes_saturate(cracks * 0.78f + (under.green - 0.5f) * 0.7f - 0.03f + stirred);
    Rgb ember = rgb_scale(rgb_splat(basin->optics.deep), lanes_smoothstep(0, 0.55f, heat) * 2.4f);
    Rgb fire = rgb_add_scaled(ember, rgb_splat(basin->optics.shallow),
                              lanes_square(lanes_smoothstep(0.1f, 1.15f, heat)) * 1.7f);
    return rgb_add_scaled(rgb_scale(light, 0.012f + 0.025f * (1.0f - crust.blue)), fire,
                          splat(basin->optics.glow));
}
