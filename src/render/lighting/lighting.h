/* The lights and the sky of the 3D views at one instant. Colours are linear. */
#pragma once

#include "render/lighting/lights.h"
#include "snapshot/snapshot.h"

typedef struct {
    LightList lights;
    LightState key; /* the one that casts shadows and caustics: the first sun, or else the first light */
    LinearColor zenith, horizon;
    LinearColor ambient; /* what the sky adds on level ground */
    float dusk;          /* 0 under a high sun, 1 as it sets */
    float brightness;    /* of the sky: 1 by day, 0.05 at night */
} Lighting;

/* The sun's angular radius, in radians. */
#define SUN_ANGULAR_RADIUS 0.00465f

/* Shadows are cast as if the light's elevation had at least this sine, so that they stay finite. */
#define MIN_LIGHT_SINE 0.05

Lighting lighting_create(const Scene *scene, double time, Arena *arena);
/* The same at a snapshot's time, with a point light in each of its bodies that glows. None of those is the
 * key. */
Lighting lighting_of_snapshot(const Scene *scene, const Snapshot *snapshot, Arena *arena);

/* The unit vector from `position` toward the key light, kept above the horizon. */
Vector key_light_direction(const Lighting *lighting, Vector position);

/* How far a ray toward the light moves sideways for each metre that it rises. */
typedef struct {
    float air_x, air_y, water_x, water_y;
} LightSlant;

LightSlant light_slant(Vector wi);
