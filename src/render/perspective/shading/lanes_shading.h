/* Shading what the perspective view's rays hit. */
#pragma once

#include "render/perspective/geometry/lanes_trace.h"
#include "render/shadows/lanes_lit_objects.h"
#include "render/shadows/lanes_shade_rows.h"
#include "render/water/lanes_sunlight.h"

/* Sand starts to shine at this wetness, and reflects at most this fraction of what water would. */
#define SHEEN_WETNESS 0.2f
#define SAND_SHEEN 0.75f

/* What a tile's rays share as they shade the ground. */
typedef struct {
    ShadeRows shades;
    const Tile *deck_albedo; /* or NULL */
} GroundJob;

/* The radiance that leaves the ground where the rays of the tile's vector `v` hit it. `stretch` is how many
 * times longer than wide the surface has already made a pixel's footprint. */
Rgb KERNEL(ground_shade)(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                         const SurfaceHit *hit, Floats stretch, bool in_liquid, GroundJob *job, int v);
/* Fills the colour of `albedo`, which lies where the rays' tile does, with the deck's. False if it shows
 * none, or if the view does not keep it from frame to frame. */
bool KERNEL(kept_deck_albedo)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *albedo);

LANES_INLINE Basin basin_of(const PerspectiveWater *water)
{
    return (Basin){.constants = water->placement->constants,
                   .caustics = &water->caustics,
                   .extent = water->placement->extent,
                   .has_walls = !water->view->terrain && water->view->setting != SETTING_NONE,
                   .viewpoint = &water->viewpoint,
                   .is_empty = !water->shown,
                   .rim_z = water->view->deck_z,
                   .mean_depth = water->fields.mean_depth};
}

/* Scales the key light at a point in or above a water: caustics and shadows, 1 in the open. */
Floats KERNEL(key_light_factor)(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                const Vectors *position, Floats footprint);

/* Metres from the water's surface up to a point; FAR_FROM_IT where it has none. */
static inline Floats height_over_water(const PerspectiveWater *water, const Vectors *position)
{
    const WaterFields *fields = &water->fields;
    /* A sea's heights are not where they are drawn. */
    if (!water->shown || fields->constants->is_sea) return splat(FAR_FROM_IT);
    Corners corners = field_corners(&fields->height, position->x, position->y);
    Floats above = position->z - (water->placement->level + corners_blend(&corners, fields->height.values));
    if (!fields->has_land) return above;
    return lanes_select(field_at(&fields->depth, position->x, position->y) > 0.0f, above, splat(FAR_FROM_IT));
}

Surroundings KERNEL(surroundings_of)(const PerspectiveFrame *frame, const Rays *rays,
                                     const PrimitiveHits *hits, Ints in_liquid);

/* Adds to `color`, in the `wanted` lanes, what the key light's beams add to or take from the haze along the
 * first `distance` of rays that start in the liquid. */
Rgb KERNEL(add_light_shafts)(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                             Floats distance, Ints wanted, Rgb color);

typedef struct {
    Ints id_depths[TILE_VECTORS];   /* for finding edges: see id_depth_buffer */
    Floats distances[TILE_VECTORS]; /* along each ray to what it shows, primitives included */
} TileDepths;

/* Draws the active vectors of the tile as linear, premultiplied radiance. */
void KERNEL(primary_rays_shade)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile,
                                TileDepths *depths);

/* The irradiance of the ground round a tank, and of a face cut through it. */
Rgb KERNEL(tank_ground_light)(const PerspectiveFrame *frame, const Receiver *ground);
Rgb KERNEL(tank_cut_light)(const PerspectiveFrame *frame, const Vectors *position, const Vectors *normal);

/* Draws the pixels that show a tank's liquid from the side. primary_rays_shade then keeps their colours and
 * ids, and adds what lies in front. */
void KERNEL(tank_sides_shade)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile,
                              TileDepths *depths);

/* All that the rays show. */
LANES_INLINE void shade_tile(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile,
                             TileDepths *depths)
{
    if (frame->view->setting == SETTING_TANK) KERNEL(tank_sides_shade)(frame, primary, tile, depths);
    KERNEL(primary_rays_shade)(frame, primary, tile, depths);
}
