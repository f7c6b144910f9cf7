/* A liquid as a homogeneous participating medium, on lanes: absorption and scattering. Everything is
 * linear. */
#pragma once

#include "render/core/lanes_color.h"
#include "render/lighting/optics.h"

static const float EXP_PER_N = 0.0605f;  /* 1 / n */
static const float EXP_MIN_BASE = 0.02f; /* keeps its 16th power from turning subnormal */

/* e^-x as (1 - x / n)^16, within 0.01 for x from 0 up. n is a little over 16, which halves the error. */
LANES_INLINE Floats fast_exp_neg(Floats x)
{
    return lanes_square(
        lanes_square(lanes_square(lanes_square(lanes_max(1.0f - x * EXP_PER_N, splat(EXP_MIN_BASE))))));
}

/* 1 / cos of a typical refracted sun, 30 degrees from the vertical */
static const float SUN_PATH_PER_DEPTH = 1.15f;
static const float INSCATTER_RATE = 2.0f; /* 1 would balance the light scattered out */

static const float BLEACH_START = 0.6f, BLEACH_FULL = 2.1f; /* luminances */
static const float MAX_BLEACH = 0.8f;

/* For the look, a very bright floor loses the liquid's tint, as it does on film. Otherwise a caustic would be
 * a flat band of the tint, with its other channels at the top of the tone curve. */
LANES_INLINE Rgb bleach(Rgb color)
{
    Floats luma = rgb_luma(color);
    Floats weight = lanes_saturate((luma - BLEACH_START) * (1 / (BLEACH_FULL - BLEACH_START))) * MAX_BLEACH;
    return rgb_mix(color, rgb_grey(luma), weight);
}

/* The radiance of `color` as seen through liquid, by the Beer-Lambert law (Physically Based Rendering, 4th
 * edition, section 11.2). Light came down `depth` metres to the surface seen, and `view_path` metres from
 * there:
 *     transmittance = exp(-sigma_a * (SUN_PATH_PER_DEPTH * depth + view_path) - sigma_s * view_path)
 *     L = color * transmittance + inscatter * (1 - exp(-INSCATTER_RATE * sigma_s * view_path))
 * For the look: light is not scattered on its way down, and in-scattering saturates faster than it should. */
LANES_INLINE Rgb through_liquid(const Optics *optics, Rgb color, Floats depth, Floats view_path,
                                Rgb inscatter)
{
    Floats path = depth * SUN_PATH_PER_DEPTH + view_path, scattered = view_path * optics->scattering;
    Rgb transmittance = {fast_exp_neg(path * optics->absorption.red + scattered),
                         fast_exp_neg(path * optics->absorption.green + scattered),
                         fast_exp_neg(path * optics->absorption.blue + scattered)};
    return rgb_add_scaled(rgb_multiply(color, transmittance), inscatter,
                          1.0f - fast_exp_neg(scattered * INSCATTER_RATE));
}

static const float EMISSION_PER_GLOW = 0.45f; /* times the top colour */

/* The radiance of endless liquid under the irradiance `light`: in-scattering, plus emission. Its albedo
 * comes from the material's colours, not from the coefficients. */
LANES_INLINE Rgb medium_inscatter(const Optics *optics, Rgb light)
{
    return rgb_add_scaled(rgb_multiply(rgb_splat(optics->albedo), light), rgb_splat(optics->shallow),
                          splat(EMISSION_PER_GLOW * optics->glow));
}

static const float LEVEL_INSCATTER = 1.45f;    /* scales it along a level ray */
static const float UPWARD_INSCATTER = 0.8f;    /* added looking up, and taken away looking down */
static const float DOWNWARD_INSCATTER = 0.85f; /* the least */

/* The same along a unit ray that has this `rise`. It is brighter toward the sky, which stands in for a phase
 * function. */
LANES_INLINE Rgb inscatter_toward(const Optics *optics, Rgb light, Floats rise)
{
    return rgb_scale(medium_inscatter(optics, light),
                     lanes_max(LEVEL_INSCATTER + UPWARD_INSCATTER * rise, splat(DOWNWARD_INSCATTER)));
}
