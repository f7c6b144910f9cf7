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

/* The crowns and jets, for rays through the air. False if no lane meets any. */
bool KERNEL(sheets_trace)(const SplashShapes *splashes, const Lighting *lighting,
                          const EnvironmentMap *environment, const Rays *rays, SplashHits *hits);
/* A splash's cavity and bubbles, for rays through the liquid, before the liquid dims them. */
bool KERNEL(bubbles_trace)(const SplashShape *splash, const Lighting *lighting, const Rays *rays,
                           SplashHits *hits);
