/* What rays hit. Surfaces and uneven beds come from the rasteriser; planes and walls are intersected. */
#include "render/core/lanes_tile.h"
#include "render/perspective/geometry/lanes_trace.h"
#include "render/texture/lanes_cell_field.h"

enum { MAX_WALL_STEPS = 48, BED_STEPS = 3, HILL_STEPS = 7 };
/* A mesh's tag is its water's index, above these bits for the SurfaceId. */
enum { SURFACE_BITS = 3, SURFACE_MASK = (1 << SURFACE_BITS) - 1 };

LANES_INLINE Floats distance_to_side(Floats origin, Floats direction, float low, float high)
{
    return lanes_select(direction > 0.0f, high - origin, origin - low) /
           lanes_max(lanes_abs(direction), splat(1e-9f));
}

static const float WALL_TOLERANCE = 0.0005f; /* metres, as are the next two */
static const float MIN_WALL_STEP = 0.002f;
static const float WALL_STEP_GROWTH = 0.001f; /* so that a ray along a wall still ends */

/* Sphere tracing (Hart, 1996): each step is the distance to the outline, which no wall can be nearer than. */
static Floats distance_to_wall(const WaterPlacement *placement, const Rays *rays, Floats from, Floats limit,
                               Ints wanted)
{
    Bounds extent = placement->extent;
    Floats to_side =
        lanes_min(distance_to_side(rays->origin.x, rays->direction.x, extent.left, extent.right),
                  distance_to_side(rays->origin.y, rays->direction.y, extent.top, extent.bottom));
    to_side = lanes_max(to_side, from);
    if (!placement->constants->shore.values) return to_side;
    Floats per_metre = 1.0f / lanes_sqrt(1.000001f - lanes_min(lanes_square(rays->direction.z), splat(1)));
    Floats distance = from, wall = to_side;
    limit = lanes_min(limit, to_side);
    for (int step = 0; step < MAX_WALL_STEPS && lanes_any(wanted); step++) {
        Vectors position = ray_at(rays, distance);
        Floats inside = field_at(&placement->constants->shore, position.x, position.y);
        Ints arrived = wanted & (inside < WALL_TOLERANCE);
        wall = lanes_select(arrived, lanes_max(distance + inside * per_metre, from), wall);
        distance += (inside + MIN_WALL_STEP + WALL_STEP_GROWTH * (float)step) * per_metre;
        wanted &= ~arrived & (distance < limit);
    }
    return wall;
}

static const float MIN_RAY_DESCENT = 0.03f; /* keeps a level ray's distance finite */
static const float BED_RELAXATION = 0.7f;   /* the fraction of each correction that is taken */

/* A damped fixed-point iteration: it aims at the bed's level where the last guess ended. Refracted rays
 * are steep, so it settles at once. */
static Floats distance_to_bed(const PerspectiveWater *water, const Rays *rays)
{
    if (!water->placement->bed.values && !water->view->terrain)
        return distance_to_level(rays, lanes_min(splat(water->placement->bed_low), rays->origin.z));
    Floats sink = lanes_max(-rays->direction.z, splat(MIN_RAY_DESCENT));
    Floats distance = lanes_positive(rays->origin.z - ground_z(water, rays->origin.x, rays->origin.y)) / sink;
    for (int step = 1; step < BED_STEPS; step++) {
        Vectors position = ray_at(rays, distance);
        distance = lanes_mix(distance,
                             lanes_positive(rays->origin.z - ground_z(water, position.x, position.y)) / sink,
                             splat(BED_RELAXATION));
    }
    return distance;
}

static const float START_CLEARANCE = 0.02f;  /* metres above the ground */
static const float HALF_FIRST_STRIDE = 0.3f; /* metres */

/* Ray marching in strides that double, for rays that rise from the water. */
static Floats distance_to_hill(const PerspectiveWater *water, const Rays *rays, Ints wanted)
{
    float summit = max_float(water->placement->bed_high, water->view->deck_z);
    Floats hill = splat(MISS_DISTANCE), before = splat(0), clearance = splat(START_CLEARANCE);
    float stride = HALF_FIRST_STRIDE;
    for (int step = 0; step < HILL_STEPS && lanes_any(wanted); step++) {
        Floats distance = splat(stride *= 2);
        Vectors position = ray_at(rays, distance);
        Floats above = position.z - ground_z(water, position.x, position.y);
        Ints arrived = wanted & (above < 0.0f);
        hill = lanes_select(arrived, lanes_mix(before, distance, clearance / (clearance - above)), hill);
        wanted &= ~arrived & (position.z < summit);
        before = distance;
        clearance = above;
    }
    return hill;
}

LANES_INLINE SurfaceHit intersect_basin(const PerspectiveWater *water, const Rays *rays, Floats from,
                                        Floats to_bed, Ints wanted)
{
    SurfaceHit hit = {
        to_bed, lanes_select_ints(to_bed < MISS_DISTANCE, splat_int(SURFACE_BED), splat_int(SURFACE_SKY))};
    if (water->view->terrain) return hit;
    Floats to_rim = lanes_select(rays->direction.z > 0.0f,
                                 lanes_positive(water->view->deck_z - rays->origin.z) / rays->direction.z,
                                 splat(MISS_DISTANCE));
    Floats limit = lanes_min(lanes_min(to_bed, to_rim), splat(MISS_DISTANCE)),
           to_wall = distance_to_wall(water->placement, rays, from, limit, wanted);
    return hit_select(to_wall < limit, (SurfaceHit){to_wall, splat_int(SURFACE_WALL)}, hit);
}

SurfaceHit KERNEL(ground_trace)(const PerspectiveWater *water, const Rays *rays, Ints wanted, bool in_liquid)
{
    if (water->placement->constants->bottomless)
        return (SurfaceHit){splat(MISS_DISTANCE), splat_int(SURFACE_SKY)};
    Floats to_bed = in_liquid              ? distance_to_bed(water, rays)
                    : water->view->terrain ? distance_to_hill(water, rays, wanted)
                                           : splat(MISS_DISTANCE);
    return intersect_basin(water, rays, splat(0), to_bed, wanted);
}

typedef struct {
    SurfaceHit hit;
    Ints water;
} Nearest;

static const float FAR_TERRAIN = 0.4f; /* of TERRAIN_REACH; nearer ground is left to the mesh */

/* The deck, or else the walls and level floor of the basin that a ray drops into. */
static Nearest intersect_ground(const PerspectiveFrame *frame, const Rays *rays)
{
    const PerspectiveView *view = frame->view;
    if (view->resources.waters.all_sea && frame->waters->placement->constants->bottomless)
        return (Nearest){{splat(MISS_DISTANCE), splat_int(SURFACE_SKY)}, splat_int(0)};
    Ints from_above = rays->origin.z > view->deck_z;
    Floats to_deck = lanes_keep(from_above, distance_to_level(rays, splat(view->deck_z)));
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
        SurfaceHit hit = intersect_basin(
            water, rays, to_deck,
            distance_to_level(rays, splat(water->placement->bed_low - (water->bed ? (float)BED_MARGIN : 0))),
            within);
        nearest = (Nearest){hit_select(within, hit, nearest.hit),
                            lanes_select_ints(within, splat_int(i), nearest.water)};
    }
    return nearest;
}

LANES_INLINE Nearest take_nearer(Nearest nearest, Ints allowed, Floats distance, Ints surface, Ints water)
{
    Ints nearer = allowed & (distance < nearest.hit.distance);
    return (Nearest){hit_select(nearer, (SurfaceHit){distance, surface}, nearest.hit),
                     lanes_select_ints(nearer, water, nearest.water)};
}

/* of its size, from its centre, where the plane starts */
static const float MESH_HALF_EXTENT = 0.499f;

/* The plane overlaps the mesh a little, where that is level too, so that no gap can open between them. */
static Nearest intersect_open_sea(const PerspectiveFrame *frame, const Rays *rays, Nearest nearest)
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

static void rasterise(const PerspectiveFrame *frame, const RasterTile *raster, VisibilityBuffer *visibility)
{
    memset(visibility, 0, sizeof *visibility);
    for (int i = 0; i < frame->water_count; i++) {
        if (frame->waters[i].surface) KERNEL_PICK(height_mesh_rasterise)
        (frame->waters[i].surface, raster, i << SURFACE_BITS | SURFACE_WATER, visibility);
        if (frame->waters[i].bed) KERNEL_PICK(height_mesh_rasterise)
        (frame->waters[i].bed, raster, i << SURFACE_BITS | SURFACE_BED, visibility);
    }
}

void KERNEL(primary_rays_trace)(const PerspectiveFrame *frame, const RasterTile *raster, PrimaryRays *primary)
{
    rasterise(frame, raster, &primary->visibility);
    const PerspectiveCamera *camera = &frame->camera;
    Vectors corner = vectors_splat(
        camera_ray(camera, raster->x + 0.5 + raster->offset_x, raster->y + 0.5 + raster->offset_y));
    Vectors right = vectors_splat(vector_scale(camera->right, 1 / camera->focal)),
            down = vectors_splat(vector_scale(camera->down, 1 / camera->focal));
    Vectors position = vectors_splat(camera->position);
    float spread = (float)(1 / camera->focal);
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = v * LANES, row = at / TILE_WIDTH;
        Floats x = lanes_to_floats(lanes_count_from(at % TILE_WIDTH)), y = splat((float)row);
        Vectors direction = vectors_add(corner, vectors_add(vectors_scale(right, x), vectors_scale(down, y)));
        Floats length = lanes_sqrt(vectors_dot(direction, direction)), per_length = 1.0f / length;
        Rays *rays = &primary->rays[v];
        *rays = (Rays){vectors_add(position, vectors_scale(direction, splat((float)LENS_DISTANCE))),
                       vectors_scale(direction, per_length), splat(spread * (float)LENS_DISTANCE),
                       per_length * spread, splat(-1)};
        if (!primary->active[v]) continue;

        Nearest nearest = intersect_open_sea(frame, rays, intersect_ground(frame, rays));
        Floats inv_depth = lanes_load(primary->visibility.inv_depth + at);
        Ints tag = lanes_load_ints(primary->visibility.tag + at);
        nearest = take_nearer(nearest, inv_depth > 0.0f,
                              lanes_positive(1.0f / inv_depth - (float)LENS_DISTANCE) * length,
                              tag & SURFACE_MASK, tag >> SURFACE_BITS);
        Ints immersed = splat_int(-(frame->immersed_in != NO_INDEX));
        if (frame->split)
            immersed = field_at(&frame->waterline, x + ((float)raster->x + 0.5f + raster->offset_x),
                                y + ((float)raster->y + 0.5f + raster->offset_y)) < 0.0f;
        primary->hits[v] = nearest.hit;
        primary->immersed[v] = immersed;
        primary->water[v] = lanes_select_ints(immersed, splat_int(frame->immersed_in), nearest.water);
        rays->limit = nearest.hit.distance;
    }
}
