/* The scene's lights at one instant. */
#pragma once

#include "render/core/color.h"
#include "render/core/viewport.h"
#include "scene/scene.h"

typedef struct {
    bool is_point;
    union {
        Vector position;  /* of a point light */
        Vector direction; /* the unit vector toward a sun */
    };
    Vector halfway;    /* a sun's half vector, for a viewer along the z axis */
    LinearColor color; /* linear, times its intensity */
    float reach;       /* in 3D: metres at which a point light has that colour */
    float body_radius; /* of a ball that holds the glowing body whose light it is; 0 for any other */
} LightState;

typedef struct {
    LightState *items;
    int count;
    bool has_points; /* false: the light is the same everywhere */
} LightList;

static inline LinearColor linear_from_sky(SkyLight light)
{
    return (LinearColor){light.rgb[0], light.rgb[1], light.rgb[2], 1};
}

/* An HDR sky adds its sun, unless the scene has one. Positions are in the pixels of `view`, or in the world
 * if that is NULL. */
LightList light_list_create(const Scene *scene, const Viewport *view, double time, Arena *arena);
