/* What a scene's waters that are made of particles have in common. */
#pragma once

#include "base/math/maths.h"
#include "scene/scene.h"

enum { LIQUID_SUBSTEP_LIMIT = 256 }; /* in a tick */
/* The farthest that anything moves in a substep. */
#define CELLS_PER_SUBSTEP 1.5

/* What the most substeps can follow, in cells a second. */
static inline double liquid_speed_limit(const Scene *scene)
{
    return LIQUID_SUBSTEP_LIMIT * CELLS_PER_SUBSTEP * scene->tick_rate;
}

static inline bool scene_has_liquid(const Scene *scene)
{
    for (int i = 0; i < scene->water.count; i++)
        if (water_is_particles(&scene->water.items[i])) return true;
    return false;
}

/* The kinetic energy of that volume at a quarter of a cell a second. With less, a liquid counts as at rest.
 */
static inline double liquid_rest_energy(const Water *water, double volume)
{
    double speed = water->cell_size / 4;
    return volume * speed * speed / 2;
}

/* All zero if they do not overlap. */
static inline Rect rect_overlap(Rect a, Rect b)
{
    double x = max_double(a.x, b.x), width = min_double(a.x + a.width, b.x + b.width) - x;
    double y = max_double(a.y, b.y), height = min_double(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (Rect){x, y, width, height} : (Rect){0};
}
