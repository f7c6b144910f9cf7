/* The colour of a tile. Each pixel has a ray through the air and a ray through the liquid: where it meets the
 * surface, one is mirrored and the other refracted; elsewhere one of them is the ray from the lens. */
#include "render/flat/lanes_liquid.h"
#include "render/lanes_tile.h"
#include "render/perspective/dome/lanes_dome.h"
#include "render/perspective/lanes_sight.h"

/* Metres in which distant ground and sea fade into the horizon. */
static const float HAZE_DISTANCE = 2500;
/* Wider and finer copies of the built-in detail hide its repeats on a lake, and its texels from close by. */
static const float SWELL_SCALE = 5.3f, CLOSE_SCALE = 3.7f;

typedef struct {
    Ints mine, on_surface, in_air, in_liquid; /* which lanes have each */
    Vectors place, normal;                    /* on the surface */
    Tilt tilt;
    Floats stretch, wet, sheen; /* wet sand has some sheen */
    Floats air_share;           /* of the light; the rest comes through the liquid */
    Rgb from_air, from_liquid;
    Ints sees_sky, mark;
} Fork;

typedef struct {
    const PerspectiveFrame *frame;
    const Pond *pond;
    const Optics *optics;
    const Sight *sight;
    const Tile *tile;
    int count, vectors[TILE_VECTORS]; /* those with a lane of this pond's */
    bool any_surface;
    Fork forks[TILE_VECTORS];
    Rays air[TILE_VECTORS], liquid[TILE_VECTORS];
} TileJob;

LANES_INLINE Tilt tilt_add(Tilt sum, Tilt more, Floats strength)
{
    return (Tilt){sum.x + more.x * strength, sum.y + more.y * strength,
                  sum.variance + more.variance * strength * strength};
}

/* A copy at another scale is turned a quarter, so that the two never line up. */
static Tilt turned_detail(const Pond *pond, const Vectors *place, Floats footprint, float scale)
{
    Tilt tilt = slopes_at(&pond->detail, place->y * scale, place->x * -scale, footprint * scale);
    return (Tilt){-tilt.y, tilt.x, tilt.variance};
}

Tilt KERNEL(pond_tilt)(const Pond *pond, const Vectors *place, Floats footprint)
{
    const Basin *basin = pond->site->basin;
    Tilt tilt = slopes_at(&pond->waves, place->x, place->y, footprint);
    if (basin->has_open_edge) tilt = tilt_add((Tilt){0}, tilt, basin_waviness(basin, place->x, place->y));
    if (!pond->detail.pattern.texels) return tilt;
    float strength = pond->sheet.detail_strength;
    tilt = tilt_add(tilt, slopes_at(&pond->detail, place->x, place->y, footprint), splat(strength));
    if (basin->water->material.detail.image.path) return tilt;
    if (pond->site->endless || basin->rect.right - basin->rect.left > 60)
        tilt = tilt_add(tilt, turned_detail(pond, place, footprint, 1 / SWELL_SCALE), splat(0.8f * strength));
    Floats close = lanes_positive(1.0f - footprint * (float)(700 / pond->detail.rect.width));
    if (lanes_any(close > 0.0f))
        tilt = tilt_add(tilt, turned_detail(pond, place, footprint, CLOSE_SCALE), close * (0.4f * strength));
    return tilt;
}

/* Fresnel's equations for unpolarised light. `ratio` is the first medium's index over the second's. */
LANES_INLINE Floats reflectance(Floats cosine_in, Floats cosine_out, Floats ratio)
{
    Floats across = (ratio * cosine_in - cosine_out) / (ratio * cosine_in + cosine_out);
    Floats along = (cosine_in - ratio * cosine_out) / (cosine_in + ratio * cosine_out);
    return (across * across + along * along) * 0.5f;
}

LANES_INLINE Rays rays_select(Ints mask, Rays yes, Rays no)
{
    return (Rays){vectors_select(mask, yes.origin, no.origin),
                  vectors_select(mask, yes.direction, no.direction), lanes_select(mask, yes.width, no.width),
                  no.spread, no.limit};
}

LANES_INLINE Vectors steer(Vectors way, Floats z) { return vectors_unit((Vectors){way.x, way.y, z}); }

static void fork_at_surface(TileJob *job, int v)
{
    const Pond *pond = job->pond;
    const Rays *eye = &job->sight->rays[v];
    Fork *fork = &job->forks[v];
    Ints below = job->sight->immersed[v];
    Floats distance = job->sight->landings[v].distance, width = eye->width + eye->spread * distance;
    fork->place = ray_at(eye, lanes_keep(fork->on_surface, distance));
    Floats stretch = 1.0f / lanes_max(lanes_abs(eye->direction.z), splat(0.02f));
    fork->stretch = lanes_select(fork->on_surface, stretch, splat(1));
    fork->tilt =
        KERNEL(pond_tilt)(pond, &fork->place, lanes_keep(fork->on_surface, width * (1.0f + 0.55f * stretch)));
    Floats depth = pond->sheet.has_land ? field_at(&pond->sheet.depth, fork->place.x, fork->place.y)
                   : pond->site->bed.values && !pond->sheet.depth.values
                       ? fork->place.z - ground_z(pond, fork->place.x, fork->place.y)
                       : splat(1);
    fork->wet = lanes_smoothstep(0, 0.004f, depth);
    fork->sheen = fork->wet;
    if (pond->sheet.wetness.values && pond->site->basin->natural)
        fork->sheen = lanes_max(
            fork->wet,
            lanes_smoothstep(0.2f, 1, field_at(&pond->sheet.wetness, fork->place.x, fork->place.y)) * 0.75f);
    fork->tilt = tilt_add((Tilt){0}, fork->tilt,
                          0.25f + 0.75f * lanes_smoothstep(0, 0.12f, depth)); /* a film has no ripples */
    fork->normal = vectors_unit((Vectors){-fork->tilt.x, -fork->tilt.y, splat(1)});

    /* Of ripples too fine to see, those that face the eye hide the rest. */
    Floats roughness = lanes_sqrt(fork->tilt.variance), side = lanes_select(below, splat(-1), splat(1));
    Vectors facing = vectors_scale(fork->normal, side);
    Floats cosine = lanes_max(-vectors_dot(eye->direction, facing), roughness * 0.9f + 0.004f);
    cosine = lanes_min(cosine, splat(1));
    Floats ratio = lanes_select(below, splat(job->optics->index), splat(1 / job->optics->index));
    Floats cosine_out = lanes_sqrt(lanes_positive(1.0f - ratio * ratio * (1.0f - cosine * cosine)));
    Vectors mirrored = vectors_add(eye->direction, vectors_scale(facing, 2.0f * cosine));
    Vectors refracted =
        vectors_add(vectors_scale(eye->direction, ratio), vectors_scale(facing, ratio * cosine - cosine_out));
    Floats mirror = reflectance(cosine, cosine_out, ratio);
    fork->air_share = lanes_select(
        fork->on_surface,
        lanes_select(below, 1.0f - mirror, lanes_min(mirror * job->optics->gloss, splat(1)) * fork->sheen),
        fork->air_share);

    Vectors rising = vectors_select(below, refracted, mirrored),
            sinking = vectors_select(below, mirrored, refracted);
    job->air[v] = rays_select(fork->on_surface,
                              (Rays){.origin = fork->place,
                                     .direction = steer(rising, lanes_abs(rising.z) + 0.002f),
                                     .width = width},
                              *eye);
    job->liquid[v] = rays_select(fork->on_surface,
                                 (Rays){.origin = fork->place,
                                        .direction = steer(sinking, -lanes_abs(sinking.z) - 0.002f),
                                        .width = width},
                                 *eye);
    job->any_surface = true;
}

static void fork_rays(TileJob *job, int pond)
{
    const Sight *sight = job->sight;
    for (int v = 0; v < TILE_VECTORS; v++) {
        job->air[v] = job->liquid[v] = sight->rays[v];
        job->air[v].limit = job->liquid[v].limit = splat(-1);
        if (!sight->active[v] || !lanes_any(sight->pond[v] == pond)) continue;
        job->vectors[job->count++] = v;
        Fork *fork = &job->forks[v];
        fork->mine = sight->pond[v] == pond;
        fork->on_surface = fork->mine & (sight->landings[v].sees == SEES_WATER);
        fork->in_air = fork->on_surface | (fork->mine & ~sight->immersed[v]);
        fork->in_liquid = fork->on_surface | (fork->mine & sight->immersed[v]);
        fork->stretch = fork->wet = splat(1);
        fork->air_share = lanes_keep(~sight->immersed[v], splat(1));
        fork->from_air = fork->from_liquid = rgb_of(0, 0, 0);
        fork->mark = sight->landings[v].sees | (sight->immersed[v] & MARK_IMMERSED);
        if (!lanes_any(fork->on_surface)) continue;
        Rays *air = &job->air[v], *liquid = &job->liquid[v];
        fork_at_surface(job, v);
        air->limit = liquid->limit = splat(-1);
    }
}

/* Rays from the lens have landed already; those from the surface are followed now. */
static Landing land(TileJob *job, int v, Rays *rays, Ints present, bool in_liquid)
{
    const Fork *fork = &job->forks[v];
    Landing landing = job->sight->landings[v];
    if (lanes_any(fork->on_surface)) {
        landing = landing_select(fork->on_surface,
                                 KERNEL(ground_trace)(job->pond, rays, fork->on_surface, in_liquid), landing);
        rays->limit = lanes_select(fork->on_surface, landing.distance, splat(-1));
    }
    landing.sees &= present;
    return landing;
}

static void look_through_air(TileJob *job)
{
    const PerspectiveFrame *frame = job->frame;
    const Dome *dome = frame->view->dome;
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        Fork *fork = &job->forks[v];
        if (!lanes_any(fork->in_air)) continue;
        Rays *rays = &job->air[v];
        Landing landing = land(job, v, rays, fork->in_air, false);
        Ints sky = fork->in_air & (landing.sees == SEES_SKY);
        Rgb color = KERNEL(ground_shade)(frame, job->pond, rays, &landing, splat(1), false);
        if (lanes_any(sky & fork->on_surface))
            color = rgb_select(
                sky,
                KERNEL(dome_mirrored)(dome, &frame->daylight, &rays->direction,
                                      lanes_sqrt(fork->tilt.variance) * 1.2f + rays->spread * 5.0f),
                color);
        if (lanes_any(sky & ~fork->on_surface))
            color = rgb_select(
                sky & ~fork->on_surface,
                KERNEL(dome_seen)(dome, &frame->daylight, &rays->direction, (float)(1 / frame->eye.focal)),
                color);
        fork->from_air = color;
        fork->sees_sky = sky;
        fork->mark |= ~sky & fork->on_surface & (fork->air_share > 0.1f) & MARK_MIRRORS_GROUND;
    }
}

/* What the liquid leaves of `color`, which lies `distance` along the rays. */
LANES_INLINE Rgb submerge(const TileJob *job, Rgb color, const Rays *rays, Floats distance)
{
    const Daylight *daylight = &job->frame->daylight;
    Floats depth = lanes_positive(lanes_max(splat(job->pond->site->level), rays->origin.z) -
                                  (rays->origin.z + rays->direction.z * distance));
    Rgb light =
        rgb_add(rgb_splat(daylight->ambient), direct_light(daylight, rays->origin, vectors_of(0, 0, 1)));
    Rgb haze = rgb_scale(liquid_haze(job->optics, light),
                         1.45f + 0.8f * rays->direction.z); /* brighter toward the sky */
    return through_liquid(job->optics, color, lanes_min(depth, distance + 20.0f) * 1.15f, distance, haze);
}

static void look_through_liquid(TileJob *job)
{
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        Fork *fork = &job->forks[v];
        if (!lanes_any(fork->in_liquid)) continue;
        Rays *rays = &job->liquid[v];
        Landing landing = land(job, v, rays, fork->in_liquid, true);
        Rgb color = KERNEL(ground_shade)(job->frame, job->pond, rays, &landing, fork->stretch, true);
        fork->from_liquid = submerge(job, rgb_select(landing.sees != SEES_SKY, color, rgb_of(0, 0, 0)), rays,
                                     landing.distance);
        fork->mark |= (landing.sees == SEES_WALL) & MARK_SEES_WALL;
    }
}

/* Not premultiplied. */
static Rgb solid_color(const TileJob *job, const Rays *rays, const Hits *hits, Ints in_liquid, bool entering)
{
    Vectors place = ray_at(rays, hits->distance);
    Floats sunlit = splat(1);
    bool any_wet = lanes_any(in_liquid);
    if (any_wet) { /* its own shadow is in the map, so the light is taken from beside it */
        Vectors beside = vectors_add(place, vectors_of(0.45f, 0.45f, 0));
        sunlit = lanes_select(
            in_liquid, 0.45f + 0.5f * KERNEL(pond_sunlight)(job->frame, job->pond, &beside, rays->width),
            sunlit);
    }
    /* Under water, the sunlit floor shines back up. */
    Rgb bounce = rgb_scale(rgb_multiply(hits->albedo.color, rgb_splat(job->frame->daylight.key.color)),
                           lanes_keep(in_liquid, 0.3f * sunlit * (1.0f - lanes_square(hits->normal.z))));
    Rgb color =
        rgb_scale(rgb_add(hits_shade(hits, &job->frame->daylight, place, rays->direction, sunlit), bounce),
                  1.0f / (hits->albedo.alpha + 1e-6f));
    return any_wet ? rgb_select(
                         in_liquid,
                         submerge(job, color, rays, entering ? sunken_path(hits->distance) : hits->distance),
                         color)
                   : color;
}

/* The rays start on the surface, so nothing in front of it is refracted. */
static void look_for_solids(TileJob *job, bool in_liquid)
{
    const Rays *rays = in_liquid ? job->liquid : job->air;
    Hits hits[TILE_VECTORS];
    if (!KERNEL(solids_trace)(in_liquid ? &job->frame->through_liquid : &job->frame->through_air, job->tile,
                              rays, hits))
        return;
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        Ints met = job->forks[v].on_surface & (hits[v].albedo.alpha > 0.0f);
        if (!lanes_any(met)) continue;
        Rgb *color = in_liquid ? &job->forks[v].from_liquid : &job->forks[v].from_air;
        *color = rgb_select(met,
                            rgb_mix(*color, solid_color(job, &rays[v], &hits[v], splat_int(-in_liquid), true),
                                    hits[v].albedo.alpha),
                            *color);
    }
}

static Rgb add_froth(const TileJob *job, const Fork *fork, Rgb color, Floats footprint, Rgb light)
{
    const Sheet *sheet = &job->pond->sheet;
    Corners corners = field_corners(&sheet->foam, fork->place.x, fork->place.y);
    Floats amount = corners_blend(&corners, sheet->foam.values) * fork->wet;
    if (sheet->basin->has_open_edge) amount *= basin_waviness(sheet->basin, fork->place.x, fork->place.y);
    Ints foamy = fork->on_surface & (amount > LEAST_FOAM);
    if (!lanes_any(foamy)) return color;
    Floats cover =
        foam_cover(sheet, amount, fork->place.x, fork->place.y, corners_blend(&corners, sheet->flow_x.values),
                   corners_blend(&corners, sheet->flow_y.values), footprint);
    return rgb_select(foamy, add_foam(job->optics, color, amount, cover, light), color);
}

/* The sun through the surface, seen from below. */
LANES_INLINE Rgb sun_from_below(const Daylight *daylight, const Fork *fork, const Rays *air)
{
    Beam key = beam_from(&daylight->key, fork->place);
    Floats near = 0.004f / (1.004f - lanes_min(vectors_dot(key.toward, air->direction), splat(1)));
    return rgb_scale(key.color, (near * near * 14.0f + near * 1.5f) * fork->air_share);
}

static Rgb surface_color(const TileJob *job, int v)
{
    const Fork *fork = &job->forks[v];
    const Rays *eye = &job->sight->rays[v];
    const Daylight *daylight = &job->frame->daylight;
    const Basin *basin = job->pond->site->basin;
    Ints below = job->sight->immersed[v];
    Floats footprint = job->air[v].width * lanes_sqrt(fork->stretch);
    Rgb light = rgb_add_scaled(rgb_splat(daylight->ambient),
                               direct_light(daylight, fork->place, fork->normal), splat(0.95f));
    bool is_lava = basin->water->material.preset == PRESET_LAVA;
    Rgb body = fork->from_liquid;
    if (is_lava)
        body = rgb_mix(body,
                       lava_at(basin, fork->place.x, fork->place.y, footprint,
                               lanes_sqrt(lanes_positive(1.0f - fork->normal.z)) * 1.6f, job->frame->creep,
                               light),
                       fork->wet);
    /* Seen from within, the sky's light is squeezed into the window, and so brighter. */
    Rgb color =
        rgb_mix(body, rgb_scale(fork->from_air, lanes_select(below, splat(1.7f), splat(1))), fork->air_share);

    Floats grazing = lanes_keep(
        fork->sees_sky, lanes_min(fork->air_share * 9.0f + 0.6f * job->optics->gloss, splat(4)) * fork->wet);
    Rgb shine = rgb_scale(glints(daylight, fork->place, vectors_scale(eye->direction, splat(-1)),
                                 fork->tilt.x, fork->tilt.y, fork->tilt.variance * 2.5f, 0.03f),
                          grazing);
    shine = rgb_multiply(
        shine, rgb_of(1, 1 - 0.35f * daylight->dusk, 1 - 0.6f * daylight->dusk)); /* a low sun reddens */
    if (lanes_any(below)) shine = rgb_select(below, sun_from_below(daylight, fork, &job->air[v]), shine);
    color = rgb_add(color, shine);
    if (job->pond->sheet.foam.values && !is_lava)
        color = add_froth(
            job, fork, color, footprint,
            rgb_add_scaled(light, rgb_splat(daylight->horizon), splat(0.12f + 0.3f * daylight->dusk)));
    return lanes_any(below)
               ? rgb_select(below, submerge(job, color, eye, job->sight->landings[v].distance), color)
               : color;
}

static Rgb add_distance(const TileJob *job, int v, Rgb color)
{
    const Sight *sight = job->sight;
    Floats distance = sight->landings[v].distance - 30.0f;
    Ints hazy = (distance > 0.0f) & (sight->landings[v].sees != SEES_SKY) & ~sight->immersed[v];
    if (!lanes_any(hazy)) return color;
    Rgb haze = KERNEL(dome_haze)(job->frame->view->dome, &job->frame->daylight, &sight->rays[v].direction);
    return rgb_select(hazy, rgb_mix(color, haze, 0.6f * distance / (distance + HAZE_DISTANCE)), color);
}

static void paint(const TileJob *job, const Hits *hits, Tile *tile, Ints *marks)
{
    const Sight *sight = job->sight;
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i], at = v * LANES;
        const Fork *fork = &job->forks[v];
        Rgb color = rgb_select(sight->immersed[v], fork->from_liquid, fork->from_air);
        if (lanes_any(fork->on_surface)) color = rgb_select(fork->on_surface, surface_color(job, v), color);
        color = add_distance(job, v, color);
        if (job->frame->view->setting.scene->camera.wireframe)
            color =
                rgb_mix(color, rgb_of(0.01f, 0.01f, 0.02f),
                        lanes_keep(fork->on_surface & (lanes_load(sight->visibility.nearness + at) > 0.0f),
                                   lanes_saturate(0.9f - lanes_load(sight->visibility.from_edge + at))));
        Rgba pixels = {develop(color), splat(1)};
        if (!job->frame->view->opaque)
            pixels = rgba_scale(
                pixels, lanes_keep((sight->landings[v].sees != SEES_SKY) | sight->immersed[v], splat(1)));
        Ints met = hits ? hits[v].albedo.alpha > 0.0f : splat_int(0);
        if (hits && lanes_any(met)) {
            Rgba solid =
                rgba_covering(develop(solid_color(job, &sight->rays[v], &hits[v], sight->immersed[v], false)),
                              hits[v].albedo.alpha);
            pixels = rgba_select(met, rgba_over(solid, pixels), pixels);
        }
        tile_store(tile, at, rgba_select(fork->mine, pixels, tile_load(tile, at)));
        Ints depth = MARK_DEPTH((Ints)lanes_clamp(sight->landings[v].distance, 0x1p-10f, FAR_AWAY));
        marks[v] = lanes_select_ints(fork->mine, fork->mark << 8 | depth, marks[v]);
    }
}

void KERNEL(sight_shade)(const PerspectiveFrame *frame, const Sight *sight, Tile *tile, Ints *marks)
{
    Hits hits[TILE_VECTORS];
    bool any_solid = KERNEL(solids_trace)(&frame->direct, tile, sight->rays, hits);
    TileJob job;
    job.frame = frame;
    job.sight = sight;
    job.tile = tile;
    for (int pond = 0; pond < frame->pond_count; pond++) {
        job.pond = &frame->ponds[pond];
        job.optics = &job.pond->site->basin->optics;
        job.count = 0;
        job.any_surface = false;
        fork_rays(&job, pond);
        look_through_air(&job);
        look_through_liquid(&job);
        if (job.any_surface) {
            look_for_solids(&job, false);
            look_for_solids(&job, true);
        }
        paint(&job, any_solid ? hits : NULL, tile, marks);
    }
}
