/* The scene's lights at one instant, as the flat views use them: in pixels, seen from straight above. */
#pragma once

#include "render/paint.h"
#include "render/viewport.h"
#include "scene/scene.h"

typedef struct {
    bool is_point;
    Vector place;   /* a point's position, or the unit vector toward a sun */
    Vector halfway; /* a sun's: the normal that mirrors it to the viewer */
    Paint color;    /* linear, times its intensity */
} Lamp;

typedef struct {
    Lamp *items;
    int count;
    bool has_points; /* false: the light is the same everywhere */
} Lamps;

Lamps lamps_create(const Scene *scene, const Viewport *view, double time, Arena *arena);
