/* Where a water's outline and open edges lie, on lanes. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/core/lanes_tile.h"
#include "render/texture/lanes_cell_field.h"
#include "render/water/water_constants.h"
#include "scene/repeats.h"

/* The signed distance in metres to the nearer of `extent` and the water's outline; positive inside. */
LANES_INLINE Floats outline_distance(const WaterConstants *constants, Bounds extent, Floats x, Floats y)
{
    Floats inside = bounds_inside(extent, x, y);
    if (!constants->shore.values) return inside;
    Floats shore = field_at(&constants->shore, x, y); /* of the nearest point within the rect */
    return lanes_select((inside < 0.0f) & (shore < 0.0f), -lanes_sqrt(inside * inside + shore * shore),
                        lanes_min(inside, shore));
}

static const float WALL_NORMAL_STEP = 0.004f; /* metres */

/* The level unit vector toward the inside. */
static inline Vectors outline_inward(const WaterConstants *constants, Bounds extent, Floats x, Floats y)
{
    float step = constants->shore.values ? (float)constants->settings->cell_size : WALL_NORMAL_STEP;
    return vectors_normalize((Vectors){
        outline_distance(constants, extent, x + step, y) - outline_distance(constants, extent, x - step, y),
        outline_distance(constants, extent, x, y + step) - outline_distance(constants, extent, x, y - step),
        splat(0)});
}

/* For points outside the water of a tank. */
LANES_INLINE Ints on_island(const WaterConstants *constants, Floats x, Floats y)
{
    if (!constants->islands.values) return splat_int(0);
    return (field_at(&constants->islands, x, y) > 0.999f) & (bounds_inside(constants->rect, x, y) > 0.0f);
}

/* Whether the nearest wall of a tank is there. It is cut away unless its inner face is toward `viewpoint`. */
static inline Ints wall_stands(const WaterConstants *constants, const Vector *viewpoint, Floats x, Floats y)
{
    Vectors inward = outline_inward(constants, constants->rect, x, y);
    Floats facing = inward.x * ((float)viewpoint->x - x) + inward.y * ((float)viewpoint->y - y);
    return (facing > 0.0f) | on_island(constants, x, y);
}

/* The fraction of its waves that the water keeps: 1 within its rect, falling to 0 some distance past an open
 * edge. */
LANES_INLINE Floats open_edge_fade(const WaterConstants *constants, Floats x, Floats y)
{
    Bounds rect = constants->rect;
    Floats past = splat(0);
    if (!water_wraps_x(constants->settings)) past = lanes_max(past, lanes_max(rect.left - x, x - rect.right));
    if (!water_wraps_y(constants->settings)) past = lanes_max(past, lanes_max(rect.top - y, y - rect.bottom));
    return 1.0f -
           lanes_smoothstep(0, OPEN_SEA_FADE * (rect.right - rect.left + rect.bottom - rect.top), past);
}

/* `bounds` and the tile's corner are in pixels. */
LANES_INLINE bool bounds_hold_tile(Bounds bounds, int x, int y)
{
    return bounds.left <= (float)x && bounds.top <= (float)y && bounds.right >= (float)(x + TILE_WIDTH) &&
           bounds.bottom >= (float)(y + TILE_HEIGHT);
}

/* False if open_edge_fade is 1 all over the tile whose corner is pixel (x, y) of `view`. */
LANES_INLINE bool open_edge_fades_tile(const WaterConstants *constants, const Viewport *view, int x, int y)
{
    return constants->has_open_edge &&
           !bounds_hold_tile(viewport_bounds(view, constants->settings->rect), x, y);
}
