/* What rays see of splashes, on lanes. Colours are linear and premultiplied. */
#pragma once

#include "render/environment/environment_map.h"
#include "render/lighting/lighting.h"
#include "render/objects/lanes_primitives.h"
#include "render/splash/splash.h"

typedef struct {
    Rgba color;
    Floats coverage; /* of the pixel, however clear the water is */
    Floats distance; /* to the nearest; the ray's limit where there is none */
    Vectors shift;   /* metres by which what lies behind seems to move */
} SplashHits;

/* The lanes whose rays may meet it. */
LANES_INLINE Ints passes_splash(const SplashShape *splash, const Rays *rays)
{
    Vectors offset = vectors_subtract(vectors_of(splash->x, splash->y, splash->middle), rays->origin);
    Vectors miss = vectors_subtract(
        offset, vectors_scale(rays->direction, lanes_positive(vectors_dot(offset, rays->direction))));
    return vectors_dot(miss, miss) < splash->reach * splash->reach;
}

/* The crowns and jets, for rays through the air. False if no lane meets any. With no `lighting`, it finds
 * only their coverage and distance. */
bool KERNEL(sheets_trace)(const SplashShapes *splashes, const Lighting *lighting,
                          const EnvironmentMap *environment, const Rays *rays, SplashHits *hits);
/* A splash's cavity and bubbles, for rays through the liquid, before the liquid dims them. */
bool KERNEL(bubbles_trace)(const SplashShape *splash, const Lighting *lighting, const Rays *rays,
                           SplashHits *hits);

/* The fraction of a water's foam that shows at a point. An open cavity has no surface for it to lie on. */
LANES_INLINE Floats outside_cavities(const SplashShapes *splashes, const Optics *optics, Vectors position)
{
    Floats left = splat(1);
    for (const SplashShape *splash = splashes->items; splash < splashes->items + splashes->count; splash++) {
        if (splash->optics != optics || splash->open == 0) continue;
        Floats squared = lanes_square(position.x - splash->x) + lanes_square(position.y - splash->y);
        float mouth = splash->cavity.radius[LATHE_SEGMENTS];
        left *= 1.0f - splash->open * (1.0f - lanes_smoothstep(0.9f, 1.5f, squared * (1 / (mouth * mouth))));
    }
    return left;
}
