/* What rays hit. Surfaces and uneven beds come from the rasteriser; planes and walls are intersected. */
#include <stddef.h>

#include "render/core/lanes_tile.h"
#include "render/perspective/geometry/lanes_tank.h"
#include "render/perspective/geometry/lanes_trace.h"
#include "render/texture/lanes_cell_field.h"

/* A mesh's tag is its water's index, above these bits for the SurfaceId. */
enum { SURFACE_BITS = 3, SURFACE_MASK = (1 << SURFACE_BITS) - 1 };

static const float FAR_TERRAIN = 0.4f; /* of TERRAIN_REACH; nearer ground is left to the mesh */

static const float WALL_CLEARANCE = 0.1f; /* metres */

/* Whether the discs of open water around two points of a ray overlap, so that no wall stands between them. */
LANES_INLINE Ints clear_of_walls(const PerspectiveWater *water, const Rays *rays, Floats from, Floats to)
{
    if (!water->placement->constants->shore.values) return splat_int(0);
    Vectors start = ray_at(rays, from), end = ray_at(rays, to);
    Floats near = placement_distance(water->placement, start.x, start.y),
           far = placement_distance(water->placement, end.x, end.y);
    return (lanes_min(near, far) > WALL_CLEARANCE) & (near + far - WALL_CLEARANCE > lanes_abs(to - from));
}

/* The deck, or else the walls and level floor of the basin that a ray drops into. What is past `to_mesh` may
 * be missed. */
LANES_INLINE Nearest intersect_ground(const PerspectiveFrame *frame, const Rays *rays, Floats to_mesh)
{
    const PerspectiveView *view = frame->view;
    if (view->resources.waters.all_sea && frame->waters->placement->constants->bottomless)
        return (Nearest){{splat(MISS_DISTANCE), splat_int(SURFACE_SKY)}, splat_int(0)};
    Floats to_deck = distance_to_deck(view, rays);
    Ints meets = to_deck < MISS_DISTANCE;
    Nearest nearest = {{to_deck, meets & SURFACE_DECK}, splat_int(0)};
    if (!lanes_any(meets)) return nearest;
    Vectors position = ray_at(rays, to_deck);
    if (view->terrain) { /* only past the end of its mesh */
        Ints dry = meets & (to_deck > FAR_TERRAIN * TERRAIN_REACH) &
                   (ground_z(frame->waters, position.x, position.y) > frame->waters->placement->level);
        nearest.hit = (SurfaceHit){lanes_select(dry, to_deck, splat(MISS_DISTANCE)), dry & SURFACE_BED};
        return nearest;
    }
    for (int i = 0; i < frame->water_count; i++) {
        const PerspectiveWater *water = &frame->waters[i];
        Ints within = meets & (placement_distance(water->placement, position.x, position.y) > 0.0f);
        if (!lanes_any(within)) continue;
        SurfaceHit hit = KERNEL(basin_trace)(water, rays, to_deck,
                                             within & ~clear_of_walls(water, rays, to_deck, to_mesh));
        nearest = (Nearest){hit_select(within, hit, nearest.hit),
                            lanes_select_ints(within, splat_int(i), nearest.water)};
    }
    return nearest;
}

/* of its size, from its centre, where the plane starts */
static const float MESH_HALF_EXTENT = 0.499f;

/* The plane overlaps the mesh a little, where that is level too, so that no gap can open between them. */
LANES_INLINE Nearest intersect_open_sea(const PerspectiveFrame *frame, const Rays *rays, Nearest nearest)
{
    for (int i = 0; i < frame->water_count; i++) {
        const WaterPlacement *placement = frame->waters[i].placement;
        if (!frame->waters[i].shown || !placement->endless) continue;
        Floats distance = distance_to_level(rays, splat(placement->level));
        Vectors position = ray_at(rays, distance);
        Rect meshed = placement->meshed;
        Ints beyond =
            (lanes_abs((position.x - (float)meshed.x) / (float)meshed.width - 0.5f) > MESH_HALF_EXTENT) |
            (lanes_abs((position.y - (float)meshed.y) / (float)meshed.height - 0.5f) > MESH_HALF_EXTENT);
        Ints within = bounds_inside(placement->extent, position.x, position.y) > 0.0f;
        nearest = take_nearer(nearest, beyond & within, distance, splat_int(SURFACE_WATER), splat_int(i));
    }
    return nearest;
}

/* Whether hits on the surface are on liquid that faces the camera. */
static Ints shows_liquid(const PerspectiveFrame *frame, const Rays *rays, const Nearest *nearest)
{
    Vectors position = ray_at(rays, nearest->hit.distance);
    Ints shows = splat_int(0);
    for (int i = 0; i < frame->water_count; i++) {
        const PerspectiveWater *water = &frame->waters[i];
        Ints mine = (nearest->water == i) & (nearest->hit.surface == SURFACE_WATER);
        if (!lanes_any(mine)) continue;
        if (water->fields.has_land) mine &= field_at(&water->fields.depth, position.x, position.y) > 0.0f;
        shows |= mine & (rays->origin.z > water->low) &
                 (placement_distance(water->placement, position.x, position.y) > 0.0f);
    }
    return shows;
}

/* With no setting, the deck and walls hide nothing. A bed that stands out of the water is a holdout. */
static Nearest intersect_water_alone(const PerspectiveFrame *frame, const Rays *rays, const Nearest *mesh)
{
    Nearest nearest = intersect_open_sea(frame, rays, *mesh);
    nearest.hit.surface &= shows_liquid(frame, rays, &nearest);
    /* What is under water shows only through the surface. */
    Floats to_level = distance_to_level(rays, splat(frame->waters->low));
    Ints missed = (nearest.hit.distance >= MISS_DISTANCE) & (rays->direction.z < 0.0f);
    if (frame->water_count == 1 && frame->waters->shown)
        nearest.hit.distance = lanes_select(missed, to_level, nearest.hit.distance);
    return nearest;
}

/* `mesh` is what the rasteriser found. */
LANES_INLINE Nearest intersect_setting(const PerspectiveFrame *frame, const Rays *rays, const Nearest *mesh,
                                       Ints immersed)
{
    if (frame->view->setting == SETTING_TANK) return KERNEL(tank_trace)(frame, rays, mesh);
    Nearest nearest =
        take_nearer(intersect_open_sea(frame, rays, intersect_ground(frame, rays, mesh->hit.distance)),
                    splat_int(-1), mesh->hit.distance, mesh->hit.surface, mesh->water);
    if (frame->view->setting != SETTING_NONE) return nearest;
    Nearest alone = intersect_water_alone(frame, rays, mesh);
    return (Nearest){hit_select(immersed, nearest.hit, alone.hit),
                     lanes_select_ints(immersed, nearest.water, alone.water)};
}

void KERNEL(meshes_rasterise)(const PerspectiveFrame *frame, const RasterTile *raster,
                              VisibilityBuffer *visibility)
{
    memset(visibility, 0, raster->wireframe ? sizeof *visibility : offsetof(VisibilityBuffer, from_edge));
    for (int i = 0; i < frame->water_count; i++) {
        if (frame->waters[i].surface) KERNEL_PICK(height_mesh_rasterise)
        (frame->waters[i].surface, raster, i << SURFACE_BITS | SURFACE_WATER, visibility);
        if (frame->waters[i].bed) KERNEL_PICK(height_mesh_rasterise)
        (frame->waters[i].bed, raster, i << SURFACE_BITS | SURFACE_BED, visibility);
    }
}

/* What a tile's rays share. */
typedef struct {
    Vectors position, corner, right, down;
    float left, top; /* of the corner's sample, in pixels */
    float spread;
} TileLens;

LANES_INLINE TileLens tile_lens(const PerspectiveCamera *camera, float left, float top)
{
    return (TileLens){vectors_splat(camera->position),
                      vectors_splat(camera_ray(camera, left, top)),
                      vectors_splat(vector_scale(camera->right, 1 / camera->focal)),
                      vectors_splat(vector_scale(camera->down, 1 / camera->focal)),
                      left,
                      top,
                      (float)(1 / camera->focal)};
}

/* `x` and `y` are in pixels from the corner's sample. */
LANES_INLINE void trace_vector(const PerspectiveFrame *frame, const TileLens *lens, Floats x, Floats y,
                               PrimaryRays *primary, int v)
{
    Vectors direction =
        vectors_add(lens->corner, vectors_add(vectors_scale(lens->right, x), vectors_scale(lens->down, y)));
    Floats length = vectors_length(direction), per_length = 1.0f / length;
    Rays *rays = &primary->rays[v];
    *rays = (Rays){vectors_add(lens->position, vectors_scale(direction, splat((float)LENS_DISTANCE))),
                   vectors_scale(direction, per_length), splat(lens->spread * (float)LENS_DISTANCE),
                   per_length * lens->spread, splat(-1)};
    if (!primary->active[v]) return;

    int at = v * LANES;
    Floats inv_depth = lanes_load(primary->visibility.inv_depth + at);
    Ints tag = lanes_load_ints(primary->visibility.tag + at);
    Nearest mesh = {
        {lanes_select(inv_depth > 0.0f, lanes_positive(1.0f / inv_depth - (float)LENS_DISTANCE) * length,
                      splat(MISS_DISTANCE)),
         tag & SURFACE_MASK},
        tag >> SURFACE_BITS};
    Ints immersed = splat_int(-(frame->immersed_in != NO_INDEX));
    if (frame->split) immersed = field_at(&frame->waterline, x + lens->left, y + lens->top) < 0.0f;
    Nearest nearest = intersect_setting(frame, rays, &mesh, immersed);
    primary->hits[v] = nearest.hit;
    primary->hits[v].distance =
        lanes_select(nearest.hit.surface == SURFACE_SKY, splat(MISS_DISTANCE), nearest.hit.distance);
    primary->immersed[v] = immersed;
    primary->water[v] = lanes_select_ints(immersed, splat_int(frame->immersed_in), nearest.water);
    rays->limit = nearest.hit.distance;
}

void KERNEL(primary_rays_trace)(const PerspectiveFrame *frame, const RasterTile *raster, PrimaryRays *primary)
{
    if (memchr(primary->active, true, sizeof primary->active))
        KERNEL(meshes_rasterise)(frame, raster, &primary->visibility);
    TileLens lens = tile_lens(&frame->camera, (float)raster->x + 0.5f + raster->offset_x,
                              (float)raster->y + 0.5f + raster->offset_y);
    primary->in_rows = true;
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = v * LANES, row = at / TILE_WIDTH;
        trace_vector(frame, &lens, lanes_to_floats(lanes_count_from(at % TILE_WIDTH)), splat((float)row),
                     primary, v);
    }
}

void KERNEL(primary_rays_trace_samples)(const PerspectiveFrame *frame, const Tile *tile,
                                        const TileSamples *samples, PrimaryRays *primary)
{
    TileLens lens = tile_lens(&frame->camera, (float)tile->x + 0.5f, (float)tile->y + 0.5f);
    primary->in_rows = false;
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = v * LANES;
        primary->active[v] = at < samples->count;
        primary->rays[v].limit = splat(-1);
        if (primary->active[v])
            trace_vector(frame, &lens, lanes_load(samples->x + at), lanes_load(samples->y + at), primary, v);
    }
}
