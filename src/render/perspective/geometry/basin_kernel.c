/* What rays hit within a water's outline: its walls, its bed, and the hills round it. */
#include "render/perspective/geometry/lanes_trace.h"

enum { MAX_WALL_STEPS = 48, HILL_STEPS = 7 };

LANES_INLINE Floats distance_to_side(Floats origin, Floats direction, float low, float high)
{
    return lanes_select(direction > 0.0f, high - origin, origin - low) /
           lanes_max(lanes_abs(direction), splat(1e-9f));
}

/* In cells of the outline's field, which holds nothing finer. It grows, so that a ray along a wall still
 * ends. */
static const float MIN_WALL_STEP = 0.5f, WALL_STEP_GROWTH = 0.05f;

/* Sphere tracing (Hart, 1996): each step is the distance to the outline, which no wall can be nearer than,
 * and a little more. The wall is then interpolated between the last two points. */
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
    const CellField *shore = &placement->constants->shore;
    float cell = (float)(shore->rect.width / shore->columns);
    Floats distance = from, before = from, clearance = splat(1), wall = to_side;
    limit = lanes_min(limit, to_side);
    for (int step = 0; step < MAX_WALL_STEPS && lanes_any(wanted); step++) {
        Vectors position = ray_at(rays, distance);
        Floats inside = field_at(shore, position.x, position.y);
        Ints arrived = wanted & (inside <= 0.0f);
        if (lanes_any(arrived))
            wall = lanes_select(arrived, lanes_mix(before, distance, clearance / (clearance - inside)), wall);
        before = distance;
        clearance = inside;
        /* The last step stops at the limit, unless it is clear all the way. */
        wanted &= ~arrived & (distance + inside * per_metre < limit);
        distance = lanes_min(
            distance + (inside + cell * (MIN_WALL_STEP + WALL_STEP_GROWTH * (float)step)) * per_metre, limit);
    }
    return wall;
}

static const float MIN_RAY_DESCENT = 0.03f; /* keeps a level ray's distance finite */
static const float MAX_BED_CORRECTION = 2;  /* times the first guess */

/* It aims at the bed's level under its start, and then takes a step of the secant method, which is exact for
 * a plane. Refracted rays are steep, so that is enough. */
static Floats distance_to_bed(const PerspectiveWater *water, const Rays *rays)
{
    if (!water->placement->bed.values && !water->view->terrain)
        return distance_to_level(rays, lanes_min(splat(water->placement->bed_low), rays->origin.z));
    Floats sink = lanes_max(-rays->direction.z, splat(MIN_RAY_DESCENT));
    Floats depth = lanes_positive(rays->origin.z - ground_z(water, rays->origin.x, rays->origin.y)),
           guess = depth / sink;
    Vectors position = ray_at(rays, guess);
    Floats closed = 2.0f * depth - (rays->origin.z - ground_z(water, position.x, position.y));
    return guess * depth / lanes_max(closed, depth * (1 / MAX_BED_CORRECTION) + 1e-9f);
}

static const float START_CLEARANCE = 0.02f; /* metres above the ground */
static const float FIRST_STRIDE = 0.6f;     /* metres */

/* Ray marching for rays that rise from the water. Each stride doubles the distance, or goes on for as long as
 * even the steepest slope could not reach the ray.
 */
static Floats distance_to_hill(const PerspectiveWater *water, const Rays *rays, Ints wanted)
{
    float summit = max_float(water->placement->bed_high, water->view->deck_z);
    Floats hill = splat(MISS_DISTANCE), before = splat(0), distance = splat(FIRST_STRIDE),
           clearance = splat(START_CLEARANCE);
    Floats per_clearance = 1.0f / lanes_max(water->placement->steepest - rays->direction.z, splat(0.01f));
    for (int step = 0; step < HILL_STEPS && lanes_any(wanted); step++) {
        Vectors position = ray_at(rays, distance);
        Floats above = position.z - ground_z(water, position.x, position.y);
        Ints arrived = wanted & (above < 0.0f);
        hill = lanes_select(arrived, lanes_mix(before, distance, clearance / (clearance - above)), hill);
        before = distance;
        clearance = above;
        Floats clear = distance + lanes_positive(above) * per_clearance;
        wanted &= ~arrived & (rays->origin.z + rays->direction.z * clear < summit);
        distance = lanes_keep(wanted, lanes_max(2.0f * distance, clear));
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
    if (water->placement->constants->bottomless || (water->view->setting == SETTING_NONE && !in_liquid))
        return (SurfaceHit){splat(MISS_DISTANCE), splat_int(SURFACE_SKY)};
    if (in_liquid && water->placement->constants->in_tank && water->placement->bed.values) {
        /* Rays that came in by the side are too level for distance_to_bed. */
        SurfaceHit wall = intersect_basin(
            water, rays, splat(0),
            distance_to_level(rays, splat(water->placement->bed_low - (float)BED_MARGIN)), wanted);
        Floats to_bed = KERNEL(height_march)(water, rays, splat(0), wall.distance, wanted, MARCH_DOWN_TO_BED);
        to_bed = lanes_keep(rays->origin.z >= ground_z(water, rays->origin.x, rays->origin.y), to_bed);
        return hit_select(to_bed < wall.distance, (SurfaceHit){to_bed, splat_int(SURFACE_BED)}, wall);
    }
    Floats to_bed = in_liquid              ? distance_to_bed(water, rays)
                    : water->view->terrain ? distance_to_hill(water, rays, wanted)
                                           : splat(MISS_DISTANCE);
    return intersect_basin(water, rays, splat(0), to_bed, wanted);
}

SurfaceHit KERNEL(basin_trace)(const PerspectiveWater *water, const Rays *rays, Floats from, Ints wanted)
{
    Floats to_floor =
        distance_to_level(rays, splat(water->placement->bed_low - (water->bed ? (float)BED_MARGIN : 0)));
    return intersect_basin(water, rays, from,
                           lanes_select(rays->direction.z < 0.0f, to_floor, splat(MISS_DISTANCE)), wanted);
}
