/* One water from above: its floor and what is submerged, refracted by the surface, and what that reflects. */
#include "render/backdrop/lanes_artwork.h"
#include "render/common3d/lanes_ground.h"
#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"
#include "render/lighting/lanes_medium.h"
#include "render/lighting/lanes_specular.h"
#include "render/objects/lanes_primitives.h"
#include "render/shadows/lanes_lit_objects.h"
#include "render/texture/lanes_cell_field.h"
#include "render/texture/lanes_tiled_material.h"
#include "render/top/lanes_top.h"
#include "render/water/lanes_foam.h"
#include "render/water/lanes_lava.h"
#include "render/water/lanes_rocks.h"
#include "render/water/lanes_sunlight.h"

/* Metres of water in which the darkness of soaked ground gives way to the water's own tint. */
static const float SOAKED_DEPTH = 0.2f;

typedef struct {
    Vectors position, normal; /* on the surface */
    Floats depth, wet;
    Floats run_x, run_y; /* of the refracted ray, for each metre down */
    Floats reflectance;
    Shade bed;
    Floats sunlit; /* the fraction of the direct light that reaches the surface */
    Rgb light;     /* from all sources, on level ground */
    Rgb radiance;
} Sample;

typedef struct {
    const TopFrame *frame;
    const TopWater *water;
    const WaterConstants *constants;
    const Tile *tile;
    PixelMapping mapping;
    SurfaceTile sampled;
    Sample samples[TILE_VECTORS];
} WaterTile;

static void refract_view_rays(WaterTile *job)
{
    const SurfaceTile *sampled = &job->sampled;
    PixelMapping mapping = job->mapping;
    float level = (float)job->constants->settings->level, eta = 1 / job->constants->optics.ior;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Floats slope_x = lanes_load(sampled->surface.slope_x + at),
               slope_y = lanes_load(sampled->surface.slope_y + at);
        Floats up = 1.0f / lanes_sqrt(1.0f + slope_x * slope_x + slope_y * slope_y);
        sample->position = (Vectors){world_x(mapping, job->tile, at), world_y(mapping, job->tile, at),
                                     lanes_load(sampled->surface.value + at) + level};
        sample->normal = (Vectors){-slope_x * up, -slope_y * up, up};
        sample->depth = lanes_positive(lanes_load(sampled->depth.value + at));
        sample->wet = top_water_may_be_dry(job->water) ? wet_coverage(mapping, sampled, at)
                                                       : lanes_keep(sample->depth > 0.0f, splat(1));
        DielectricSplit split = dielectric_split(vectors_of(0, 0, -1), sample->normal, up, splat(eta));
        Floats per_fall = -1.0f / split.refracted.z;
        sample->run_x = split.refracted.x * per_fall;
        sample->run_y = split.refracted.y * per_fall;
        sample->reflectance = split.reflectance;
    }
}

LANES_INLINE bool has_walls(const WaterTile *job)
{
    return job->frame->has_walls && !job->constants->natural;
}

LANES_INLINE Vectors on_refracted_ray(const Sample *sample, Floats depth)
{
    return vectors_add(sample->position, (Vectors){sample->run_x * depth, sample->run_y * depth, -depth});
}

/* The key light at a point on the refracted ray, `depth` under the surface. */
LANES_INLINE Floats sunlight_at(const WaterTile *job, const Sample *sample, Floats depth)
{
    const Water *settings = job->constants->settings;
    Basin basin = {.constants = job->constants,
                   .caustics = &job->water->caustics,
                   .extent = job->water->extent,
                   .has_walls = has_walls(job),
                   .rim_z = (float)(settings->level + settings->freeboard),
                   .mean_depth = job->water->fields.mean_depth};
    return basin_sunlight(&basin, sample_light(&job->frame->lighting.key, sample->position).wi,
                          sample->position.x + sample->run_x * depth,
                          sample->position.y + sample->run_y * depth, splat(job->water->fields.level), depth,
                          splat(job->mapping.pixel));
}

/* Brings a refracted ray back between `low` and `high`, in pixels, so that a layer which just covers the
 * water has no gap along its edges. */
LANES_INLINE Floats keep_within(Floats pixels, float low, float high, bool wraps)
{
    float length = max_float(high - low, 1);
    if (wraps) pixels = low + lanes_fraction(lanes_clamp((pixels - low) / length, -1e6f, 1e6f)) * length;
    return lanes_clamp(pixels, low + 0.5f, low + length - 0.5f);
}

static void lay_layers_on_floor(WaterTile *job)
{
    const Viewport *view = &job->frame->request->view;
    const Water *water = job->constants->settings;
    Bounds rect = viewport_bounds(view, water->rect), drawn = job->water->bounds;
    bool wraps_x = water_wraps_x(water), wraps_y = water_wraps_y(water);
    Bounds across = wraps_x ? rect : drawn, down = wraps_y ? rect : drawn;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Floats depth = sample->depth * (float)view->scale;
        Floats x = keep_within(tile_x(job->tile, at) + sample->run_x * depth, across.left, across.right,
                               wraps_x),
               y = keep_within(tile_y(job->tile, at) + sample->run_y * depth, down.top, down.bottom, wraps_y);
        sample->radiance = albedo_under(KERNEL(pictures_at)(job->frame->layers, x, y), sample->radiance);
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

static void find_shade_at(WaterTile *job, int v)
{
    const Shadows *shadows = &job->frame->shadows;
    Bounds extent = job->water->extent;
    Sample *sample = &job->samples[v];
    Receiver bed = bed_under(job, v * LANES);
    Shade shade = shade_at(shadows, &bed);
    Floats x = bed.position.x, y = bed.position.y;
    if (has_walls(job))
        shade.sky *= corner_openness(outline_distance(job->constants, extent, x, y), extent, x, y);
    sample->bed = (Shade){shade.direct * sunlight_in_crease(shade.sky), shade.sky};
    sample->sunlit = surface_sunlit(shadows, sample->wet > 0.0f, sample->position, bed.footprint);
}

enum { ROW_VECTORS = TILE_WIDTH / LANES };
static const float SHARP_SHADOW = 0.2f; /* the change in light over two rows */

/* The mean of the rows above and below, except at a sharp edge. */
static void interpolate_shade_at(WaterTile *job, int v)
{
    Sample *sample = &job->samples[v];
    const Sample *above = sample - ROW_VECTORS, *below = sample + ROW_VECTORS;
    Ints sharp = lanes_abs(above->bed.direct - below->bed.direct) > SHARP_SHADOW;
    Floats direct = 0.5f * (above->bed.direct + below->bed.direct);
    if (lanes_any(sharp)) {
        find_shade_at(job, v);
        direct = lanes_select(sharp, sample->bed.direct, direct);
    }
    sample->bed = (Shade){direct, 0.5f * (above->bed.sky + below->bed.sky)};
    sample->sunlit = 0.5f * (above->sunlit + below->sunlit);
}

/* Shade is mostly soft, so it is found in every other row. */
static void find_shade(WaterTile *job)
{
    if (!shadows_exist(&job->frame->shadows) && !has_walls(job)) {
        for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++)
            sample->bed.direct = sample->bed.sky = sample->sunlit = splat(1);
        return;
    }
    for (int v = 0; v < TILE_VECTORS; v++) {
        int row = v / ROW_VECTORS;
        if (row % 2 && row < TILE_HEIGHT - 1) continue;
        find_shade_at(job, v);
        if (row && row % 2 == 0) interpolate_shade_at(job, v - ROW_VECTORS);
    }
}

static void shade_floor(WaterTile *job)
{
    const Lighting *lighting = &job->frame->lighting;
    TiledMaterial floor = job->constants->floor;
    Floats footprint = splat(job->mapping.pixel);
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++)
        sample->radiance = material_albedo(&floor, sample->position.x + sample->run_x * sample->depth,
                                           sample->position.y + sample->run_y * sample->depth, footprint);
    for (Sample *sample = job->samples; job->constants->rocks.values && sample < job->samples + TILE_VECTORS;
         sample++)
        sample->radiance =
            lay_rocks(job->constants, sample->radiance, sample->position.x + sample->run_x * sample->depth,
                      sample->position.y + sample->run_y * sample->depth);
    if (job->frame->layers.count) lay_layers_on_floor(job);

    /* A loop of its own lets the CPU wait for the caustics of several vectors at once. */
    Floats sunlight[TILE_VECTORS];
    for (int v = 0; v < TILE_VECTORS; v++)
        sunlight[v] = sunlight_at(job, &job->samples[v], job->samples[v].depth);
    find_shade(job);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Rgb direct = sample->light = direct_light(lighting, sample->position, vectors_of(0, 0, 1));
        if (job->constants->settings->bed.values)
            direct = direct_light(lighting, sample->position, bed_normal(job, at));
        Rgb light = rgb_splat(lighting->ambient);
        if (job->frame->lamps.count) {
            Receiver bed = bed_under(job, at);
            bed.normal = bed_normal(job, at);
            light = add_lamplight(&job->frame->lamps, &bed, light);
        }
        Floats sunlit = sunlight[at / LANES] * sample->bed.direct * ground_exposure(sample->depth);
        sample->radiance =
            rgb_multiply(sample->radiance, rgb_add_scaled(rgb_scale(light, sample->bed.sky), direct, sunlit));
    }
}

static void darken_wet_floor(WaterTile *job)
{
    const CellField *wetness = &job->water->fields.wetness;
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++) {
        Floats soaked = 1.0f - lanes_smoothstep(0, SOAKED_DEPTH, sample->depth);
        if (!lanes_any(soaked > 0.0f)) continue;
        if (wetness->values)
            soaked *= lanes_smoothstep(0, 1, field_at(wetness, sample->position.x, sample->position.y));
        sample->radiance = rgb_scale(sample->radiance, 1.0f - WET_DARKENING * soaked);
    }
}

LANES_INLINE Rgb through_medium(const Optics *optics, LinearColor ambient, const Sample *sample, Rgb color,
                                Floats depth)
{
    return through_liquid(
        optics, color, depth, depth,
        inscatter_toward(optics,
                         rgb_add_scaled(rgb_splat(ambient), sample->light, inscatter_shade(sample->sunlit)),
                         splat(-1)));
}

static void apply_medium(WaterTile *job)
{
    Optics optics = job->constants->optics;
    LinearColor ambient = job->frame->lighting.ambient;
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++)
        sample->radiance = bleach(through_medium(&optics, ambient, sample, sample->radiance, sample->depth));
}

static void add_lamp_glow(WaterTile *job)
{
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++) {
        Rays rays = {sample->position, vectors_normalize((Vectors){sample->run_x, sample->run_y, splat(-1)}),
                     splat(job->mapping.pixel), splat(0), sample->depth};
        sample->radiance = rgb_add(
            sample->radiance, KERNEL(lamps_glow)(&job->frame->lamps, job->constants, &rays, sample->depth));
    }
}

/* Whether the whole tile is within the outline, and past its meniscus. */
static bool far_from_walls(const WaterTile *job)
{
    Floats pixel = splat(job->mapping.pixel);
    Floats from_wall =
        outline_distance(job->constants, job->water->extent, splat(job->samples->position.x[0]),
                         splat(job->samples->position.y[0]));
    return !lanes_any(
        near_waterline(lanes_positive(from_wall - (float)(TILE_WIDTH + TILE_HEIGHT) * pixel), pixel));
}

/* A wall is seen edge on, so its meniscus is drawn on the water beside it. */
static void add_meniscus(WaterTile *job)
{
    Floats pixel = splat(job->mapping.pixel);
    if (far_from_walls(job)) return;
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++) {
        Floats inside =
            outline_distance(job->constants, job->water->extent, sample->position.x, sample->position.y);
        Ints near = near_waterline(inside, pixel) & (sample->wet > 0.5f);
        if (lanes_any(near))
            sample->radiance =
                rgb_select(near,
                           add_waterline(sample->radiance, waterline_light(&job->frame->lighting, splat(0)),
                                         inside, pixel),
                           sample->radiance);
    }
}

/* The rays start on the surface, so nothing that stands above it is refracted. */
static void shade_submerged_primitives(WaterTile *job)
{
    const Lighting *lighting = &job->frame->lighting;
    Rays rays[TILE_VECTORS];
    PrimitiveHits hits[TILE_VECTORS];
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Sample *sample = &job->samples[v];
        rays[v] =
            (Rays){sample->position, vectors_normalize((Vectors){sample->run_x, sample->run_y, splat(-1)}),
                   splat(job->mapping.pixel), splat(0), sample->depth};
    }
    if (!KERNEL(objects_intersect_tile)(job->frame->objects, rays, hits)) return;
    for (int v = 0; v < TILE_VECTORS; v++) {
        Sample *sample = &job->samples[v];
        Ints is_hit = hits[v].albedo.alpha > 0.0f;
        if (!lanes_any(is_hit)) continue;
        Floats depth = lanes_max(hits[v].distance * -rays[v].direction.z, splat(1e-3f));
        Surroundings around = {
            on_refracted_ray(sample, depth), rays[v].width, depth, splat(FAR_FROM_IT), sample->depth - depth,
            sunlight_at(job, sample, depth)};
        Rgb color =
            hits_unpremultiply(&hits[v], KERNEL(objects_radiance)(&job->frame->shadows, &job->frame->lamps,
                                                                  &hits[v], &rays[v].direction, &around));
        color = through_medium(&job->constants->optics, lighting->ambient, sample, color,
                               submerged_path(hits[v].distance));
        sample->radiance =
            rgb_select(is_hit, rgb_mix(sample->radiance, color, hits[v].albedo.alpha), sample->radiance);
    }
}

/* Metres by which a tilt shifts the crust, so that waves show in it. */
static const float CRUST_PARALLAX = 0.15f;

static void cover_with_crust(WaterTile *job)
{
    for (Sample *sample = job->samples; sample < job->samples + TILE_VECTORS; sample++) {
        Rgb lava = lava_at(job->constants, sample->position.x + sample->normal.x * CRUST_PARALLAX,
                           sample->position.y + sample->normal.y * CRUST_PARALLAX, splat(job->mapping.pixel),
                           sample->normal.z, job->frame->creep,
                           rgb_add(rgb_splat(job->frame->lighting.ambient), sample->light));
        sample->radiance = rgb_mix(sample->radiance, lava, sample->wet);
    }
}

/* Bluer than the horizon: ripples reflect the sky well above it. */
static const LinearColor HORIZON_TINT = {0.75f, 1.1f, 1.3f, 1};
/* The slope toward the light at which `facing` is a half. */
static const float HALF_FACING_SLOPE = 0.045f;
static const float MAX_SKY_REFLECTANCE = 0.6f;
/* For the look: the floor is brighter under slopes that face the light. */
static const float SLOPE_SHADING = 0.24f;
/* Of the horizon's colour in what level water reflects. */
static const float LEVEL_HORIZON_WEIGHT = 0.3f;
static const float HORIZON_WEIGHT_PER_TILT = 12.0f;
static const float SHEEN_STRENGTH = 0.45f;

static const float RIPPLE_REFLECTANCE = 0.035f;  /* added on any ripple */
static const float HALF_RIPPLE_TILT = 0.004f;    /* at which half of that is added: about 5 degrees */
static const float REFLECTANCE_PER_TILT = 0.5f;  /* added on steep waves */
static const float SUNWARD_REFLECTANCE = 0.065f; /* added on slopes that face the light */
static const float SUNWARD_START = 0.3f, SUNWARD_FULL = 0.5f;

/* From straight above, Fresnel reflects only 2% of the sky, and ripples would not show. For the look, slopes
 * get more, as on a pond seen at an angle. `tilt` is 1 - cos i, and `facing` runs from -1 to 1 as the slope
 * turns toward the light. */
LANES_INLINE Floats exaggerated_reflectance(Floats fresnel, Floats tilt, Floats facing)
{
    return fresnel + tilt / (tilt + HALF_RIPPLE_TILT) * RIPPLE_REFLECTANCE + tilt * REFLECTANCE_PER_TILT +
           lanes_smoothstep(SUNWARD_START, SUNWARD_FULL, facing) * SUNWARD_REFLECTANCE;
}

/* Mixes in the sky by its reflectance, and adds the specular lobes. The slope variance within a pixel is
 * estimated from the surface's curvature. */
static void add_reflections(WaterTile *job)
{
    const Lighting *lighting = &job->frame->lighting;
    const SplineTile *surface = &job->sampled.surface;
    float gloss = job->constants->optics.gloss,
          spread = PIXEL_VARIANCE * job->mapping.pixel * job->mapping.pixel;
    Rgb zenith = rgb_splat(lighting->zenith),
        horizon = rgb_multiply(rgb_splat(lighting->horizon), rgb_splat(HORIZON_TINT));
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Vectors wi = sample_light(&lighting->key, sample->position).wi, normal = sample->normal;
        Floats tilt = 1.0f - normal.z, facing = (normal.x * wi.x + normal.y * wi.y) * sample->wet;
        facing /=
            lanes_abs(facing) + HALF_FACING_SLOPE; /* gentle ripples show nearly as well as steep ones */
        Floats sky_weight = lanes_min(exaggerated_reflectance(sample->reflectance, tilt, facing) * gloss,
                                      splat(MAX_SKY_REFLECTANCE)) *
                            sample->wet;
        Rgb color =
            rgb_mix(rgb_scale(sample->radiance, 1.0f + facing * SLOPE_SHADING),
                    rgb_mix(zenith, horizon,
                            lanes_saturate(LEVEL_HORIZON_WEIGHT + tilt * HORIZON_WEIGHT_PER_TILT + facing)),
                    sky_weight);
        SlopeSpread slopes =
            round_spread(lanes_load(surface->slope_x + at), lanes_load(surface->slope_y + at),
                         lanes_load(surface->curvature + at) * spread);
        Sheen sheen = sheen_of(lighting, sample->position, vectors_of(0, 0, 1), slopes.x, slopes.y);
        Rgb specular = rgb_scale(sheen.color, splat(SHEEN_STRENGTH));
        Ints near = may_glint(&sheen, slopes.xx + slopes.yy);
        if (lanes_any(near))
            specular = rgb_select(near,
                                  rgb_add(specular, glints(lighting, sample->position, vectors_of(0, 0, 1),
                                                           normal.z, slopes, splat(0))),
                                  specular);
        sample->radiance = rgb_add_scaled(color, specular, sample->wet * sample->sunlit * gloss);
    }
}

/* Whitecaps are metres across, and would be plain white if they were as thick as a splash's foam. */
static const float SEA_FOAM_THICKNESS = 0.5f;

static void spread_foam(WaterTile *job)
{
    const TopWater *water = job->water;
    SplineTile foam, flow_x, flow_y;
    sample_values(job->frame, &water->foam, job->tile, &foam);
    bool flow_sampled = false;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Sample *sample = &job->samples[at / LANES];
        Floats amount = lanes_load(foam.value + at) * sample->wet;
        if (job->constants->is_sea) amount *= SEA_FOAM_THICKNESS;
        if (job->constants->has_open_edge)
            amount *= open_edge_fade(job->constants, sample->position.x, sample->position.y);
        if (!lanes_any(amount > MIN_FOAM)) continue;
        if (!flow_sampled) {
            sample_values(job->frame, &water->flow_x, job->tile, &flow_x);
            sample_values(job->frame, &water->flow_y, job->tile, &flow_y);
            flow_sampled = true;
        }
        FoamPoint point = {.position = sample->position,
                           .amount = amount,
                           .flow_x = lanes_load(flow_x.value + at),
                           .flow_y = lanes_load(flow_y.value + at),
                           .footprint = splat(job->mapping.pixel)};
        const LightState *key = &job->frame->lighting.key;
        Foam froth = KERNEL(foam_at)(&water->fields, &point, key);
        Rgb light = surface_light(&job->frame->lighting, sample->position, sample->normal, sample->sunlit);
        light = add_lamplight(&job->frame->lamps,
                              &(Receiver){ON_WATER, splat_int(-1), sample->position, vectors_of(0, 0, -1),
                                          splat(0), splat(job->mapping.pixel)},
                              light);
        sample->radiance =
            rgb_select(amount > MIN_FOAM,
                       add_foam(&job->constants->optics, sample->radiance, &point, &froth, light, key),
                       sample->radiance);
    }
}

/* Whether its cel will cover all that could be painted of it here. */
static bool is_painted_over(const TopWater *water, const Tile *tile)
{
    if (!water->cel || !material_is_opaque_toon(water->cel->material)) return false;
    const CelTile *cover = water->cel->tiles[cel_index(water->cel, tile)];
    return !top_water_may_be_dry(water) || (cover && cover->silhouette.full);
}

static void shade_water(WaterTile *job)
{
    const TopWater *water = job->water;
    shade_floor(job);
    if (water->fields.depth.values) darken_wet_floor(job);
    apply_medium(job);
    if (top_objects_near(job->frame, job->tile)) shade_submerged_primitives(job);
    if (job->constants->settings->material.preset == PRESET_LAVA) cover_with_crust(job);
    if (job->frame->lamps.count) add_lamp_glow(job);
    add_reflections(job);
    if (has_walls(job)) add_meniscus(job);
    if (water->fields.foam.values && job->constants->settings->material.preset != PRESET_LAVA)
        spread_foam(job);
}

void KERNEL(top_paint_water)(const TopFrame *frame, const TopWater *water, Tile *tile, Elevation *elevation)
{
    bool painted_over = is_painted_over(water, tile);
    if (painted_over && !top_objects_near(frame, tile)) return;
    WaterTile job;
    job.frame = frame;
    job.water = water;
    job.constants = water->fields.constants;
    job.tile = tile;
    job.mapping = mapping_of(frame);
    KERNEL(surface_sample_tile)(&water->sampler, tile->x, tile->y, SPLINE_CURVATURE, &job.sampled);
    refract_view_rays(&job);
    if (!painted_over) shade_water(&job);
    bool inside = far_from_walls(&job);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        const Sample *sample = &job.samples[at / LANES];
        Floats coverage = inside ? splat(1) : outline_coverage(job.mapping, water, tile, at);
        Floats z = lanes_max(sample->position.z, lanes_load(job.sampled.bed.value + at));
        if (!painted_over) tile_composite(tile, at, rgba_premultiply(sample->radiance, coverage));
        lanes_store(elevation->z + at, lanes_select(coverage > 0.0f, z, lanes_load(elevation->z + at)));
    }
}
