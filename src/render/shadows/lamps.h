/* Lamps: the point lights that are under water. They do not shine down through the surface as other lights
 * do, so they are lit apart from them. */
#pragma once

#include "render/lighting/lighting.h"
#include "render/objects/primitives.h"
#include "render/water/caustics.h"

typedef struct {
    LightState light;
    const WaterConstants *constants; /* of its water */
    const Caustics *caustics;
    float level; /* of the surface over it */
} Lamp;

typedef struct {
    Lamp *items;
    int count;
    const Primitives *primitives;
    Lighting all; /* with the lamps still in it, for spray */
} Lamps;

/* None yet. */
Lamps lamps_create(const Lighting *lighting, const Primitives *primitives, Arena *arena);
/* Moves the lights that are in this water from `lighting` to `lamps`. `caustics` must outlive them. */
void lamps_take(Lamps *lamps, Lighting *lighting, const WaterFields *fields, const Caustics *caustics,
                Arena *arena);
