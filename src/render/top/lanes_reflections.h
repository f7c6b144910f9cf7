/* What a tile of water reflects, seen from above: the sky, and the lights' sheen and glints. */
#pragma once

#include "render/lighting/lanes_specular.h"
#include "render/top/lanes_tile_lights.h"

/* Bluer than the horizon: ripples reflect the sky well above it. */
static const LinearColor HORIZON_TINT = {0.75f, 1.1f, 1.3f, 1};
/* The slope toward the light at which `facing` is a half. */
static const float HALF_FACING_SLOPE = 0.045f;
static const float MAX_SKY_REFLECTANCE = 0.6f;
/* For the look: the floor is brighter under slopes that face the light. */
static const float SLOPE_SHADING = 0.24f;
/* Of the horizon's colour in what level water reflects. */
static const float LEVEL_HORIZON_WEIGHT = 0.3f;
static const float HORIZON_WEIGHT_PER_TILT = 12.0f;
static const float SHEEN_STRENGTH = 0.45f;

static const float RIPPLE_REFLECTANCE = 0.035f;  /* added on any ripple */
static const float HALF_RIPPLE_TILT = 0.004f;    /* at which half of that is added: about 5 degrees */
static const float REFLECTANCE_PER_TILT = 0.5f;  /* added on steep waves */
static const float SUNWARD_REFLECTANCE = 0.065f; /* added on slopes that face the light */
static const float SUNWARD_START = 0.3f, SUNWARD_FULL = 0.5f;

/* From straight above, Fresnel reflects only 2% of the sky, and ripples would not show. For the look, slopes
 * get more, as on a pond seen at an angle. That is over ten times what they add to level water's `fresnel`.
 * `tilt` is 1 - cos i, and `facing` runs from -1 to 1 as the slope turns toward the light. */
LANES_INLINE Floats exaggerated_reflectance(float fresnel, Floats tilt, Floats facing)
{
    return fresnel + tilt / (tilt + HALF_RIPPLE_TILT) * RIPPLE_REFLECTANCE + tilt * REFLECTANCE_PER_TILT +
           lanes_smoothstep(SUNWARD_START, SUNWARD_FULL, facing) * SUNWARD_REFLECTANCE;
}

/* The squared gradient of a tile's values, in pixels, from the neighbours toward the tile's middle. */
LANES_INLINE Floats square_change(const float *values, int at)
{
    int across = at & (TILE_WIDTH / 2) ? -1 : 1, down = at < TILE_PIXELS / 2 ? TILE_WIDTH : -TILE_WIDTH;
    Floats own = lanes_load(values + at);
    return lanes_square(lanes_load(values + at + across) - own) +
           lanes_square(lanes_load(values + at + down) - own);
}

/* Mixes in the sky by its reflectance, and adds the specular lobes. The slope variance within a pixel is
 * estimated from the slopes of the pixels beside it. */
LANES_INLINE void add_reflections(WaterTile *job, const Lighting *lighting)
{
    const SplineTile *surface = &job->sampled.surface;
    float gloss = job->constants->optics.gloss, ior = job->constants->optics.ior;
    float fresnel = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
    Rgb zenith = rgb_splat(lighting->zenith),
        horizon = rgb_multiply(rgb_splat(lighting->horizon), rgb_splat(HORIZON_TINT));
    Floats facings[TILE_VECTORS], sky_weights[TILE_VECTORS];
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Vectors wi = toward_key(job, &lighting->key, v);
        Floats facing = (sample->normal.x * wi.x + sample->normal.y * wi.y) * sample->wet;
        /* Gentle ripples show nearly as well as steep ones. */
        facings[v] = facing / (lanes_abs(facing) + HALF_FACING_SLOPE);
    }
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Floats reflectance = exaggerated_reflectance(fresnel, 1.0f - sample->normal.z, facings[v]);
        sky_weights[v] = lanes_min(reflectance * gloss, splat(MAX_SKY_REFLECTANCE)) * sample->wet;
    }
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Floats tilt = 1.0f - sample->normal.z;
        Rgb sky = rgb_mix(zenith, horizon,
                          lanes_saturate(LEVEL_HORIZON_WEIGHT + tilt * HORIZON_WEIGHT_PER_TILT + facings[v]));
        job->radiance[v] =
            rgb_mix(rgb_scale(job->radiance[v], 1.0f + facings[v] * SLOPE_SHADING), sky, sky_weights[v]);
    }
    for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
        const Sample *sample = &job->samples[v];
        SlopeSpread slopes = round_spread(
            lanes_load(surface->slope_x + at), lanes_load(surface->slope_y + at),
            PIXEL_VARIANCE * (square_change(surface->slope_x, at) + square_change(surface->slope_y, at)));
        Sheen sheen = lighting->lights.has_points
                          ? job->sheens[v]
                          : sheen_of(lighting, sample->position, vectors_of(0, 0, 1), slopes.x, slopes.y);
        Rgb specular = rgb_scale(sheen.color, splat(SHEEN_STRENGTH));
        Ints near = may_glint(&sheen, slopes.xx + slopes.yy);
        if (lanes_any(near))
            specular = rgb_select(near,
                                  rgb_add(specular, glints(lighting, sample->position, vectors_of(0, 0, 1),
                                                           sample->normal.z, slopes, splat(0))),
                                  specular);
        job->radiance[v] = rgb_add_scaled(job->radiance[v], specular, sample->wet * job->sunlit[v] * gloss);
    }
}
