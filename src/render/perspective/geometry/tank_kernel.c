/* What primary rays hit in a cut-away tank. Its sides are upright, so most of the work is in plan. */
#include "render/perspective/geometry/lanes_tank.h"

enum { APPROACH_STEPS = 32, BISECTIONS = 13, OUTLINE_ATTEMPTS = 3 };

/* The part of a ray that is over a rect. It is empty where `from` is not below `to`. */
typedef struct {
    Floats from, to;
} Span;

LANES_INLINE Span clip_axis(Span span, Floats origin, Floats direction, float low, float high)
{
    Floats inverse = 1.0f / lanes_select(lanes_abs(direction) > 1e-9f, direction, splat(1e-9f));
    Floats first = (low - origin) * inverse, second = (high - origin) * inverse;
    return (Span){lanes_max(span.from, lanes_min(first, second)),
                  lanes_min(span.to, lanes_max(first, second))};
}

LANES_INLINE Span clip_to_bounds(Span span, const Rays *rays, Bounds bounds, float margin)
{
    span = clip_axis(span, rays->origin.x, rays->direction.x, bounds.left - margin, bounds.right + margin);
    return clip_axis(span, rays->origin.y, rays->direction.y, bounds.top - margin, bounds.bottom + margin);
}

static Floats inside_at(const WaterPlacement *placement, const Rays *rays, Floats distance)
{
    Vectors position = ray_at(rays, distance);
    return placement_distance(placement, position.x, position.y);
}

/* Where a ray first enters the outline, or else comes nearest to it. */
typedef struct {
    Floats distance;
    Ints enters; /* the outline */
    Ints cuts;   /* it comes within a wall's thickness and no nearer, so it meets the end of a wall */
} Approach;

static const float ENTRY_DEPTH = 0.0015f; /* metres inside an outline, so that no wall is found there */
static const float NEARING_STEP = 0.02f;  /* of a wall's thickness */

/* Steps until a ray is inside or has begun to recede, and returns the last two steps. */
static Span bracket_approach(const WaterPlacement *placement, const Rays *rays, Span span, Ints wanted)
{
    Floats least_step = (span.to - span.from) / (float)(APPROACH_STEPS - 1);
    Floats distance = span.from, last = distance, last_inside = splat(-UNBOUNDED);
    Ints nearing = splat_int(0);
    for (int step = 0; step < APPROACH_STEPS && lanes_any(wanted); step++) {
        Floats inside = inside_at(placement, rays, distance);
        Ints entered = wanted & (inside >= ENTRY_DEPTH), passed = wanted & nearing & (inside < last_inside);
        span.to = lanes_select(entered | passed, distance, span.to);
        span.from = lanes_select(wanted & ~passed, last, span.from);
        wanted &= ~(entered | passed) & (distance < span.to);
        nearing = (inside > last_inside) & splat_int(-(step > 0));
        last = distance;
        last_inside = inside;
        distance = lanes_min(distance + lanes_max(-inside, least_step), span.to);
    }
    return span;
}

/* The first point that is `depth` inside, or from which the ray recedes. */
static Floats bisect_approach(const PerspectiveWater *water, const Rays *rays, Span span, float depth)
{
    float probe = NEARING_STEP * water->view->wall_thickness;
    for (int step = 0; step < BISECTIONS; step++) {
        Floats middle = (span.from + span.to) * 0.5f, inside = inside_at(water->placement, rays, middle);
        Ints past = (inside >= depth) | (inside_at(water->placement, rays, middle + probe) < inside);
        span = (Span){lanes_select(past, span.from, middle), lanes_select(past, middle, span.to)};
    }
    return span.to;
}

static Approach approach_outline(const PerspectiveWater *water, const Rays *rays, Floats from, Ints wanted)
{
    const WaterPlacement *placement = water->placement;
    float thickness = water->view->wall_thickness;
    bool is_rect = !placement->constants->shore.values;
    Span whole = {from, splat(MISS_DISTANCE)},
         span = clip_to_bounds(whole, rays, placement->extent, thickness);
    Approach approach = {from, splat_int(0), splat_int(0)};
    wanted &= span.from < span.to;
    if (!lanes_any(wanted)) return approach;
    if (is_rect) {
        Span inner = clip_to_bounds(whole, rays, placement->extent, 0);
        approach = (Approach){inner.from, wanted & (inner.from < inner.to), splat_int(0)};
    } else {
        approach.enters = wanted & (inside_at(placement, rays, from) > 0.0f);
    }
    wanted &= ~approach.enters;
    for (int attempt = 0; attempt < (is_rect ? 1 : OUTLINE_ATTEMPTS) && lanes_any(wanted); attempt++) {
        Span bracket = is_rect ? span : bracket_approach(placement, rays, span, wanted);
        Floats distance = bisect_approach(water, rays, bracket, ENTRY_DEPTH),
               inside = inside_at(placement, rays, distance);
        Ints enters = wanted & (inside >= ENTRY_DEPTH) & splat_int(-!is_rect);
        Ints cuts =
            wanted & ~enters & (inside > -thickness) & (inside > inside_at(placement, rays, span.from));
        /* An outline's distance has small dents where it nears the rect's edge. */
        if (!is_rect) cuts &= inside_at(placement, rays, distance + 2 * thickness) < inside;
        approach = (Approach){lanes_select(enters | cuts, distance, approach.distance),
                              approach.enters | enters, approach.cuts | cuts};
        span.from = bracket.to;
        wanted &= ~(enters | cuts) & (span.from < span.to);
    }
    return approach;
}

/* What shows in the outline's own face: the base and bed, the liquid, or SURFACE_SKY for the air above them.
 */
static Ints section_at(const PerspectiveFrame *frame, const PerspectiveWater *water, Vectors position)
{
    Ints surface = splat_int(SURFACE_SKY);
    Ints reached = position.z < water->high;
    if (water->shown && frame->immersed_in == NO_INDEX && lanes_any(reached))
        surface = reached & (position.z < surface_z(water, position.x, position.y)) & SURFACE_SIDE;
    return lanes_select_ints(position.z < ground_z(water, position.x, position.y), splat_int(SURFACE_CUT),
                             surface);
}

LANES_INLINE SurfaceHit hit_nearer(SurfaceHit hit, Ints allowed, Floats distance, Ints surface)
{
    return hit_select(allowed & (distance < hit.distance), (SurfaceHit){distance, surface}, hit);
}

/* To where a ray first lies at or under `z`. */
LANES_INLINE Floats distance_down_to(const Rays *rays, float z)
{
    return lanes_keep(rays->origin.z > z, distance_to_level(rays, splat(z)));
}

/* The top of the walls, or from below the underside of the base. `distance` is to that level. */
static SurfaceHit intersect_slab(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                 const Rays *rays, Floats distance, SurfaceHit hit)
{
    Vectors position = ray_at(rays, distance);
    Floats inside = placement_distance(water->placement, position.x, position.y);
    Ints crosses = (distance > 0.0f) & (bounds_inside(water->placement->extent, position.x, position.y) >
                                        -water->view->wall_thickness);
    if (!lanes_any(crosses)) return hit;
    Ints on_wall = (inside <= 0.0f) & ((inside > -water->view->wall_thickness) |
                                       on_island(water->placement->constants, position.x, position.y));
    if (lanes_any(crosses & on_wall))
        on_wall &= wall_stands(water->placement->constants, &frame->camera.position, position.x, position.y);
    Ints from_below = rays->origin.z < water->view->ground_z;
    return hit_nearer(hit, crosses & (on_wall | (from_below & (inside > 0.0f))), distance,
                      lanes_select_ints(from_below, splat_int(SURFACE_CUT), splat_int(SURFACE_DECK)));
}

/* Waves and hills that stand above the walls are cut too. */
static SurfaceHit intersect_above_walls(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                        const Rays *rays, SurfaceHit hit)
{
    float top = max_float(water->placement->bed_high, water->shown ? water->high : -INFINITY);
    if (top <= water->view->deck_z) return hit;
    Floats from = distance_down_to(rays, top);
    Approach approach =
        approach_outline(water, rays, from, (rays->origin.z > water->view->deck_z) & (from < MISS_DISTANCE));
    if (!lanes_any(approach.enters)) return hit;
    Vectors position = ray_at(rays, approach.distance);
    Ints surface = section_at(frame, water, position);
    return hit_nearer(hit,
                      approach.enters & (approach.distance > from) & (position.z > water->view->deck_z) &
                          (surface != SURFACE_SKY),
                      approach.distance, surface);
}

/* The meshes reach past the outline, and where that part hides the rest, the rest is marched to. */
static SurfaceHit intersect_interior(const PerspectiveWater *water, const Rays *rays, Floats from,
                                     Ints wanted, Ints meshed, SurfaceHit hit)
{
    SurfaceHit basin = KERNEL(basin_trace)(water, rays, from, wanted);
    hit = hit_nearer(hit, wanted & (basin.surface != SURFACE_SKY), basin.distance, basin.surface);
    wanted &= ~meshed;
    if (!lanes_any(wanted)) return hit;
    Floats to = lanes_min(hit.distance,
                          clip_to_bounds((Span){from, hit.distance}, rays, water->placement->extent, 0).to);
    if (water->bed)
        hit = hit_nearer(hit, wanted, KERNEL(height_march)(water, rays, from, to, wanted, MARCH_DOWN_TO_BED),
                         splat_int(SURFACE_BED));
    if (water->shown)
        hit = hit_nearer(hit, wanted,
                         KERNEL(height_march)(water, rays, from, to, wanted, MARCH_DOWN_TO_SURFACE),
                         splat_int(SURFACE_WATER));
    return hit;
}

static SurfaceHit intersect_tank(const PerspectiveFrame *frame, int index, const Rays *rays,
                                 const Nearest *mesh)
{
    const PerspectiveWater *water = &frame->waters[index];
    const PerspectiveView *view = frame->view;
    SurfaceHit hit = {splat(MISS_DISTANCE), splat_int(SURFACE_SKY)};
    Ints meshed = (mesh->water == index) & (mesh->hit.distance < MISS_DISTANCE);
    if (lanes_any(meshed)) meshed &= inside_at(water->placement, rays, mesh->hit.distance) > 0.0f;
    hit = hit_select(meshed, mesh->hit, hit);

    Floats from =
        lanes_select(rays->origin.z < view->ground_z, distance_to_level(rays, splat(view->ground_z)),
                     distance_down_to(rays, view->deck_z));
    hit = intersect_above_walls(frame, water, rays, intersect_slab(frame, water, rays, from, hit));
    Approach approach = approach_outline(water, rays, from, from < MISS_DISTANCE);
    Vectors position = ray_at(rays, approach.distance);
    Ints above_ground = position.z >= view->ground_z;
    hit = hit_nearer(hit, approach.cuts & above_ground & (position.z < view->deck_z), approach.distance,
                     splat_int(SURFACE_CUT));
    Ints enters = approach.enters & above_ground;
    if (!lanes_any(enters)) return hit;
    Ints drops_in = (from > 0.0f) & (approach.distance == from); /* through the open top */
    Ints surface = section_at(frame, water, position) & ~drops_in, in_air = enters & (surface == SURFACE_SKY);
    hit = hit_nearer(hit, enters & ~in_air, approach.distance, surface);
    return lanes_any(in_air) ? intersect_interior(water, rays, approach.distance, in_air, meshed, hit) : hit;
}

Nearest KERNEL(tank_trace)(const PerspectiveFrame *frame, const Rays *rays, const Nearest *mesh)
{
    Nearest nearest = {{splat(MISS_DISTANCE), splat_int(SURFACE_SKY)}, splat_int(0)};
    for (int i = 0; i < frame->water_count; i++) {
        SurfaceHit hit = intersect_tank(frame, i, rays, mesh);
        nearest = take_nearer(nearest, splat_int(-1), hit.distance, hit.surface, splat_int(i));
    }
    /* The ground lies under everything, also under a bed's mesh that has sunk into it. */
    return take_nearer(
        nearest, (nearest.hit.surface == SURFACE_SKY) & (rays->origin.z > frame->view->ground_z),
        distance_to_level(rays, splat(frame->view->ground_z)), splat_int(SURFACE_GROUND), splat_int(0));
}
