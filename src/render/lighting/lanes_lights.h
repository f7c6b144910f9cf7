/* The light that reaches a surface in the 3D views, on lanes. Everything is linear. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/core/lanes_color.h"
#include "render/lighting/lighting.h"

/* The light that reaches a point from one source. */
typedef struct {
    Vectors wi; /* unit vector toward the light */
    Rgb color;
} LightSample;

/* A point light falls off as 2 r^2 / (d^2 + r^2), where r is its reach: the inverse square law far away,
 * but finite at the light. */
LANES_INLINE LightSample sample_light(const LightState *source, Vectors position)
{
    LightSample sample = {vectors_splat(source->direction), rgb_splat(source->color)};
    if (!source->is_point) return sample;
    Vectors offset = vectors_subtract(vectors_splat(source->position), position);
    Floats square = vectors_dot(offset, offset);
    float reach_square = source->reach * source->reach;
    return (LightSample){vectors_normalize(offset),
                         rgb_scale(sample.color, 2 * reach_square / (square + reach_square))};
}

/* Irradiance by Lambert's cosine law, E = sum of color * max(n . wi, 0), with no shadows. A light's colour
 * includes the diffuse BRDF's 1 / pi, so albedo * E is the radiance. */
LANES_INLINE Rgb direct_light(const Lighting *lighting, Vectors position, Vectors normal)
{
    Rgb sum = rgb_of(0, 0, 0);
    for (int i = 0; i < lighting->lights.count; i++) {
        LightSample sample = sample_light(&lighting->lights.items[i], position);
        sum = rgb_add_scaled(sum, sample.color, lanes_positive(vectors_dot(sample.wi, normal)));
    }
    return sum;
}

static const float DRY_EXPOSURE = 0.8f;
static const float SUBMERGED_EXPOSURE = 0.62f;
static const float EXPOSURE_FADE_PER_METRE = 2.0f; /* from the first to the second */

/* Scales the direct light on ground under `depth` metres. For the look: it leaves caustics room below
 * white. */
LANES_INLINE Floats ground_exposure(Floats depth)
{
    return lanes_mix(splat(DRY_EXPOSURE), splat(SUBMERGED_EXPOSURE),
                     lanes_saturate(depth * EXPOSURE_FADE_PER_METRE));
}

static const float FOAM_EXPOSURE = 0.95f; /* of the direct light */

/* The irradiance of foam, or of anything else that lies on the surface. */
LANES_INLINE Rgb surface_light(const Lighting *lighting, Vectors position, Vectors normal, Floats sunlit)
{
    return rgb_add_scaled(rgb_splat(lighting->ambient), direct_light(lighting, position, normal),
                          FOAM_EXPOSURE * sunlit);
}
