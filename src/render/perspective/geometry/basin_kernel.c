/* What rays hit within a water's outline: its walls, its bed, and the hills round it. */
#include "render/perspective/geometry/lanes_trace.h"

enum { MAX_WALL_STEPS = 48, BED_STEPS = 3, HILL_STEPS = 7 };

LANES_INLINE Floats distance_to_side(Floats origin, Floats direction, float low, float high)
{
    return lanes_select(direction > 0.0f, high - origin, origin - low) /
           lanes_max(lanes_abs(direction), splat(1e-9f));
}

static const float MIN_WALL_STEP = 0.002f;    /* metres, as is the next */
static const float WALL_STEP_GROWTH = 0.001f; /* so that a ray along a wall still ends */

/* As field_at, for a field that does not wrap. It loads neighbours in pairs, which is quicker where the
 * points lie far apart. What follows a row's last cell has no weight. */
LANES_INLINE Floats scattered_field_at(const CellField *field, Floats x, Floats y)
{
    Corners corners = field_corners(field, x, y);
    IntPairs upper = lanes_gather_pairs(field->values, corners.upper_left),
             lower = lanes_gather_pairs(field->values, corners.lower_left);
    return lanes_mix(lanes_mix((Floats)upper.first, (Floats)upper.second, corners.across),
                     lanes_mix((Floats)lower.first, (Floats)lower.second, corners.across), corners.down);
}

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
    CellField shore = placement->constants->shore;
    for (int step = 0; step < MAX_WALL_STEPS && lanes_any(wanted); step++) {
        Vectors position = ray_at(rays, distance);
        Floats inside = shore.wraps_x ? field_at(&placement->constants->shore, position.x, position.y)
                                      : scattered_field_at(&shore, position.x, position.y);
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
