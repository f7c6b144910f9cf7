/* One water from above: its floor and what is submerged, refracted by the surface. */
#include "render/backdrop/lanes_artwork.h"
#include "render/common3d/lanes_ground.h"
#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"
#include "render/lighting/lanes_medium.h"
#include "render/objects/lanes_primitives.h"
#include "render/shadows/lanes_lit_objects.h"
#include "render/texture/lanes_tiled_material.h"
#include "render/top/lanes_reflections.h"
#include "render/top/lanes_tile_lights.h"
#include "render/top/lanes_water_tile.h"
#include "render/water/lanes_lava.h"
#include "render/water/lanes_rocks.h"
#include "render/water/lanes_sunlight.h"

/* Metres of water in which the darkness of soaked ground gives way to the water's own tint. */
static const float SOAKED_DEPTH = 0.2f;

/* Pixels from the middle of a tile to just past its corners. */
static const float TILE_REACH = 0.42f * (TILE_WIDTH + TILE_HEIGHT);

static void refract_view_rays(WaterTile *job)
{
    const SurfaceTile *sampled = &job->sampled;
    PixelMapping mapping = job->mapping;
    float level = (float)job->constants->settings->level, ior = job->constants->optics.ior;
    bool may_be_dry = top_water_may_be_dry(job->water);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Floats slope_x = lanes_load(sampled->surface.slope_x + at),
               slope_y = lanes_load(sampled->surface.slope_y + at),
               squared_slope = slope_x * slope_x + slope_y * slope_y;
        Floats up = 1.0f / lanes_sqrt(1.0f + squared_slope), run = run_from_above(squared_slope, ior);
        sample->normal = (Vectors){-slope_x * up, -slope_y * up, up};
        sample->run_x = slope_x * run;
        sample->run_y = slope_y * run;
    }
    Floats shallowest = splat(INFINITY);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        sample->position = (Vectors){world_x(mapping, job->tile, at), world_y(mapping, job->tile, at),
                                     lanes_load(sampled->surface.value + at) + level};
        sample->depth = lanes_positive(lanes_load(sampled->depth.value + at));
        sample->wet =
            may_be_dry ? wet_coverage(mapping, sampled, at) : lanes_keep(sample->depth > 0.0f, splat(1));
        shallowest = lanes_min(shallowest, sample->depth);
    }
    job->least_depth = lanes_interval(shallowest, shallowest).low;
}

LANES_INLINE bool has_walls(const WaterTile *job)
{
    return job->frame->has_walls && !job->constants->natural;
}

LANES_INLINE Basin basin_of(const WaterTile *job)
{
    const Water *settings = job->constants->settings;
    return (Basin){.constants = job->constants,
                   .caustics = &job->water->caustics,
                   .extent = job->water->extent,
                   .has_walls = has_walls(job),
                   .rim_z = (float)(settings->level + settings->freeboard),
                   .mean_depth = job->water->fields.mean_depth};
}

/* The key light at a point on the refracted ray, `depth` under the surface. */
LANES_INLINE Floats sunlight_at(const WaterTile *job, const Sample *sample, Floats depth)
{
    Basin basin = basin_of(job);
    return basin_sunlight(&basin, sample_light(&job->frame->lighting.key, sample->position).wi,
                          sample->position.x + sample->run_x * depth,
                          sample->position.y + sample->run_y * depth, splat(job->water->fields.level), depth,
                          splat(job->mapping.pixel));
}

/* Finds once what the later steps need of lights that differ from pixel to pixel. */
static void sum_point_lights(WaterTile *job, const Lighting *lighting)
{
    const SplineTile *surface = &job->sampled.surface;
    for (int v = 0; v < TILE_VECTORS; v++) {
        job->level_light[v] = rgb_of(0, 0, 0);
        job->sheens[v] = (Sheen){rgb_of(0, 0, 0), splat(INFINITY)};
    }
    for (int i = 0; i < lighting->lights.count; i++) {
        const LightState source = lighting->lights.items[i];
        LightSample lights[TILE_VECTORS];
        Floats misses[TILE_VECTORS];
        for (int v = 0; v < TILE_VECTORS; v++)
            lights[v] = sample_light(&source, job->samples[v].position);
        for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
            Rgb *light = &job->level_light[v];
            *light = rgb_add_scaled(*light, lights[v].color, lanes_positive(lights[v].wi.z));
            misses[v] = mirror_miss(lights[v].wi, vectors_of(0, 0, 1), lanes_load(surface->slope_x + at),
                                    lanes_load(surface->slope_y + at));
        }
        for (int v = 0; v < TILE_VECTORS; v++)
            job->sheens[v] = sheen_add(job->sheens[v], lights[v].color, misses[v]);
    }
}

static void find_key_directions(WaterTile *job, LightState key)
{
    for (int v = 0; v < TILE_VECTORS; v++)
        job->toward_key[v] = sample_light(&key, job->samples[v].position).wi;
}

/* Where the refracted rays meet the floor, or the light that falls there passes some height. */
typedef struct {
    Floats x[TILE_VECTORS], y[TILE_VECTORS];
} Points;

/* Whether points at the height of the rim all lie too far from it for its penumbra. */
static bool all_pass_rim(const WaterTile *job, const Basin *basin, const Points *points)
{
    const int middle = (TILE_PIXELS + TILE_WIDTH) / 2 / LANES;
    Floats x = splat(points->x[middle][0]), y = splat(points->y[middle][0]), square = splat(0),
           depth = splat(0);
    for (int v = 0; v < TILE_VECTORS; v++) {
        square = lanes_max(square, lanes_square(points->x[v] - x) + lanes_square(points->y[v] - y));
        depth = lanes_max(depth, job->samples[v].depth);
    }
    Floats penumbra =
        wall_penumbra(basin, splat(lanes_interval(depth, depth).high), splat(job->mapping.pixel));
    return lanes_all(lanes_sqrt(square) + penumbra < outline_distance(job->constants, basin->extent, x, y));
}

/* The same as sunlight_at for the whole floor, in steps. It moves the points up toward the light. */
LANES_INLINE void find_sunlight(const WaterTile *job, const LightState *key, Points *points, Floats *sunlight)
{
    Basin basin = basin_of(job);
    const Sample *samples = job->samples;
    Floats *x = points->x, *y = points->y, pixel = splat(job->mapping.pixel);
    for (int v = 0; v < TILE_VECTORS; v++) {
        Vectors wi = toward_key(job, key, v);
        Floats run = run_to_entry(&basin, wi, samples[v].depth);
        x[v] += wi.x * run;
        y[v] += wi.y * run;
    }
    bool has_caustics = basin.caustics->light;
    if (has_caustics) caustics_filtered_tile(*basin.caustics, x, y, job->mapping.pixel, sunlight);
    for (int v = 0; v < TILE_VECTORS; v++)
        sunlight[v] = has_caustics ? 1.0f + (sunlight[v] - 1.0f) *
                                                caustics_contrast(&basin, x[v], y[v], samples[v].depth)
                                   : splat(1);
    if (!basin.has_walls) return;

    Floats level = splat(job->water->fields.level);
    for (int v = 0; v < TILE_VECTORS; v++) {
        Vectors wi = toward_key(job, key, v);
        Floats run = run_to_rim(&basin, wi, level);
        x[v] += wi.x * run;
        y[v] += wi.y * run;
    }
    if (all_pass_rim(job, &basin, points)) return;
    for (int v = 0; v < TILE_VECTORS; v++)
        sunlight[v] *= light_past_rim(&basin, x[v], y[v], wall_penumbra(&basin, samples[v].depth, pixel));
}

/* Brings a refracted ray back between `low` and `high`, in pixels, so that a layer which just covers the
 * water has no gap along its edges. */
LANES_INLINE Floats keep_within(Floats pixels, float low, float high, bool wraps)
{
    float length = max_float(high - low, 1);
    if (wraps) pixels = low + lanes_fraction(lanes_clamp((pixels - low) / length, -1e6f, 1e6f)) * length;
    return lanes_clamp(pixels, low + 0.5f, low + length - 0.5f);
}

static void lay_layers_on_floor(const WaterTile *job, Rgb *albedos)
{
    const Viewport *view = &job->frame->request->view;
    const Water *water = job->constants->settings;
    Bounds rect = viewport_bounds(view, water->rect), drawn = job->water->bounds;
    bool wraps_x = water_wraps_x(water), wraps_y = water_wraps_y(water);
    Bounds across = wraps_x ? rect : drawn, down = wraps_y ? rect : drawn;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        const Sample *sample = &job->samples[at / LANES];
        Floats depth = sample->depth * (float)view->scale;
        Floats x = keep_within(tile_x(job->tile, at) + sample->run_x * depth, across.left, across.right,
                               wraps_x),
               y = keep_within(tile_y(job->tile, at) + sample->run_y * depth, down.top, down.bottom, wraps_y);
        albedos[at / LANES] =
            albedo_under(KERNEL(pictures_at)(job->frame->layers, x, y), albedos[at / LANES]);
    }
}

LANES_INLINE Vectors bed_normal(const WaterTile *job, int at)
{
    if (!job->constants->settings->bed.values) return vectors_of(0, 0, 1);
    const SplineTile *bed = &job->sampled.bed;
    return vectors_normalize(
        (Vectors){-lanes_load(bed->slope_x + at), -lanes_load(bed->slope_y + at), splat(1)});
}

/* It is taken as level. */
LANES_INLINE Receiver bed_under(const WaterTile *job, int at)
{
    const Sample *sample = &job->samples[at / LANES];
    Vectors position = on_refracted_ray(sample, sample->depth);
    if (job->constants->settings->bed.values) position.z = lanes_load(job->sampled.bed.value + at);
    return (Receiver){
        ON_BED, splat_int(-1), position, vectors_of(0, 0, 1), sample->depth, splat(job->mapping.pixel)};
}

LANES_INLINE Floats openness_at(const WaterTile *job, int v)
{
    Bounds extent = job->water->extent;
    Vectors bed = on_refracted_ray(&job->samples[v], job->samples[v].depth);
    return corner_openness(outline_distance(job->constants, extent, bed.x, bed.y), extent, bed.x, bed.y);
}

/* Darkens the floor near the walls. That changes slowly, so it is found in every few rows. */
static void shade_creases(WaterTile *job)
{
    float pixel = job->mapping.pixel;
    bool far = lanes_all(job->from_wall > CREASE_WIDTH + (float)TILE_WIDTH * pixel);
    const int last = TILE_HEIGHT - 1, step = far ? last : pixel < CREASE_WIDTH / 8 ? 3 : 1;
    _Static_assert((TILE_HEIGHT - 1) % 3 == 0, "each step ends on the last row");
    for (int column = 0; column < ROW_VECTORS; column++) {
        Floats open = openness_at(job, column), change = splat(0);
        for (int row = 0, next = 0; row <= last; row++, open += change) {
            if (row == next && row < last) {
                next += step;
                change = (openness_at(job, next * ROW_VECTORS + column) - open) * (1 / (float)step);
            }
            job->bed_sky[row * ROW_VECTORS + column] *= open;
        }
    }
}

static void find_albedos(const WaterTile *job, Points *floor, Rgb *albedos)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        Vectors point = on_refracted_ray(&job->samples[v], job->samples[v].depth);
        floor->x[v] = point.x;
        floor->y[v] = point.y;
    }
    material_albedos(job->constants->floor, floor->x, floor->y, job->mapping.pixel, albedos);
    for (int v = 0; job->constants->rocks.values && v < TILE_VECTORS; v++)
        albedos[v] = lay_rocks(job->constants, albedos[v], floor->x[v], floor->y[v]);
    if (job->frame->layers.count) lay_layers_on_floor(job, albedos);
}

LANES_INLINE void shade_floor(WaterTile *job, const Lighting *lighting)
{
    Points points;
    Floats sunlight[TILE_VECTORS];
    find_albedos(job, &points, job->radiance);
    find_sunlight(job, &lighting->key, &points, sunlight);
    KERNEL(top_find_shade)(job);
    if (has_walls(job)) shade_creases(job);
    for (int v = 0; v < TILE_VECTORS; v++)
        sunlight[v] *=
            job->bed_direct[v] * sunlight_in_crease(job->bed_sky[v]) * ground_exposure(job->samples[v].depth);
    bool is_uneven = job->constants->settings->bed.values, has_lamps = job->frame->lamps.count;
    for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
        Rgb direct = is_uneven ? direct_light(lighting, job->samples[v].position, bed_normal(job, at))
                               : level_light(job, lighting, v);
        Rgb light = rgb_splat(lighting->ambient);
        if (has_lamps) {
            Receiver bed = bed_under(job, at);
            bed.normal = bed_normal(job, at);
            light = add_lamplight(&job->frame->lamps, &bed, light);
        }
        job->radiance[v] = rgb_multiply(
            job->radiance[v], rgb_add_scaled(rgb_scale(light, job->bed_sky[v]), direct, sunlight[v]));
    }
}

static void darken_wet_floor(WaterTile *job)
{
    SplineTile wetness;
    sample_values(job->frame, &job->water->wetness, job->tile, &wetness);
    for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
        const Sample *sample = &job->samples[v];
        Floats soaked = (1.0f - lanes_smoothstep(0, SOAKED_DEPTH, sample->depth)) *
                        lanes_smoothstep(0, 1, lanes_load(wetness.value + at));
        job->radiance[v] = rgb_scale(job->radiance[v], 1.0f - WET_DARKENING * soaked);
    }
}

LANES_INLINE Rgb through_medium(const WaterTile *job, const Optics *optics, const Lighting *lighting, int v,
                                Rgb color, Floats depth)
{
    Rgb light = rgb_add_scaled(rgb_splat(lighting->ambient), level_light(job, lighting, v),
                               inscatter_shade(job->sunlit[v]));
    return through_liquid(optics, color, depth, depth, inscatter_toward(optics, light, splat(-1)));
}

LANES_INLINE void apply_medium(WaterTile *job, const Lighting *lighting)
{
    Optics optics = job->constants->optics;
    for (int v = 0; v < TILE_VECTORS; v++)
        job->radiance[v] = through_medium(job, &optics, lighting, v, job->radiance[v], job->samples[v].depth);
    for (int v = 0; v < TILE_VECTORS; v++)
        job->radiance[v] = bleach(job->radiance[v]);
}

/* From the surface down to the floor. */
LANES_INLINE Rays refracted_rays(const WaterTile *job, const Sample *sample)
{
    return (Rays){sample->position, vectors_normalize((Vectors){sample->run_x, sample->run_y, splat(-1)}),
                  splat(job->mapping.pixel), splat(0), sample->depth};
}

static void add_lamp_glow(WaterTile *job)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Rays rays = refracted_rays(job, sample);
        job->radiance[v] = rgb_add(
            job->radiance[v], KERNEL(lamps_glow)(&job->frame->lamps, job->constants, &rays, sample->depth));
    }
}

/* Whether the whole tile is within the outline, and past its meniscus. */
static bool far_from_walls(const WaterTile *job)
{
    Floats pixel = splat(job->mapping.pixel);
    Floats nearest = job->from_wall - TILE_REACH * pixel;
    return !lanes_any(near_waterline(lanes_positive(nearest), pixel));
}

/* A wall is seen edge on, so its meniscus is drawn on the water beside it. */
static void add_meniscus(WaterTile *job)
{
    Floats pixel = splat(job->mapping.pixel);
    if (far_from_walls(job)) return;
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Floats inside =
            outline_distance(job->constants, job->water->extent, sample->position.x, sample->position.y);
        Ints near = near_waterline(inside, pixel) & (sample->wet > 0.5f);
        if (lanes_any(near))
            job->radiance[v] =
                rgb_select(near,
                           add_waterline(job->radiance[v], waterline_light(&job->frame->lighting, splat(0)),
                                         inside, pixel),
                           job->radiance[v]);
    }
}

/* The rays start on the surface, so nothing that stands above it is refracted. */
static void shade_submerged_primitives(WaterTile *job)
{
    const Lighting *lighting = &job->frame->lighting;
    Rays rays[TILE_VECTORS];
    PrimitiveHits hits[TILE_VECTORS];
    for (int v = 0; v < TILE_VECTORS; v++)
        rays[v] = refracted_rays(job, &job->samples[v]);
    if (!KERNEL(objects_intersect_tile)(job->frame->objects, rays, hits)) return;
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Ints is_hit = hits[v].albedo.alpha > 0.0f;
        if (!lanes_any(is_hit)) continue;
        Floats depth = lanes_max(hits[v].distance * -rays[v].direction.z, splat(1e-3f));
        Surroundings around = {
            on_refracted_ray(sample, depth), rays[v].width, depth, splat(FAR_FROM_IT), sample->depth - depth,
            sunlight_at(job, sample, depth)};
        Rgb color =
            hits_unpremultiply(&hits[v], KERNEL(objects_radiance)(&job->frame->shadows, &job->frame->lamps,
                                                                  &hits[v], &rays[v].direction, &around));
        color = through_medium(job, &job->constants->optics, lighting, v, color,
                               submerged_path(hits[v].distance));
        job->radiance[v] =
            rgb_select(is_hit, rgb_mix(job->radiance[v], color, hits[v].albedo.alpha), job->radiance[v]);
    }
}

/* Metres by which a tilt shifts the crust, so that waves show in it. */
static const float CRUST_PARALLAX = 0.15f;

static void cover_with_crust(WaterTile *job)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        Rgb lava = lava_at(
            job->constants, sample->position.x + sample->normal.x * CRUST_PARALLAX,
            sample->position.y + sample->normal.y * CRUST_PARALLAX, splat(job->mapping.pixel),
            sample->normal.z, job->frame->creep,
            rgb_add(rgb_splat(job->frame->lighting.ambient), level_light(job, &job->frame->lighting, v)));
        job->radiance[v] = rgb_mix(job->radiance[v], lava, sample->wet);
    }
}

/* Whether its cel will cover all that could be painted of it here. */
static bool is_painted_over(const TopWater *water, const Tile *tile)
{
    if (!water->cel || !material_is_opaque_toon(water->cel->material)) return false;
    const CelTile *cover = water->cel->tiles[cel_index(water->cel, tile)];
    return !top_water_may_be_dry(water) || (cover && cover->silhouette.full);
}

LANES_INLINE void shade_under(WaterTile *job, const Lighting *lighting)
{
    const TopWater *water = job->water;
    if (lighting->lights.has_points) sum_point_lights(job, lighting);
    if (lighting->key.is_point) find_key_directions(job, lighting->key);
    shade_floor(job, lighting);
    if (water->fields.depth.values && job->least_depth < SOAKED_DEPTH) darken_wet_floor(job);
    apply_medium(job, lighting);
    if (job->has_objects) shade_submerged_primitives(job);
    if (job->constants->settings->material.preset == PRESET_LAVA) cover_with_crust(job);
    if (job->frame->lamps.count) add_lamp_glow(job);
    add_reflections(job, lighting);
    if (has_walls(job)) add_meniscus(job);
    if (water->fields.foam.values && job->constants->settings->material.preset != PRESET_LAVA)
        KERNEL(top_spread_foam)(job);
}

/* A sun alone is the usual light. Given it as a constant, the compiler takes its terms out of the loops. */
static void shade_water(WaterTile *job)
{
    const Lighting *lighting = &job->frame->lighting;
    if (lighting->lights.count != 1 || lighting->lights.items->is_point || lighting->key.is_point) {
        shade_under(job, lighting);
        return;
    }
    Lighting sunlight = *lighting;
    LightState sun = *lighting->lights.items;
    sun.is_point = sunlight.key.is_point = sunlight.lights.has_points = false;
    sunlight.lights.items = &sun;
    sunlight.lights.count = 1;
    shade_under(job, &sunlight);
}

void KERNEL(top_paint_water)(const TopFrame *frame, const TopWater *water, Tile *tile, Elevation *elevation)
{
    bool painted_over = is_painted_over(water, tile);
    if (painted_over && !elevation) return;
    WaterTile job;
    job.frame = frame;
    job.water = water;
    job.constants = water->fields.constants;
    job.tile = tile;
    job.has_objects = elevation != NULL;
    job.mapping = mapping_of(frame);
    float middle_x = ((float)tile->x + (float)TILE_WIDTH / 2) * job.mapping.pixel + job.mapping.left,
          middle_y = ((float)tile->y + (float)TILE_HEIGHT / 2) * job.mapping.pixel + job.mapping.top;
    job.from_wall = outline_distance(job.constants, water->extent, splat(middle_x), splat(middle_y));
    if (lanes_all(job.from_wall < -TILE_REACH * job.mapping.pixel)) return;
    KERNEL(surface_sample_tile)
    (&water->sampler, tile->x, tile->y, top_water_may_be_dry(water) ? SPLINE_SLOPES : SPLINE_VALUE,
     &job.sampled);
    refract_view_rays(&job);
    if (!painted_over) shade_water(&job);
    /* A wrapped edge is no wall, but what is drawn may still end there. */
    bool inside = !painted_over && far_from_walls(&job) && bounds_hold_tile(water->bounds, tile->x, tile->y);
    for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
        Floats coverage = inside ? splat(1) : outline_coverage(job.mapping, water, tile, at);
        if (inside)
            tile_store(tile, at, (Rgba){job.radiance[v], coverage});
        else if (!painted_over)
            tile_composite(tile, at, rgba_premultiply(job.radiance[v], coverage));
        if (!elevation) continue;
        Floats z = lanes_max(job.samples[v].position.z, lanes_load(job.sampled.bed.value + at));
        lanes_store(elevation->z + at, lanes_select(coverage > 0.0f, z, lanes_load(elevation->z + at)));
    }
}
