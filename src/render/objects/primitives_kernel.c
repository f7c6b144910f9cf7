#include "render/core/lanes_tile.h"
#include "render/objects/lanes_beam.h"
#include "render/texture/lanes_image.h"

typedef struct {
    Floats inside; /* metres by which the ray passes within the outline */
    Floats distance;
    Vectors normal;
    Vectors local; /* the position on it, from -1 to 1 */
} Intersection;

typedef struct {
    Vectors from, line;
    Floats line_square;
    float radius;
} Capsule;

LANES_INLINE Capsule capsule_of(const Primitive *primitive)
{
    Vectors line = vectors_splat(vector_subtract(primitive->to, primitive->from));
    return (Capsule){vectors_splat(primitive->from), line, vectors_dot(line, line) + 1e-9f,
                     (float)primitive->radius};
}

/* Intersects the sphere around the point of the capsule's axis that is nearest the ray, which is exact for
 * the outline. False if every lane misses. */
LANES_INLINE bool intersect_capsule(const Capsule *capsule, const Rays *rays, Intersection *intersection)
{
    Vectors line = capsule->line, start = vectors_subtract(capsule->from, rays->origin);
    Floats slant = vectors_dot(line, rays->direction), ahead = vectors_dot(start, rays->direction);
    Floats t =
        lanes_saturate((ahead * slant - vectors_dot(start, line)) / (capsule->line_square - slant * slant));
    Floats nearest = ahead + slant * t;
    Vectors miss =
        vectors_subtract(vectors_scale(rays->direction, nearest), vectors_add(start, vectors_scale(line, t)));
    float radius = capsule->radius;
    Floats square = vectors_dot(miss, miss);
    if (!lanes_any(square <
                   lanes_square(radius + 1e-6f + rays->width + rays->spread * lanes_positive(nearest))))
        return false;
    Floats entry = lanes_sqrt(lanes_positive(radius * radius - square));
    Vectors normal = vectors_normalize(vectors_subtract(miss, vectors_scale(rays->direction, entry)));
    *intersection = (Intersection){radius - lanes_sqrt(square), nearest - entry, normal, normal};
    return true;
}

/* How far inside the box's outline a ray passes, across its edges along one axis. */
LANES_INLINE Floats inside_edges(Floats origin_a, Floats origin_b, Floats a, Floats b, float half_a,
                                 float half_b)
{
    Floats room = half_a * lanes_abs(b) + half_b * lanes_abs(a) - lanes_abs(origin_a * b - origin_b * a);
    return (room + 1e-7f) / lanes_sqrt(a * a + b * b + 1e-18f);
}

LANES_INLINE Floats enter_slab(Floats origin, Floats direction, Floats half)
{
    return (lanes_select(direction < 0.0f, origin, -origin) - half) /
           lanes_max(lanes_abs(direction), splat(1e-6f));
}

static const float BOX_FLAT_EXTENT = 0.93f; /* of half a side */

/* Only the normals are rounded, near the edges. */
LANES_INLINE Floats rounded_side(Floats coordinate)
{
    return coordinate - lanes_clamp(coordinate, -BOX_FLAT_EXTENT, BOX_FLAT_EXTENT);
}

/* The slab method (Kay and Kajiya, 1986): a ray enters a box where it enters the last of its three slabs. */
LANES_INLINE Intersection intersect_box(const Primitive *primitive, const Rays *rays)
{
    Vectors o = turn(primitive, vectors_subtract(rays->origin, vectors_splat(primitive->from)), -1),
            d = turn(primitive, rays->direction, -1);
    float x = (float)primitive->half.x, y = (float)primitive->half.y, z = (float)primitive->half.z;
    Floats inside =
        lanes_min(inside_edges(o.x, o.y, d.x, d.y, x, y),
                  lanes_min(inside_edges(o.y, o.z, d.y, d.z, y, z), inside_edges(o.z, o.x, d.z, d.x, z, x)));
    Floats margin = lanes_positive(-inside) * 1.01f; /* a ray that just misses still shades the edge */
    Floats distance =
        lanes_max(enter_slab(o.x, d.x, margin + x),
                  lanes_max(enter_slab(o.y, d.y, margin + y), enter_slab(o.z, d.z, margin + z)));
    Vectors local = vectors_add(o, vectors_scale(d, distance));
    local = (Vectors){lanes_clamp(local.x / x, -1, 1), lanes_clamp(local.y / y, -1, 1),
                      lanes_clamp(local.z / z, -1, 1)};
    return (Intersection){inside, distance,
                          turn(primitive,
                               vectors_normalize((Vectors){rounded_side(local.x), rounded_side(local.y),
                                                           rounded_side(local.z)}),
                               1),
                          local};
}

/* `position` runs from -1 to 1. The pixel's size, in metres, is the same in every lane of the top view. */
static Rgba sprite_albedo(const Primitive *primitive, Vectors position, float pixel)
{
    const Image *image =
        primitive->unfiltered
            ? primitive->image->levels
            : image_texture_level(primitive->image, 2 * (primitive->half.x + primitive->radius) / pixel,
                                  2 * (primitive->half.y + primitive->radius) / pixel);
    Rgba texels = image_sample(image, (position.x + 1.0f) * (0.5f * (float)image->shape.width),
                               (position.y + 1.0f) * (0.5f * (float)image->shape.height),
                               (Sampling){.smooth = !primitive->unfiltered});
    return rgba_premultiply(rgb_to_linear(rgba_unpremultiply(texels)), texels.alpha);
}

/* The premultiplied albedo of the image or finish. Stone also perturbs the normal. */
static Rgba apply_finish(const Primitive *primitive, Intersection *intersection, Floats pixel)
{
    Vectors position = primitive->is_box ? intersection->local : turn(primitive, intersection->local, -1);
    if (primitive->is_sprite) return sprite_albedo(primitive, position, pixel[0]);
    Ints on_x = splat_int(-primitive->is_box) & (lanes_abs(position.x) > 0.999f),
         on_y = splat_int(-primitive->is_box) & (lanes_abs(position.y) > 0.999f);
    Floats u = lanes_select(on_x, position.y, position.x),
           v = lanes_select(on_x | on_y, -position.z, position.y);
    if (primitive->image) {
        const Image *image = primitive->image->levels;
        Rgba texels =
            image_sample(image, (u + 1.0f) * (0.5f * (float)image->shape.width),
                         (v + 1.0f) * (0.5f * (float)image->shape.height), (Sampling){.smooth = true});
        return (Rgba){rgb_to_linear(texels.color), texels.alpha};
    }
    Floats shade = splat(1);
    if (primitive->finish == FINISH_STONE) {
        Floats grain = lanes_fractal_noise(position.x * 2.0f + position.z,
                                           position.y * 2.0f - position.z * 1.3f, 0, 0, 4, 1);
        Floats lump =
            lanes_tiled_noise(position.y * 2.6f + position.z, position.x * 2.6f + position.z * 2.0f, 0, 0, 2);
        intersection->normal = vectors_normalize(
            vectors_add(intersection->normal, (Vectors){grain * 0.3f, lump * 0.35f, splat(0)}));
        shade += grain * 0.3f;
    } else if (primitive->finish == FINISH_WOOD) {
        Floats frame = lanes_max(lanes_abs(u), lanes_abs(v)) - 0.74f,
               sharpness = (float)primitive_reach(primitive) * 0.5f / pixel;
        Floats from_seam =
            lanes_select(frame > 0.0f, frame,
                         lanes_min(-frame, lanes_abs(lanes_fraction(v * 2.7f + 0.5f) - 0.5f) * 0.37f));
        shade = (lanes_select(frame > 0.0f, splat(1.05f), splat(0.75f)) +
                 0.2f * lanes_fractal_noise(u, v * 11.0f, 0, 0, 2, 3)) *
                (1.0f - 0.65f * lanes_saturate((0.02f - from_seam) * sharpness + 0.5f));
    }
    return rgba_premultiply(rgb_scale(rgb_splat(primitive->albedo), shade), splat(primitive->albedo.alpha));
}

LANES_INLINE void add_intersection(const Primitive *primitive, Intersection intersection, const Rays *rays,
                                   PrimitiveHits *hits)
{
    Floats pixel = rays->width + rays->spread * lanes_positive(intersection.distance) + 1e-7f;
    Floats coverage = lanes_saturate(intersection.inside / pixel + 0.5f) *
                      lanes_saturate((rays->limit - intersection.distance) / pixel + 0.5f);
    Ints is_hit = (coverage > 0.0f) & (rays->limit >= 0.0f) & (intersection.distance > -pixel);
    if (!lanes_any(is_hit)) return;

    Rgba albedo = rgba_scale(apply_finish(primitive, &intersection, pixel), coverage);
    Ints nearer = (intersection.distance < hits->distance) | (hits->albedo.alpha == 0.0f);
    Rgba stack = rgba_select(nearer, rgba_over(albedo, hits->albedo), rgba_over(hits->albedo, albedo));
    Ints leads = is_hit & lanes_select_ints(nearer, albedo.alpha * 2.0f >= hits->albedo.alpha,
                                            hits->albedo.alpha * 2.0f < albedo.alpha);

    *hits = (PrimitiveHits){
        rgba_select(is_hit, stack, hits->albedo), vectors_select(leads, intersection.normal, hits->normal),
        lanes_select(leads, lanes_positive(intersection.distance), hits->distance),
        lanes_select(leads, splat(primitive->specular), hits->specular),
        lanes_select(leads, splat(primitive->finish == FINISH_FLAT ? 1 : 0), hits->unlit)};
}

/* Bounds on a tile's rays, each taken as a line through the level plane at `z`. */
typedef struct {
    float z;
    Interval x, y, run_x, run_y; /* on that plane, and for each metre above it */
    float width, spread;         /* the widest */
} RayBundle;

static RayBundle bundle_of(const Rays *rays, float z)
{
    enum { X, Y, RUN_X, RUN_Y, WIDTH, SPREAD, COUNT };
    Floats low[COUNT], high[COUNT];
    for (int i = 0; i < COUNT; i++) {
        low[i] = splat(1e18f);
        high[i] = splat(-1e18f);
    }
    for (const Rays *ray = rays; ray < rays + TILE_VECTORS; ray++) {
        Ints live = ray->limit >= 0.0f;
        if (!lanes_any(live)) continue;
        Floats per_rise =
            1.0f / lanes_select(lanes_abs(ray->direction.z) < 1e-6f, splat(1e-6f), ray->direction.z);
        Floats run_x = ray->direction.x * per_rise, run_y = ray->direction.y * per_rise,
               climb = z - ray->origin.z;
        Floats values[COUNT] = {ray->origin.x + run_x * climb,
                                ray->origin.y + run_y * climb,
                                run_x,
                                run_y,
                                ray->width + ray->spread * lanes_abs(climb * per_rise),
                                ray->spread * lanes_abs(per_rise)};
#pragma GCC unroll 6
        for (int i = 0; i < COUNT; i++) {
            low[i] = lanes_min(lanes_select(live, values[i], low[i]), low[i]);
            high[i] = lanes_max(lanes_select(live, values[i], high[i]), high[i]);
        }
    }
    return (RayBundle){z,
                       lanes_interval(low[X], high[X]),
                       lanes_interval(low[Y], high[Y]),
                       lanes_interval(low[RUN_X], high[RUN_X]),
                       lanes_interval(low[RUN_Y], high[RUN_Y]),
                       lanes_interval(low[WIDTH], high[WIDTH]).high,
                       lanes_interval(low[SPREAD], high[SPREAD]).high};
}

static Interval extent_of(double from, double to, double reach)
{
    return (Interval){(float)(min_double(from, to) - reach), (float)(max_double(from, to) + reach)};
}

static bool swept_interval_overlaps(Interval start, Interval run, Interval rise, Interval target)
{
    float a = run.low * rise.low, b = run.low * rise.high, c = run.high * rise.low, d = run.high * rise.high;
    return start.low + min_float(min_float(a, b), min_float(c, d)) <= target.high &&
           start.high + max_float(max_float(a, b), max_float(c, d)) >= target.low;
}

/* Culls by interval arithmetic. Never false for a primitive that a ray would show, so it changes no pixel. */
static bool bundle_may_hit(const RayBundle *bundle, const Primitive *primitive)
{
    double farthest = max_double(fabs(primitive->from.z - bundle->z), fabs(primitive->to.z - bundle->z)) +
                      primitive->radius + primitive->half.z;
    double reach = primitive->radius + 2 * (bundle->width + bundle->spread * farthest) + 1e-3;
    Vector half = primitive_half_extents(primitive);
    Interval rise =
        extent_of(primitive->from.z - bundle->z, primitive->to.z - bundle->z, reach + primitive->half.z);
    return swept_interval_overlaps(bundle->x, bundle->run_x, rise,
                                   extent_of(primitive->from.x, primitive->to.x, reach + half.x)) &&
           swept_interval_overlaps(bundle->y, bundle->run_y, rise,
                                   extent_of(primitive->from.y, primitive->to.y, reach + half.y));
}

/* Whole groups of WIDE_LANES are traced or not, so that the lane count changes nothing. */
static void trace_within(const Primitive *primitive, Bounds bounds, const Tile *tile, const Rays *rays,
                         PrimitiveHits *hits)
{
    int left = floor_within((bounds.left - (float)tile->x) / (float)WIDE_LANES, 0, TILE_WIDTH / WIDE_LANES) *
               WIDE_LANES;
    int right =
        floor_within((bounds.right - (float)tile->x) / (float)WIDE_LANES + 1, 0, TILE_WIDTH / WIDE_LANES) *
        WIDE_LANES;
    int bottom = floor_within(bounds.bottom - (float)tile->y + 1, 0, TILE_HEIGHT);
    Capsule capsule = capsule_of(primitive);
    for (int y = floor_within(bounds.top - (float)tile->y, 0, TILE_HEIGHT); y < bottom; y++)
        for (int v = (y * TILE_WIDTH + left) / LANES; v < (y * TILE_WIDTH + right) / LANES; v++) {
            if (!lanes_any(rays[v].limit >= 0.0f)) continue;
            Intersection intersection;
            if (primitive->is_box)
                intersection = intersect_box(primitive, &rays[v]);
            else if (!intersect_capsule(&capsule, &rays[v], &intersection))
                continue;
            add_intersection(primitive, intersection, &rays[v], &hits[v]);
        }
}

bool KERNEL(primitives_trace)(const PrimitiveIndex *index, const Tile *tile, const Rays *rays,
                              PrimitiveHits *hits)
{
    bool any = false, bundled = false;
    RayBundle bundle = {0};
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = index->bins.starts[band]; i < index->bins.starts[band + 1]; i++) {
        uint32_t item = index->bins.items[i];
        const Primitive *primitive = &index->primitives->items[item];
        if (!tile_touches(tile, index->bounds[item])) continue;
        if (!bundled) bundle = bundle_of(rays, (float)primitive->from.z);
        bundled = true;
        if (!bundle_may_hit(&bundle, primitive)) continue;
        for (int v = 0; !any && v < TILE_VECTORS; v++)
            hits[v] = (PrimitiveHits){rgba_clear(), vectors_of(0, 0, 1), rays[v].limit, splat(0), splat(0)};
        any = true;
        trace_within(primitive, index->bounds[item], tile, rays, hits);
    }
    return any;
}

bool KERNEL(objects_intersect)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits)
{
    Beam beam = beam_of(rays);
    BvhWalk walk;
    Ints touching;
    bool any = false;
    walk_begin(&walk, &primitives->bvh);
    for (const BvhNode *leaf; (leaf = walk_next(&walk, &primitives->bvh, &beam, &touching));) {
        if (!any) *hits = (PrimitiveHits){rgba_clear(), vectors_of(0, 0, 1), rays->limit, splat(0), splat(0)};
        any = true;
        Rays own = *rays;
        own.limit = lanes_select(touching, rays->limit, splat(-1));
        Object object = primitives->objects[primitives->bvh.order[leaf->index]];
        for (size_t i = object.first; i < object.first + object.count; i++) {
            const Primitive *primitive = &primitives->items[i];
            Capsule capsule = capsule_of(primitive);
            Intersection intersection;
            if (primitive->is_box)
                intersection = intersect_box(primitive, &own);
            else if (!intersect_capsule(&capsule, &own, &intersection))
                continue;
            add_intersection(primitive, intersection, &own, hits);
        }
    }
    return any;
}

Floats KERNEL(objects_occluded)(const Primitives *primitives, const Rays *rays)
{
    PrimitiveHits hits;
    return KERNEL(objects_intersect)(primitives, rays, &hits) ? hits.albedo.alpha : splat(0);
}
