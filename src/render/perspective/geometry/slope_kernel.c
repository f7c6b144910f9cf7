/* The slope of a water's surface: its waves, and its material's detail. */
#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/sea/lanes_sea.h"

/* Wider and finer copies of the built-in detail hide its repeats on a lake, and its texels from close by. */
static const float SWELL_SCALE = 5.3f, CLOSE_SCALE = 3.7f;
/* Metres. A wider water counts as a lake. */
static const float LAKE_WIDTH = 60;

/* A copy at another scale is turned a quarter, so that the two never line up. */
static SlopeMoments turned_detail(const PerspectiveWater *water, const Vectors *position, Floats footprint,
                                  float scale)
{
    SlopeMoments slope =
        slope_mipmap_at(&water->detail, position->y * scale, position->x * -scale, footprint * scale);
    return (SlopeMoments){-slope.y, slope.x, slope.variance};
}

static const float SWELL_STRENGTH = 0.8f; /* of the detail's own, as is the next */
static const float CLOSE_STRENGTH = 0.4f;
static const double CLOSE_ONSET = 700; /* the finer copy shows from this many pixels to a repeat */

SlopeMoments KERNEL(add_detail_slope)(const PerspectiveWater *water, SlopeMoments slope,
                                      const Vectors *position, Floats footprint)
{
    const WaterConstants *constants = water->placement->constants;
    if (!water->detail.texture.texels) return slope;
    float strength = water->fields.detail_strength;
    slope = moments_add(slope, slope_mipmap_at(&water->detail, position->x, position->y, footprint),
                        splat(strength));
    if (constants->settings->material.detail.image.path) return slope;
    if (water->placement->endless || constants->rect.right - constants->rect.left > LAKE_WIDTH)
        slope = moments_add(slope, turned_detail(water, position, footprint, 1 / SWELL_SCALE),
                            splat(SWELL_STRENGTH * strength));
    Floats close = lanes_positive(1.0f - footprint * (float)(CLOSE_ONSET / water->detail.rect.width));
    if (lanes_any(close > 0.0f))
        slope = moments_add(slope, turned_detail(water, position, footprint, CLOSE_SCALE),
                            close * (CLOSE_STRENGTH * strength));
    return slope;
}

SlopeMoments KERNEL(surface_slope)(const PerspectiveWater *water, const Vectors *position, Floats footprint)
{
    const WaterConstants *constants = water->placement->constants;
    SlopeMoments slope = slope_mipmap_at(&water->waves, position->x, position->y, footprint);
    if (constants->has_open_edge)
        slope = moments_scale(slope, open_edge_fade(constants, position->x, position->y));
    if (water->fields.ripples.count) {
        SeaFootprint round = round_footprint(footprint);
        slope = moments_add(slope, KERNEL(ripples_at)(&water->ripples, position->x, position->y, &round),
                            splat(1));
    }
    return KERNEL(add_detail_slope)(water, slope, position, footprint);
}

static const float CAPILLARY_SCALE = 6.1f, CAPILLARY_STRENGTH = 0.55f;

static float capillary_strength(const PerspectiveWater *water)
{
    bool built_in =
        water->detail.texture.texels && !water->placement->constants->settings->material.detail.image.path;
    return built_in ? CAPILLARY_STRENGTH * water->fields.detail_strength : 0;
}

float KERNEL(capillary_variance)(const PerspectiveWater *water)
{
    return water->detail.variance[0] * capillary_strength(water) * capillary_strength(water);
}

SlopeMoments KERNEL(add_capillary_slope)(const PerspectiveWater *water, SlopeMoments slope,
                                         const Vectors *position, Floats footprint)
{
    float strength = capillary_strength(water);
    if (strength <= 0) return slope;
    return moments_add(slope, turned_detail(water, position, footprint, CAPILLARY_SCALE), splat(strength));
}
