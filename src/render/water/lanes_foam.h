/* Foam in the 3D views, on lanes. Everything is linear. */
#pragma once

#include "render/lighting/lanes_lights.h"
#include "render/lighting/optics.h"
#include "render/texture/lanes_mip_texture.h"
#include "render/water/froth_texture.h"
#include "render/water/water_fields.h"

/* Less than this does not show. */
#define MIN_FOAM 0.003f
/* Less than this only pales the water. */
#define MIN_WHITE_FOAM 0.025f

/* Where foam is looked at. */
typedef struct {
    Vectors position;
    Floats slope_x, slope_y; /* of the water; 0 where it is seen from straight above */
    Floats amount, flow_x, flow_y, footprint;
} FoamPoint;

typedef struct {
    Floats coverage;         /* of the pixel */
    Floats thickness;        /* from 0 to 1 */
    Floats slope_x, slope_y; /* of its top, over the water's */
    Floats rim, glint;       /* of a single bubble, from 0 to 1 */
} Foam;

/* Thickest where it is fresh, opening into strands as it fades. `key` is the light that its bubbles glint in,
 * or NULL to leave them out. */
Foam KERNEL(foam_at)(const WaterFields *fields, const FoamPoint *where, const LightState *key);

enum { FOAM_RUN = 128 / LANES }; /* vectors, whose steps stay in the first-level cache */

/* The same for 1 to FOAM_RUN level points with one footprint, and a `key`. It changes their flow. */
void KERNEL(level_foams)(const WaterFields *fields, FoamPoint *points, int count, const LightState *key,
                         Foam *foams);

static const float RELIEF_CONTRAST = 1.9f, DARKEST_RELIEF = 0.5f, BRIGHTEST_RELIEF = 1.3f;

/* Scales the light on foam. Lambert's law, to first order in the slope: n . wi changes by -slope . wi. It is
 * bounded, because light spreads inside foam and fills its shadows. */
LANES_INLINE Floats foam_relief(Floats slope_x, Floats slope_y, Vectors wi)
{
    return lanes_clamp(1.0f - RELIEF_CONTRAST * (slope_x * wi.x + slope_y * wi.y), DARKEST_RELIEF,
                       BRIGHTEST_RELIEF);
}

static const float AERATED_WHITENESS = 0.16f;
static const float AERATED_OPACITY = 0.34f; /* under full foam */
static const float THIN_WHITENESS = 0.85f;  /* of thick foam's: the liquid's colour shows in hollows */
static const float THIN_ALBEDO = 0.88f, THICK_ALBEDO = 1.12f;
static const float BUBBLE_RIM_OPACITY = 0.6f, BUBBLE_GLINT = 1.6f;

/* The bubbles beneath foam make the liquid glow in its own colour. */
LANES_INLINE Rgb aerate(const Optics *optics, Rgb color, Floats amount, Rgb light)
{
    Rgb aerated = rgb_multiply(rgb_whiten(rgb_splat(optics->shallow), splat(AERATED_WHITENESS)), light);
    return rgb_mix(color, aerated, lanes_saturate(amount) * AERATED_OPACITY);
}

/* Foam is a diffuse layer over the aerated `color`. */
LANES_INLINE Rgb add_foam(const Optics *optics, Rgb color, const FoamPoint *point, const Foam *foam,
                          Rgb light, const LightState *key)
{
    color = aerate(optics, color, point->amount, light);
    if (!lanes_any(foam->coverage + foam->rim + foam->glint > 0.0f)) return color;
    Rgb shallow = rgb_splat(optics->shallow);
    Floats relief = foam_relief(foam->slope_x, foam->slope_y, sample_light(key, point->position).wi);
    Floats whiteness = lanes_saturate(THIN_WHITENESS + foam->thickness * 0.3f + (relief - 1.0f) * 0.4f);
    Rgb froth = rgb_scale(rgb_multiply(rgb_whiten(shallow, whiteness * optics->whiteness), light),
                          relief * lanes_mix(splat(THIN_ALBEDO), splat(THICK_ALBEDO), foam->thickness));
    color = rgb_mix(color, froth, foam->coverage);
    if (!lanes_any(foam->rim + foam->glint > 0.0f)) return color;
    Rgb white = rgb_multiply(rgb_whiten(shallow, splat(optics->whiteness)), light);
    return rgb_add_scaled(rgb_mix(color, white, foam->rim * BUBBLE_RIM_OPACITY), white,
                          foam->glint * BUBBLE_GLINT);
}
