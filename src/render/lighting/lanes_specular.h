/* Specular reflection of the lights in rippled water, on lanes. */
#pragma once

#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"

/* The slopes within a pixel, as a Gaussian: their mean and their covariance. */
typedef struct {
    Floats x, y;
    Floats xx, xy, yy;
} SlopeSpread;

/* Of the Gaussian that stands for a pixel, in pixels squared. A narrower one would let a glint's total vary
 * as it moves between pixels. */
static const float PIXEL_VARIANCE = 0.2f;

/* `variance` is the sum over both axes. */
LANES_INLINE SlopeSpread round_spread(Floats slope_x, Floats slope_y, Floats variance)
{
    return (SlopeSpread){slope_x, slope_y, variance * 0.5f, splat(0), variance * 0.5f};
}

static const float MIN_HALFWAY_Z = 0.05f; /* bounds the half vector's slope */
static const float MIN_VIEW_COSINE = 0.03f;

/* The squared distance from a slope to the one that mirrors `wi` into `wo`. */
LANES_INLINE Floats mirror_miss(Vectors wi, Vectors wo, Floats slope_x, Floats slope_y)
{
    Floats per_z = 1.0f / lanes_max(wi.z + wo.z, splat(MIN_HALFWAY_Z));
    return lanes_square(slope_x + (wi.x + wo.x) * per_z) + lanes_square(slope_y + (wi.y + wo.y) * per_z);
}

static const float FAINTEST_GLINT = 16; /* the exponent beyond which none shows */

/* The radiance of a light's reflection over its colour, which is E / pi (Cox and Munk, 1954):
 *     L = E F p(s) / (4 cos v cos^4 h),  p(s) = exp(-d' C^-1 d / 2) / (2 pi sqrt(det C))
 * s is the slope of the half vector h, d its distance from the mean, and C the covariance. A wider spread
 * keeps the total, so a glint does not flicker between pixels (Olano and Baker, "LEAN Mapping", 2010). */
LANES_INLINE Floats glint_lobe(Vectors wi, Vectors wo, Floats cos_v, const SlopeSpread *slopes)
{
    Vectors sum = vectors_add(wi, wo);
    Floats per_z = 1.0f / lanes_max(sum.z, splat(MIN_HALFWAY_Z));
    Floats mirror_x = sum.x * per_z, mirror_y = sum.y * per_z, x = slopes->x + mirror_x,
           y = slopes->y + mirror_y;
    /* The floor is the rounding error of the difference. */
    Floats product = slopes->xx * slopes->yy,
           determinant = lanes_max(product - slopes->xy * slopes->xy, product * 1e-6f);
    Floats form = lanes_positive(0.5f * (x * x * slopes->yy + y * y * slopes->xx) - x * y * slopes->xy);
    Ints shines = (wi.z > 0.0f) & (form < FAINTEST_GLINT * determinant);
    if (!lanes_any(shines)) return splat(0);
    Floats lobe = lanes_exp(-lanes_min(form / determinant, splat(FAINTEST_GLINT))) *
                  lanes_square(1.0f + mirror_x * mirror_x + mirror_y * mirror_y) *
                  fresnel_schlick(0.5f * vectors_length(sum));
    return lanes_keep(shines,
                      lobe / (8.0f * lanes_sqrt(determinant) * lanes_max(cos_v, splat(MIN_VIEW_COSINE))));
}

static const float LAMP_RADIUS = 0.02f; /* radians: a point light is a globe of 12 cm, seen from 3 m */

/* The lights' mirror images, at their own size or a pixel's, which is `pixel_angle` radians. A disc's
 * variance is a quarter of its radius squared. Tilting the surface turns a ray twice as far in the plane of
 * incidence, and 2 cos v times as far across it. */
LANES_INLINE Rgb glints(const Lighting *lighting, Vectors position, Vectors wo, Floats cos_v,
                        SlopeSpread slopes, Floats pixel_angle)
{
    Floats per_rise = 1.0f / lanes_max(wo.z, splat(MIN_VIEW_COSINE));
    Floats across_x = wo.y * per_rise, across_y = -wo.x * per_rise;
    Rgb sum = rgb_of(0, 0, 0);
    for (const LightState *source = lighting->lights.items;
         source < lighting->lights.items + lighting->lights.count; source++) {
        if (source->body_radius > 0) continue; /* rays find the body itself */
        LightSample light = sample_light(source, position);
        float radius = source->is_point ? LAMP_RADIUS : SUN_ANGULAR_RADIUS;
        Floats variance = (radius * radius / 4 + PIXEL_VARIANCE * pixel_angle * pixel_angle) * 0.25f;
        SlopeSpread spread = {slopes.x, slopes.y, slopes.xx + variance * (1.0f + across_x * across_x),
                              slopes.xy + variance * across_x * across_y,
                              slopes.yy + variance * (1.0f + across_y * across_y)};
        sum = rgb_add_scaled(sum, light.color, glint_lobe(light.wi, wo, cos_v, &spread));
    }
    return sum;
}

static const float SHEEN_WIDTH = 0.025f; /* squared slope */

/* For the look: a wide, weak lobe, which stands for the bright sky around a light. */
LANES_INLINE Floats sheen_lobe(Floats miss)
{
    Floats lobe = lanes_max(SHEEN_WIDTH / (SHEEN_WIDTH + miss), splat(1e-3f));
    return lobe * lobe * lobe;
}

/* The sheen of all the lights, and the mirror_miss of the one that is nearest to glinting. */
typedef struct {
    Rgb color;
    Floats miss;
} Sheen;

LANES_INLINE Sheen sheen_add(Sheen sheen, Rgb light, Floats miss)
{
    return (Sheen){rgb_add_scaled(sheen.color, light, sheen_lobe(miss)), lanes_min(miss, sheen.miss)};
}

LANES_INLINE Sheen sheen_of(const Lighting *lighting, Vectors position, Vectors wo, Floats slope_x,
                            Floats slope_y)
{
    Sheen sheen = {rgb_of(0, 0, 0), splat(INFINITY)};
    for (int i = 0; i < lighting->lights.count; i++) {
        LightSample light = sample_light(&lighting->lights.items[i], position);
        sheen = sheen_add(sheen, light.color, mirror_miss(light.wi, wo, slope_x, slope_y));
    }
    return sheen;
}

/* Where slopes of this variance may mirror a light. Elsewhere `glints` has nothing to show. */
LANES_INLINE Ints may_glint(const Sheen *sheen, Floats variance)
{
    return sheen->miss < FAINTEST_GLINT * (variance + LAMP_RADIUS * LAMP_RADIUS / 8);
}
