/* Reflection and refraction at a smooth dielectric, on lanes. See Pharr, Jakob and Humphreys, Physically
 * Based Rendering, 4th edition, section 9.3. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/lighting/optics.h"

/* ((ior - 1) / (ior + 1))^2: the reflectance at normal incidence */
static const float WATER_F0 = 0.02f;

/* Schlick's approximation (1994), for air over water: F = F0 + (1 - F0) (1 - cos i)^5. */
LANES_INLINE Floats fresnel_schlick(Floats cos_i)
{
    Floats away = lanes_clamp(1.0f - cos_i, 1e-3f, 1);
    return WATER_F0 + (1 - WATER_F0) * lanes_square(away * away) * away;
}

/* The Fresnel equations for unpolarised light: F = (r_s^2 + r_p^2) / 2. Here and below, `eta` is the index
 * of refraction on the ray's side over that on the other: the inverse of the book's. */
LANES_INLINE Floats fresnel_dielectric(Floats cos_i, Floats cos_t, Floats eta)
{
    Floats r_s = (eta * cos_i - cos_t) / (eta * cos_i + cos_t);
    Floats r_p = (cos_i - eta * cos_t) / (cos_i + eta * cos_t);
    return (r_s * r_s + r_p * r_p) * 0.5f;
}

/* The reflected direction, d + 2 cos i n, where cos i = -d . n. */
LANES_INLINE Vectors reflect(Vectors direction, Vectors normal, Floats cos_i)
{
    return vectors_add(direction, vectors_scale(normal, 2.0f * cos_i));
}

/* Snell's law, sin t = eta sin i, as a cosine. It is 0 in total internal reflection. */
LANES_INLINE Floats snell_cosine(Floats cos_i, Floats eta)
{
    return lanes_sqrt(lanes_positive(1.0f - eta * eta * (1.0f - cos_i * cos_i)));
}

/* The refracted direction, eta d + (eta cos i - cos t) n, for a normal that faces the ray. */
LANES_INLINE Vectors refract(Vectors direction, Vectors normal, Floats cos_i, Floats cos_t, Floats eta)
{
    return vectors_add(vectors_scale(direction, eta), vectors_scale(normal, eta * cos_i - cos_t));
}

/* What becomes of a ray at the surface. */
typedef struct {
    Vectors reflected, refracted;
    Floats reflectance;
} DielectricSplit;

LANES_INLINE DielectricSplit dielectric_split(Vectors direction, Vectors normal, Floats cos_i, Floats eta)
{
    Floats cos_t = snell_cosine(cos_i, eta);
    return (DielectricSplit){reflect(direction, normal, cos_i), refract(direction, normal, cos_i, cos_t, eta),
                             fresnel_dielectric(cos_i, cos_t, eta)};
}

/* Light from `wi` that refracts into level water came wi.xy times this sideways on its path down through
 * `depth`. By Snell's law it is depth / sqrt(ior^2 - sin^2 i). */
LANES_INLINE Floats refracted_run(Vectors wi, Floats depth)
{
    return depth / lanes_sqrt(WATER_IOR * WATER_IOR - wi.x * wi.x - wi.y * wi.y);
}

/* A ray that falls straight down is refracted to go the slope times this sideways, for each metre down. With
 * q the squared slope and T = ior cos t / cos i: T^2 = ior^2 + (ior^2 - 1) q,  run = (T - 1) / (T + q) */
LANES_INLINE Floats run_from_above(Floats squared_slope, float ior)
{
    Floats t = lanes_sqrt(ior * ior + (ior * ior - 1) * squared_slope);
    return (t - 1.0f) / (t + squared_slope);
}
