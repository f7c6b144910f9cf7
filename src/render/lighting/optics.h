/* What a liquid does to light. */
#pragma once

#include "render/core/color.h"
#include "scene/scene.h"

/* The index of refraction of water. */
#define WATER_IOR 1.333f

/* Colours are linear. */
typedef struct {
    LinearColor absorption; /* sigma_a of each channel, per metre */
    float scattering;       /* sigma_s, per metre */
    LinearColor shallow, deep;
    LinearColor albedo; /* of endless liquid */
    float ior;          /* index of refraction */
    float gloss, glow;
    float whiteness; /* of its foam and spray, from 0 to 1 */
} Optics;

Optics optics_of(const Material *material);
/* The open sea has no pale floor to light it from below, and is far darker than a pool. */
void optics_make_sea(Optics *optics);
