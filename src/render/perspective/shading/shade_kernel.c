/* The colour of a tile: what each pixel's two rays find, then the surface, the aerial perspective, and the
 * primitives in front. */
#include "render/core/lanes_tile.h"
#include "render/environment/lanes_environment_map.h"
#include "render/perspective/shading/lanes_dielectric.h"
#include "render/perspective/shading/lanes_objects.h"
#include "render/perspective/shading/lanes_shading.h"
#include "render/perspective/shading/lanes_splashes.h"

/* Metres: where distant ground and sea start to fade into the horizon, and how far on they are half faded. */
static const float HAZE_START = 30, HAZE_DISTANCE = 2500;

/* Primary rays have their hits already; those from the surface are traced now. */
LANES_INLINE SurfaceHit trace_secondary(ShadingJob *job, int v, Rays *rays, Ints present, bool in_liquid)
{
    const DielectricHit *dielectric = &job->dielectrics[v];
    SurfaceHit hit = job->primary->hits[v];
    if (lanes_any(dielectric->on_surface)) {
        hit = hit_select(dielectric->on_surface,
                         KERNEL(ground_trace)(job->water, rays, dielectric->on_surface & present, in_liquid),
                         hit);
        rays->limit = lanes_select(dielectric->on_surface & present, hit.distance, splat(-1));
    }
    hit.surface &= present;
    return hit;
}

static const float BLUR_PER_ROUGHNESS = 1.2f; /* radians for each unit of RMS slope */
static const float BLUR_IN_PIXELS = 5.0f;     /* even on smooth water */
/* The edge of a fainter reflection needs no anti-aliasing. */
static const float VISIBLE_REFLECTION = 0.1f;

/* Of a pixel's brightness: the most that a faint reflection adds, and that it changes between traced rows. */
static const float FAINT_REFLECTION = 0.25f, MAX_REFLECTION_STEP = 0.05f;
static const float MAX_FAINT_OBJECT = 0.6f; /* likewise, that of a white one in full sun */
/* Metres. With a wider pixel, the reflection of a limb could fall between two traced rows. */
static const float MAX_SHARED_PIXEL = 0.012f;

typedef struct {
    Ints known;
    Rgb color;
} ReflectedSky;

/* Slope variance and the pixel's own angle both blur the environment map. Rows share a faint reflection. */
static Rgb sky_from_surface(ShadingJob *job, int v, Ints wanted, float brightest_object, ReflectedSky *traced)
{
    DielectricHit *hit = &job->dielectrics[v];
    const Rays *rays = &job->air[v];
    RowPlace place = row_place(v);
    ReflectedSky *above = &traced[place.above], *below = above + ROW_VECTORS;
    Ints smooth = splat_int(0);
    Rgb color = rgb_of(0, 0, 0);
    if (job->primary->in_rows && place.down > 0 && lanes_any(smooth = above->known & below->known)) {
        Floats upper = rgb_luma(above->color) * hit->fresnel_weight,
               lower = rgb_luma(below->color) * hit->fresnel_weight;
        Floats whole = rgb_luma(hit->from_liquid) * (1.0f - hit->fresnel_weight) + upper;
        smooth &= wanted & (upper < FAINT_REFLECTION * whole);
        hit->is_faint = smooth & (rays->width < MAX_SHARED_PIXEL) &
                        (hit->fresnel_weight * brightest_object < MAX_FAINT_OBJECT * whole);
        smooth &= lanes_abs(lower - upper) < MAX_REFLECTION_STEP * whole;
        color = rgb_mix(above->color, below->color, splat(place.down));
        if (!lanes_any(wanted & ~smooth)) return color;
    }
    Floats blur = lanes_sqrt(hit->slope.variance) * BLUR_PER_ROUGHNESS + rays->spread * BLUR_IN_PIXELS;
    color =
        rgb_select(smooth, color,
                   KERNEL(environment_prefiltered)(job->frame->view->environment, &rays->direction, blur));
    if (place.down == 0) *above = (ReflectedSky){wanted & ~job->primary->immersed[v], color};
    return color;
}

/* The light from the liquid is known already. */
static void trace_air_rays(ShadingJob *job, const Tile *deck_albedo)
{
    const PerspectiveFrame *frame = job->frame;
    const EnvironmentMap *environment = frame->view->environment;
    SurfaceHit hits[TILE_VECTORS];
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        if (lanes_any(job->dielectrics[*v].in_air))
            hits[*v] = trace_secondary(job, *v, &job->air[*v], job->dielectrics[*v].in_air, false);
    GroundJob ground;
    ground.deck_albedo = deck_albedo;
    const Lighting *all = &frame->lamps.all;
    float brightest_object = all->lights.count > 1 || all->key.is_point
                                 ? INFINITY
                                 : linear_max_channel(all->ambient) + linear_max_channel(all->key.color);
    ReflectedSky skies[TRACED_VECTORS];
    for (int i = 0; i < TRACED_VECTORS; i++)
        skies[i].known = splat_int(0);
    shade_rows_begin(&ground.shades, &frame->shadows, job->primary->in_rows);
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        DielectricHit *dielectric = &job->dielectrics[v];
        if (!lanes_any(dielectric->in_air)) continue;
        Rays *rays = &job->air[v];
        Ints sky = dielectric->in_air & (hits[v].surface == SURFACE_SKY);
        Rgb color = rgb_of(0, 0, 0);
        if (lanes_any(hits[v].surface != SURFACE_SKY))
            color = KERNEL(ground_shade)(frame, job->water, rays, &hits[v], splat(1), false, &ground, v);
        if (lanes_any(sky & dielectric->on_surface))
            color = rgb_select(
                sky, sky_from_surface(job, v, sky & dielectric->on_surface, brightest_object, skies), color);
        if (lanes_any(sky & ~dielectric->on_surface))
            color = rgb_select(sky & ~dielectric->on_surface,
                               KERNEL(environment_radiance)(environment, &frame->lighting, &rays->direction,
                                                            (float)(1 / frame->camera.focal)),
                               color);
        dielectric->from_air = color;
        dielectric->sees_sky = sky;
        dielectric->id |= ~sky & dielectric->on_surface & (dielectric->fresnel_weight > VISIBLE_REFLECTION) &
                          ID_REFLECTS_GROUND;
    }
}

static const float WALL_EXTRA_PATH = 1.4f, WALL_EXTRA_REACH = 2; /* metres */
static const float WALL_EXTRA_ONSET = 2;     /* pixels along the ray, which anti-alias the waterline */
static const float WALL_EXTRA_PER_DEPTH = 2; /* at most, so that shallow water stays clear */

/* For the look, a wall that is seen through the surface lies behind more liquid than it does, so that its
 * colour changes at the waterline. */
static Rgb tint_wall(const ShadingJob *job, int v, Rgb color, Floats distance)
{
    float most = min_float(WALL_EXTRA_PATH, WALL_EXTRA_PER_DEPTH * job->water->fields.mean_depth);
    Floats onset = distance / (WALL_EXTRA_ONSET * job->liquid[v].width);
    Floats extra = most * lanes_positive(lanes_min(onset, 1.0f - distance * (1 / WALL_EXTRA_REACH)));
    return through_liquid(job->optics, color, splat(0), extra,
                          inscatter_along(job, &job->liquid[v], splat(1)));
}

/* Each stage is a long chain of dependent steps, so a loop of its own lets the CPU overlap its vectors. */
static void trace_liquid_rays(ShadingJob *job)
{
    SurfaceHit hits[TILE_VECTORS];
    int traced[TILE_VECTORS], count = 0;
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        DielectricHit *dielectric = &job->dielectrics[v];
        if (!lanes_any(dielectric->in_liquid)) continue;
        Rays *rays = &job->liquid[v];
        if (job->water->placement->constants->bottomless && !job->frame->lamps.count &&
            lanes_all(dielectric->on_surface)) {
            rays->limit = splat(MISS_DISTANCE);
            dielectric->from_liquid = inscatter_along(job, rays, dielectric->sunlit);
            continue;
        }
        hits[v] = trace_secondary(job, v, rays, dielectric->in_liquid, true);
        dielectric->id |= (hits[v].surface == SURFACE_WALL) & ID_SEES_WALL;
        traced[count++] = v;
    }
    PrimitiveHits objects[TILE_VECTORS];
    bool any_object = KERNEL(trace_primitives)(job, job->liquid, objects);
    GroundJob ground;
    ground.deck_albedo = NULL;
    shade_rows_begin(&ground.shades, &job->frame->shadows, job->primary->in_rows);
    for (const int *v = traced; v < traced + count; v++) {
        if (any_object) hits[*v].surface &= ~(objects[*v].albedo.alpha >= 1.0f); /* hidden */
        job->dielectrics[*v].from_liquid =
            KERNEL(ground_shade)(job->frame, job->water, &job->liquid[*v], &hits[*v],
                                 job->dielectrics[*v].stretch, true, &ground, *v);
    }
    for (const int *v = traced; v < traced + count; v++) {
        DielectricHit *dielectric = &job->dielectrics[*v];
        Rgb color = rgb_select(hits[*v].surface != SURFACE_SKY, dielectric->from_liquid, rgb_of(0, 0, 0));
        Ints wall = dielectric->on_surface & (hits[*v].surface == SURFACE_WALL);
        if (lanes_any(wall)) color = rgb_select(wall, tint_wall(job, *v, color, hits[*v].distance), color);
        dielectric->from_liquid =
            bleach(through_medium(job, color, &job->liquid[*v], hits[*v].distance, dielectric->sunlit));
    }
    if (any_object) KERNEL(refract_primitives)(job, objects);
}

static const float MAX_HAZE = 0.6f;
static const float SEA_HAZE_START = 100; /* metres */
/* A sea's haze lies low, so the camera sees this many metres further for each that it rises. */
static const float SEA_HAZE_THINNING = 50;

/* Aerial perspective, as d / (d + HAZE_DISTANCE) where the physics has 1 - exp(-d / D). For the look it
 * stops at MAX_HAZE, which keeps a horizon. */
static Rgb add_aerial_perspective(const ShadingJob *job, int v, Rgb color)
{
    const PrimaryRays *primary = job->primary;
    const WaterPlacement *placement = job->water->placement;
    Floats distance =
        primary->hits[v].distance - (placement->constants->is_sea ? SEA_HAZE_START : HAZE_START);
    Ints hazy = (distance > 0.0f) & (primary->hits[v].surface != SURFACE_SKY) & ~primary->immersed[v];
    if (!lanes_any(hazy)) return color;
    Rgb haze = KERNEL(environment_horizon)(job->frame->view->environment, &primary->rays[v].direction);
    float reach = HAZE_DISTANCE;
    if (placement->constants->is_sea)
        reach += SEA_HAZE_THINNING * max_float((float)job->frame->camera.position.z - placement->level, 0);
    return rgb_select(hazy, rgb_mix(color, haze, MAX_HAZE * distance / (distance + reach)), color);
}

/* Only the background, seen directly, can be translucent. */
static Floats alpha_of(const ShadingJob *job, int v)
{
    const PrimaryRays *primary = job->primary;
    Ints sky = (primary->hits[v].surface == SURFACE_SKY) & ~primary->immersed[v];
    if (!lanes_any(sky)) return splat(1);
    return lanes_select(
        sky, KERNEL(environment_alpha)(job->frame->view->environment, &primary->rays[v].direction), splat(1));
}

static const LinearColor WIREFRAME_COLOR = {0.01f, 0.01f, 0.02f, 1};
static const float WIREFRAME_HALF_WIDTH = 0.9f; /* pixels */

static void write_pixels(const ShadingJob *job, const PrimitiveHits *hits, Tile *tile, TileDepths *depths)
{
    const PrimaryRays *primary = job->primary;
    ShadeRows shades;
    shade_rows_begin(&shades, &job->frame->shadows, primary->in_rows);
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i], at = v * LANES;
        const DielectricHit *dielectric = &job->dielectrics[v];
        Rgb color = add_aerial_perspective(job, v, dielectric->color);
        if (job->frame->view->resources.scene->camera.wireframe)
            color = rgb_mix(
                color, rgb_splat(WIREFRAME_COLOR),
                lanes_keep(
                    dielectric->on_surface & (lanes_load(primary->visibility.inv_depth + at) > 0.0f),
                    lanes_saturate(WIREFRAME_HALF_WIDTH - lanes_load(primary->visibility.from_edge + at))));
        Rgba pixels = {color, splat(1)};
        if (!job->frame->view->opaque) pixels = rgba_scale(pixels, alpha_of(job, v));
        Ints on_side = primary->hits[v].surface == SURFACE_SIDE;
        if (lanes_any(on_side)) pixels = rgba_select(on_side, tile_load(tile, at), pixels);
        Ints is_hit = hits ? hits[v].albedo.alpha > 0.0f : splat_int(0);
        if (hits && lanes_any(is_hit)) {
            Rgba primitive =
                rgba_premultiply(KERNEL(primitive_color)(job, &primary->rays[v], &hits[v],
                                                         primary->immersed[v], false, &shades, v),
                                 hits[v].albedo.alpha);
            pixels = rgba_select(is_hit, rgba_over(primitive, pixels), pixels);
        }
        tile_store(tile, at, rgba_select(dielectric->mine, pixels, tile_load(tile, at)));
        Ints depth = LOG_DEPTH((Ints)lanes_clamp(primary->hits[v].distance, 0x1p-10f, MISS_DISTANCE));
        depths->id_depths[v] = lanes_select_ints(
            dielectric->mine, (depths->id_depths[v] & on_side) | dielectric->id << 8 | depth,
            depths->id_depths[v]);
    }
}

/* The first water after `last` that any of the rays show; the frame's count if there is none. */
static int next_water(const PerspectiveFrame *frame, const PrimaryRays *primary, int last)
{
    int next = frame->water_count;
    if (next == 1) return last + 1;
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (!primary->active[v]) continue;
        for (Ints sooner; lanes_any(sooner = (primary->water[v] > last) & (primary->water[v] < next));)
            next = primary->water[v][__builtin_ctz(lanes_set(sooner))];
    }
    return next;
}

void KERNEL(primary_rays_shade)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile,
                                TileDepths *depths)
{
    PrimitiveHits hits[TILE_VECTORS];
    bool any_primitive = KERNEL(objects_intersect_tile)(frame->objects, primary->rays, hits);
    Tile deck_albedo;
    deck_albedo.x = tile->x;
    deck_albedo.y = tile->y;
    bool is_kept = KERNEL(kept_deck_albedo)(frame, primary, &deck_albedo);
    ShadingJob job;
    job.frame = frame;
    job.primary = primary;
    for (int water = next_water(frame, primary, NO_INDEX); water < frame->water_count;
         water = next_water(frame, primary, water)) {
        KERNEL(dielectric_split_rays)(&job, water);
        trace_liquid_rays(&job);
        trace_air_rays(&job, is_kept ? &deck_albedo : NULL);
        KERNEL(reflect_primitives)(&job);
        if (frame->splashes.count) KERNEL(splashes_add_to_rays)(&job);
        KERNEL(dielectric_shade)(&job);
        KERNEL(add_primary_shafts)(&job);
        write_pixels(&job, any_primitive ? hits : NULL, tile, depths);
    }
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (!primary->active[v]) continue;
        Floats behind = primary->hits[v].distance;
        depths->distances[v] =
            any_primitive ? lanes_select(hits[v].albedo.alpha >= 0.5f, hits[v].distance, behind) : behind;
    }
    if (frame->splashes.count && frame->immersed_in != NO_INDEX)
        KERNEL(splashes_add_under_water)(&job, depths->distances, tile);
}
