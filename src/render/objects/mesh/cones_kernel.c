/* A ray cone against a mesh. A few thin rays probe it, and more follow in the lanes where those disagree. */
#include "render/objects/mesh/lanes_mesh.h"

/* The cones in the mesh's axes and units, moved up to it so that a far origin costs no precision. */
typedef struct {
    Rays rays;
    CrossSection section;
    Floats skipped; /* metres */
} LocalCones;

static LocalCones local_cones(const Primitive *primitive, const Rays *rays)
{
    Vectors from = vectors_subtract(rays->origin, vectors_splat(primitive->from));
    float size = (float)primitive->mesh_size, per_size = 1 / size;
    Floats skipped = lanes_positive(-vectors_dot(from, rays->direction) - size);
    Vectors origin = to_local(primitive, vectors_add(from, vectors_scale(rays->direction, skipped)));
    Vectors direction = to_local(primitive, rays->direction);
    CrossSection section = cross_section_of(rays->direction);
    return (LocalCones){{vectors_scale(origin, splat(per_size)), direction,
                         (rays->width + rays->spread * skipped) * per_size, rays->spread,
                         (rays->limit - skipped) * per_size},
                        {to_local(primitive, section.across), to_local(primitive, section.up)},
                        skipped};
}

/* Diameters. Finer detail is lost in a shadow's blur, so it is not traced. */
static const float SHADOW_GRAIN = 0.9f;

/* `offset` is from the cone's axis, in diameters. */
static MeshRays ray_within(const LocalCones *cones, const float offset[2], Floats limit, Ints wanted)
{
    const Rays *rays = &cones->rays;
    Vectors aside = vectors_add(vectors_scale(cones->section.across, splat(offset[0])),
                                vectors_scale(cones->section.up, splat(offset[1])));
    return (MeshRays){vectors_add(rays->origin, vectors_scale(aside, rays->width)),
                      vectors_normalize(vectors_add(rays->direction, vectors_scale(aside, rays->spread))),
                      lanes_select(wanted, limit, splat(-1)), rays->width * SHADOW_GRAIN,
                      rays->spread * SHADOW_GRAIN};
}

/* No two share a row or a column. The probes lie on a diagonal, so nearly every edge passes between them. */
enum { PIXEL_PROBES = NEAREST_BUNDLE, PIXEL_SAMPLES = 6 };
static const float PIXEL_OFFSETS[PIXEL_SAMPLES][2] = {{-5 / 12.0f, -5 / 12.0f}, {5 / 12.0f, 5 / 12.0f},
                                                      {-3 / 12.0f, 1 / 12.0f},  {3 / 12.0f, -1 / 12.0f},
                                                      {-1 / 12.0f, -3 / 12.0f}, {1 / 12.0f, 3 / 12.0f}};

/* Traces as many samples as there are probes, from the `first` on. */
static void trace_samples(const Primitive *primitive, const LocalCones *cones, int first, Floats limit,
                          Ints wanted, TriangleHits hits[PIXEL_PROBES])
{
    MeshRays rays[PIXEL_PROBES];
    for (int i = 0; i < PIXEL_PROBES; i++)
        rays[i] = ray_within(cones, PIXEL_OFFSETS[first + i], limit, wanted);
    KERNEL(mesh_nearest)(primitive->mesh, rays, hits);
}

static const float PAST_THE_MESH = 4; /* sizes, from a moved origin */

/* Whether the mesh would hold water at each point: it is there below, and on all four sides. */
static Ints is_held(const Primitive *primitive, Vectors points, Ints wanted)
{
    static const float WAYS[][3] = {{0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(WAYS) && lanes_any(wanted); i++) {
        MeshRays rays = {points, to_local(primitive, vectors_of(WAYS[i][0], WAYS[i][1], WAYS[i][2])),
                         lanes_select(wanted, splat(PAST_THE_MESH), splat(-1)), splat(0), splat(0)};
        wanted &= KERNEL(mesh_blocks)(primitive->mesh, &rays);
    }
    return wanted;
}

LANES_INLINE Ints within_bounds(const Mesh *mesh, Vectors points)
{
    return (lanes_abs(points.x) < (float)mesh->extents.x / 2) &
           (lanes_abs(points.y) < (float)mesh->extents.y / 2) &
           (lanes_abs(points.z) < (float)mesh->extents.z / 2);
}

/* Premultiplied by its coverage throughout, so that samples add up. */
static Fragment sample_of(const Primitive *primitive, const Rays *rays, const TriangleHits *hits,
                          Floats limit)
{
    if (!lanes_any(hits->found)) return (Fragment){0};
    Floats pixel = pixel_at(rays, hits->distance);
    MeshSurface surface = KERNEL(mesh_surface)(primitive->mesh, hits, &rays->direction, pixel * 0.5f);
    Floats coverage = lanes_saturate((limit - hits->distance) / pixel + 0.5f);
    Rgb color = rgb_multiply(surface.color.color,
                             rgb_select(surface.is_given, rgb_of(1, 1, 1), rgb_splat(primitive->albedo)));
    return (Fragment){
        rgba_select(hits->found, rgba_premultiply(color, coverage), rgba_clear()),
        vectors_select(hits->found, vectors_scale(surface.normal, coverage), vectors_of(0, 0, 0)),
        lanes_keep(hits->found, hits->distance * coverage), splat_int(0)};
}

LANES_INLINE Fragment fragment_add(Fragment a, Fragment b)
{
    return (Fragment){rgba_add(a.albedo, b.albedo), vectors_add(a.normal, b.normal), a.distance + b.distance,
                      splat_int(0)};
}

/* An edge lies between two samples that differ by more than any of these. */
static const float EDGE_NORMAL = 0.35f, EDGE_ALBEDO = 0.15f, EDGE_PIXELS_DEEP = 8;

static Ints differ(const Fragment *a, const Fragment *b, Floats pixel)
{
    Vectors turn = vectors_subtract(a->normal, b->normal);
    Rgb shade = rgb_subtract(a->albedo.color, b->albedo.color);
    return (vectors_dot(turn, turn) > EDGE_NORMAL * EDGE_NORMAL) |
           (rgb_dot(shade, shade) > EDGE_ALBEDO * EDGE_ALBEDO) |
           (lanes_abs(a->distance - b->distance) > EDGE_PIXELS_DEEP * pixel);
}

static const float WATERLINE_REACH = 0.1f; /* metres up a side that the water marks */

/* A ray that ends on the water inside a hull goes on, as there is no water there. */
bool KERNEL(mesh_fragment)(const Primitive *primitive, const Rays *rays, Fragment *fragment)
{
    LocalCones cones = local_cones(primitive, rays);
    const Rays *local = &cones.rays;
    Floats limit = lanes_min(local->limit, splat(PAST_THE_MESH)), half_pixel = 0.5f * pixel_at(local, limit);
    Vectors end = ray_at(local, limit);
    Ints live = limit >= 0.0f;
    Ints may_be_dry = live & splat_int(-primitive->is_hull) & within_bounds(primitive->mesh->source, end);
    Floats reach = lanes_select(may_be_dry, splat(PAST_THE_MESH), limit + half_pixel);

    TriangleHits probes[PIXEL_PROBES];
    Ints found = splat_int(0), beyond = splat_int(0);
    trace_samples(primitive, &cones, 0, reach, live, probes);
    for (int i = 0; i < PIXEL_PROBES; i++) {
        found |= probes[i].found;
        beyond |= probes[i].found & (probes[i].distance > limit - half_pixel);
    }
    if (!lanes_any(found)) return false;
    Ints dry = is_held(primitive, end, may_be_dry & beyond);
    limit = lanes_select(dry, splat(PAST_THE_MESH), limit);

    Fragment first = sample_of(primitive, local, &probes[0], limit),
             second = sample_of(primitive, local, &probes[1], limit), sum = fragment_add(first, second);
    Ints on_edge = differ(&first, &second, pixel_at(local, probes[0].distance));
    for (int next = PIXEL_PROBES; next < PIXEL_SAMPLES && lanes_any(on_edge); next += PIXEL_PROBES) {
        TriangleHits hits[PIXEL_PROBES];
        trace_samples(primitive, &cones, next, reach, on_edge, hits);
        for (int i = 0; i < PIXEL_PROBES; i++)
            sum = fragment_add(sum, sample_of(primitive, local, &hits[i], limit));
    }
    Floats samples = lanes_select(on_edge, splat(PIXEL_SAMPLES), splat(PIXEL_PROBES));
    Floats distance = sum.distance / (sum.albedo.alpha + 1e-20f);
    Vectors normal = vectors_normalize(sum.normal);
    float size = (float)primitive->mesh_size;
    Ints by_the_water =
        found & ~dry & ((local->limit - distance) * lanes_abs(rays->direction.z) * size < WATERLINE_REACH);
    if (primitive->is_hull)
        dry |= is_held(
            primitive,
            vectors_add(ray_at(local, distance), vectors_scale(normal, pixel_at(local, distance) + 1e-3f)),
            by_the_water);
    *fragment = (Fragment){rgba_scale(sum.albedo, primitive->albedo.alpha / samples),
                           to_world(primitive, normal), cones.skipped + distance * size, dry};
    return true;
}

/* Vogel's spiral over a disc, from the outside in, so that the probes are a triangle at the rim. */
enum { SHADOW_PROBES = MAX_BUNDLE, SHADOW_SAMPLES = 12 };

Floats KERNEL(mesh_cover)(const Primitive *primitive, const Rays *rays)
{
    LocalCones cones = local_cones(primitive, rays);
    Ints wanted = cones.rays.limit >= 0.0f, blocked = splat_int(0);
    for (int first = 0; first < SHADOW_SAMPLES && lanes_any(wanted); first += SHADOW_PROBES) {
        MeshRays bundle[SHADOW_PROBES];
        for (int i = first; i < first + SHADOW_PROBES; i++) {
            float radius = 0.5f * sqrtf(1 - ((float)i + 0.5f) / SHADOW_SAMPLES),
                  turns = (float)(i * GOLDEN_TURN);
            float offset[] = {radius * lanes_sin_turns(splat(turns + 0.25f))[0],
                              radius * lanes_sin_turns(splat(turns))[0]};
            bundle[i - first] = ray_within(&cones, offset, cones.rays.limit, wanted);
        }
        blocked += KERNEL(mesh_count_blocked)(primitive->mesh, bundle);
        if (first) continue;
        wanted &= (blocked > 0) & (blocked < SHADOW_PROBES);
        blocked = lanes_select_ints(blocked == SHADOW_PROBES, splat_int(SHADOW_SAMPLES), blocked);
    }
    return lanes_to_floats(blocked) / (float)SHADOW_SAMPLES;
}
