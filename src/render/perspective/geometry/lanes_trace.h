/* Tracing the rays of a tile: to the ground, to the water, and on from its surface. */
#pragma once

#include "render/objects/lanes_primitives.h"
#include "render/perspective/geometry/frame.h"
#include "render/texture/lanes_cell_field.h"
#include "render/texture/lanes_slope_mipmap.h"
#include "render/water/lanes_outline.h"
#include "scene/framing.h"

#define MISS_DISTANCE 1e6f

typedef enum {
    SURFACE_SKY,
    SURFACE_DECK,
    SURFACE_BED,
    SURFACE_WALL,
    SURFACE_WATER,
    /* Only a tank has these. */
    SURFACE_SIDE,   /* of the liquid */
    SURFACE_CUT,    /* through a wall or the base */
    SURFACE_GROUND, /* on which it stands */
} SurfaceId;

/* Where rays end. */
typedef struct {
    Floats distance;
    Ints surface;
} SurfaceHit;

LANES_INLINE SurfaceHit hit_select(Ints mask, SurfaceHit yes, SurfaceHit no)
{
    return (SurfaceHit){lanes_select(mask, yes.distance, no.distance),
                        lanes_select_ints(mask, yes.surface, no.surface)};
}

LANES_INLINE Floats ray_width_at(const Rays *rays, Floats distance)
{
    return rays->width + rays->spread * distance;
}

/* To the level plane at `z`; MISS_DISTANCE for a ray that leaves it. */
LANES_INLINE Floats distance_to_level(const Rays *rays, Floats z)
{
    Floats distance = (z - rays->origin.z) / rays->direction.z;
    return lanes_select((distance >= 0.0f) & (distance < MISS_DISTANCE), distance, splat(MISS_DISTANCE));
}

/* 0 for a ray that starts under its plane. */
LANES_INLINE Floats distance_to_deck(const PerspectiveView *view, const Rays *rays)
{
    return lanes_keep(rays->origin.z > view->deck_z, distance_to_level(rays, splat(view->deck_z)));
}

LANES_INLINE Floats placement_distance(const WaterPlacement *placement, Floats x, Floats y)
{
    return outline_distance(placement->constants, placement->extent, x, y);
}

LANES_INLINE Vectors inward_at(const WaterPlacement *placement, Floats x, Floats y)
{
    return outline_inward(placement->constants, placement->extent, x, y);
}

/* The z that light takes as the surface over a point: the water's level, or else its own surface there. */
LANES_INLINE Floats level_over(const PerspectiveWater *water, Floats x, Floats y)
{
    Floats level = splat(water->placement->level);
    return water->placement->constants->leaves_level && water->shown
               ? level + field_at(&water->fields.height, x, y)
               : level;
}

/* Metres over which open terrain climbs from a wall edge to its bank. */
#define BANK_WIDTH 0.9f

/* Metres outside the rect, along an axis on which it has a wall. */
LANES_INLINE Floats past_wall_edges(const WaterPlacement *placement, Floats x, Floats y)
{
    return -bounds_inside(placement->walled, x, y);
}

static inline Floats ground_z(const PerspectiveWater *water, Floats x, Floats y)
{
    const WaterPlacement *placement = water->placement;
    Floats bed = placement->bed.values ? field_at(&placement->bed, x, y) : splat(placement->bed_low),
           deck = splat(water->view->deck_z);
    if (!water->view->terrain) return placement->constants->in_tank ? bed : lanes_min(bed, deck);
    if (placement->outland_reach > 0)
        bed = lanes_mix(bed, lanes_min(bed, splat(placement->outland_z)),
                        lanes_smoothstep(0, placement->outland_reach, past_wall_edges(placement, x, y)));
    if (placement->constants->is_river)
        deck = field_at(&placement->constants->flood_line, x, y) + (float)CALM_FREEBOARD;
    return lanes_mix(
        bed, lanes_max(bed, deck),
        lanes_smoothstep(-0.6f * BANK_WIDTH, 0.4f * BANK_WIDTH, -placement_distance(placement, x, y)));
}

/* As the surface's mesh has it at its vertices. */
static inline Floats surface_z(const PerspectiveWater *water, Floats x, Floats y)
{
    float xs[LANES], ys[LANES], zs[LANES];
    lanes_store(xs, x);
    lanes_store(ys, y);
    KERNEL(surface_mesh_heights)(water, xs, ys, LANES, zs);
    return lanes_load(zs);
}

typedef enum { MARCH_DOWN_TO_BED, MARCH_DOWN_TO_SURFACE, MARCH_UP_TO_SURFACE } MarchTarget;

/* The distance to the first crossing between `from` and `to`. MISS_DISTANCE if there is none, or if the ray
 * starts past it. */
Floats KERNEL(height_march)(const PerspectiveWater *water, const Rays *rays, Floats from, Floats to,
                            Ints wanted, MarchTarget target);

/* The rays from the lens through a tile, and what each hits first. */
typedef struct {
    bool in_rows;              /* there is a ray for each pixel, in the tile's order */
    bool active[TILE_VECTORS]; /* the rest have a limit below zero, and a ray only if they are `in_rows` */
    Rays rays[TILE_VECTORS];   /* each one's limit is the distance to its hit, or to a holdout */
    SurfaceHit hits[TILE_VECTORS];
    Ints water[TILE_VECTORS];
    Ints immersed[TILE_VECTORS]; /* the ray starts in the liquid */
    VisibilityBuffer visibility;
} PrimaryRays;

/* The nearest hit so far, and whose water it is. */
typedef struct {
    SurfaceHit hit;
    Ints water;
} Nearest;

LANES_INLINE Nearest take_nearer(Nearest nearest, Ints allowed, Floats distance, Ints surface, Ints water)
{
    Ints nearer = allowed & (distance < nearest.hit.distance);
    return (Nearest){hit_select(nearer, (SurfaceHit){distance, surface}, nearest.hit),
                     lanes_select_ints(nearer, water, nearest.water)};
}

/* The walls or level floor that primary rays meet, once they are inside a water's outline at `from`. */
SurfaceHit KERNEL(basin_trace)(const PerspectiveWater *water, const Rays *rays, Floats from, Ints wanted);

/* Fills in the vectors that are `active`. */
void KERNEL(primary_rays_trace)(const PerspectiveFrame *frame, const RasterTile *raster,
                                PrimaryRays *primary);

/* Points anywhere in a tile, in pixels from the centre of its first. They fill whole vectors. */
typedef struct {
    int count;
    alignas(64) float x[TILE_PIXELS], y[TILE_PIXELS];
} TileSamples;

/* The same for these, once `visibility` holds what the meshes show at each. It sets `active`. */
void KERNEL(primary_rays_trace_samples)(const PerspectiveFrame *frame, const Tile *tile,
                                        const TileSamples *samples, PrimaryRays *primary);
void KERNEL(meshes_rasterise)(const PerspectiveFrame *frame, const RasterTile *raster,
                              VisibilityBuffer *visibility);

/* For rays that start inside a water's outline. Only the `wanted` lanes are followed to the end. */
SurfaceHit KERNEL(ground_trace)(const PerspectiveWater *water, const Rays *rays, Ints wanted, bool in_liquid);
/* Filtered over `footprint` metres. */
SlopeMoments KERNEL(surface_slope)(const PerspectiveWater *water, const Vectors *position, Floats footprint);
/* The part of that which the material's detail adds. */
SlopeMoments KERNEL(add_detail_slope)(const PerspectiveWater *water, SlopeMoments slope,
                                      const Vectors *position, Floats footprint);
/* Adds ripples so fine that only glints show them, whose slopes have this variance in all. */
SlopeMoments KERNEL(add_capillary_slope)(const PerspectiveWater *water, SlopeMoments slope,
                                         const Vectors *position, Floats footprint);
float KERNEL(capillary_variance)(const PerspectiveWater *water);

/* A tile of the z_depth or motion pass. `hits` is NULL where no object shows. */
void KERNEL(perspective_depth_tile)(const PerspectiveFrame *frame, const PrimaryRays *primary,
                                    const PrimitiveHits *hits, Tile *tile);
