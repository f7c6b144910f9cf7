/* Splits each ray that hits a water's surface into a reflected and a refracted one (Whitted, 1980), once. */
#include "render/lighting/lanes_fresnel.h"
#include "render/perspective/shading/lanes_rough_sea.h"
#include "render/perspective/shading/lanes_shading.h"
#include "render/texture/lanes_cell_field.h"

static const float MIN_RAY_RISE = 0.002f; /* keeps it off the surface's plane */

/* Starts the rays of the lanes on the surface afresh from there. `side` is 1 for the air and -1 for the
 * liquid. A ray that a steep ripple sends to the wrong side is flipped, in place of a second bounce. */
LANES_INLINE void spawn_rays(Rays *rays, const Rays *incident, const DielectricHit *hit, Vectors direction,
                             float side, Floats width)
{
    direction.z = (lanes_abs(direction.z) + MIN_RAY_RISE) * side;
    rays->origin = vectors_select(hit->on_surface, hit->position, incident->origin);
    rays->direction = vectors_select(hit->on_surface, vectors_normalize(direction), incident->direction);
    rays->width = lanes_select(hit->on_surface, width, incident->width);
    rays->spread = incident->spread;
}

/* In metres; 1 stands for any water that cannot be shallow. */
LANES_INLINE Floats depth_under(const PerspectiveWater *water, Vectors position)
{
    if (water->fields.has_land) return field_at(&water->fields.depth, position.x, position.y);
    if (water->placement->bed.values && !water->fields.depth.values)
        return position.z - ground_z(water, position.x, position.y);
    return splat(1);
}

/* The fraction of the surface that reflects: wet sand does too. */
LANES_INLINE Floats sheen_at(const PerspectiveWater *water, const DielectricHit *hit)
{
    if (!water->fields.wetness.values || !water->placement->constants->natural) return hit->wet;
    Floats wetness = field_at(&water->fields.wetness, hit->position.x, hit->position.y);
    return lanes_max(hit->wet, lanes_smoothstep(SHEEN_WETNESS, 1, wetness) * SAND_SHEEN);
}

static const float MIN_GRAZING_COSINE = 0.02f;      /* bounds the stretch */
static const float FOOTPRINT_LENGTH_WEIGHT = 0.55f; /* of the length, added to the width */
static const float FULLY_WET_DEPTH = 0.004f;        /* metres */
/* The fraction of its slopes that the thinnest water keeps. */
static const float FILM_RIPPLES = 0.25f;
static const float FULL_RIPPLE_DEPTH = 0.12f; /* metres */

/* A pixel's footprint is 1 / cos i times longer than wide. The slope filter is round, so it takes the
 * width plus a part of the length. */
LANES_INLINE void sample_surface(const PerspectiveWater *water, const Rays *incident, Floats width,
                                 DielectricHit *hit)
{
    hit->position = ray_at(incident, lanes_keep(hit->on_surface, incident->limit));
    Floats stretch = 1.0f / lanes_max(lanes_abs(incident->direction.z), splat(MIN_GRAZING_COSINE));
    hit->stretch = lanes_select(hit->on_surface, stretch, splat(1));
    hit->slope_footprint = lanes_keep(hit->on_surface, width * (1.0f + FOOTPRINT_LENGTH_WEIGHT * stretch));
    SlopeMoments slope = KERNEL(surface_slope)(water, &hit->position, hit->slope_footprint);
    Floats depth = depth_under(water, hit->position);
    hit->wet = lanes_smoothstep(0, FULLY_WET_DEPTH, depth);
    hit->slope_scale = FILM_RIPPLES + (1 - FILM_RIPPLES) * lanes_smoothstep(0, FULL_RIPPLE_DEPTH, depth);
    hit->slope = moments_scale(slope, hit->slope_scale);
    hit->normal = vectors_normalize((Vectors){-hit->slope.x, -hit->slope.y, splat(1)});
}

static void sample_sea(const PerspectiveWater *water, const Rays *incident, DielectricHit *hit)
{
    Floats distance = lanes_keep(hit->on_surface, incident->limit), width = ray_width_at(incident, distance);
    hit->position = ray_at(incident, distance);
    KERNEL(sea_hit_at)(water, &hit->position, &incident->direction, width, &hit->sea);
    hit->stretch = lanes_select(hit->on_surface, lanes_max(hit->sea.footprint / width, splat(1)), splat(1));
    hit->wet = lanes_smoothstep(0, FULLY_WET_DEPTH, depth_under(water, hit->position));
    hit->slope = hit->sea.slope;
}

/* Each stage is a long chain of dependent steps, so a loop of its own lets the CPU overlap its vectors. */
static void sample_sea_hits(ShadingJob *job)
{
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        if (lanes_any(job->dielectrics[*v].on_surface))
            sample_sea(job->water, &job->primary->rays[*v], &job->dielectrics[*v]);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        if (lanes_any(hit->on_surface))
            hit->normal = KERNEL(sea_visible_normal)(job->water, &hit->sea, &job->primary->rays[*v].direction,
                                                     job->primary->immersed[*v]);
    }
}

static void sample_surface_hits(ShadingJob *job)
{
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        const Rays *incident = &job->primary->rays[*v];
        if (lanes_any(job->dielectrics[*v].on_surface))
            sample_surface(job->water, incident, ray_width_at(incident, incident->limit),
                           &job->dielectrics[*v]);
    }
}

static const float MASKING_PER_ROUGHNESS = 0.9f; /* the floor, for each unit of RMS slope */
static const float MIN_INCIDENT_COSINE = 0.004f;

/* At grazing angles, the unresolved ripples that face the camera hide the rest. A floor under cos i stands
 * in for that masking, and keeps distant water from being a perfect mirror. From above, `gloss` scales the
 * Fresnel term, for the look. */
static void split_at_surface(ShadingJob *job, int v)
{
    const Rays *incident = &job->primary->rays[v];
    DielectricHit *hit = &job->dielectrics[v];
    Ints below = job->primary->immersed[v];
    Floats width = ray_width_at(incident, incident->limit);
    /* A sea's normal allows for it already. */
    Floats roughness = job->water->placement->constants->is_sea ? splat(0) : lanes_sqrt(hit->slope.variance);
    Floats side = lanes_select(below, splat(-1), splat(1));
    Vectors facing = vectors_scale(hit->normal, side);
    Floats cos_i = lanes_max(-vectors_dot(incident->direction, facing),
                             roughness * MASKING_PER_ROUGHNESS + MIN_INCIDENT_COSINE);
    cos_i = lanes_min(cos_i, splat(1));
    Floats eta = lanes_select(below, splat(job->optics->ior), splat(1 / job->optics->ior));
    DielectricSplit split = dielectric_split(incident->direction, facing, cos_i, eta);
    Floats from_above =
        lanes_min(split.reflectance * job->optics->gloss, splat(1)) * sheen_at(job->water, hit);
    hit->fresnel_weight = lanes_select(
        hit->on_surface, lanes_select(below, 1.0f - split.reflectance, from_above), hit->fresnel_weight);
    spawn_rays(&job->air[v], incident, hit, vectors_select(below, split.refracted, split.reflected), 1,
               width);
    spawn_rays(&job->liquid[v], incident, hit, vectors_select(below, split.reflected, split.refracted), -1,
               width);
    hit->in_air &= ~(hit->on_surface & below & (hit->fresnel_weight <= 0.0f)); /* all is reflected */
    job->any_surface = true;
}

static void find_surface_shadows(ShadingJob *job)
{
    if (!shadows_exist(&job->frame->shadows)) return;
    ShadeRows shades;
    shade_rows_begin(&shades, &job->frame->shadows, job->primary->in_rows);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        Ints above = hit->on_surface & ~job->primary->immersed[*v];
        if (!lanes_any(above)) continue;
        Receiver receiver = surface_receiver(above, hit->position, job->air[*v].width);
        hit->sunlit = lanes_select(above, KERNEL(shade_in_rows)(&shades, *v, &receiver).direct, splat(1));
    }
}

/* Member by member, since compilers copy a struct this large with a slow string instruction. */
LANES_INLINE void copy_unstarted(Rays *copy, const Rays *rays)
{
    copy->origin = rays->origin;
    copy->direction = rays->direction;
    copy->width = rays->width;
    copy->spread = rays->spread;
}

void KERNEL(dielectric_split_rays)(ShadingJob *job, int water)
{
    const PrimaryRays *primary = job->primary;
    job->water = &job->frame->waters[water];
    job->optics = &job->water->placement->constants->optics;
    job->count = 0;
    job->any_surface = false;
    for (int i = 0; i < TILE_VECTORS; i++) {
        int v = shade_rows_order(i);
        job->air[v].limit = job->liquid[v].limit = splat(-1);
        if (!primary->active[v] || !lanes_any(primary->water[v] == water)) continue;
        job->vectors[job->count++] = v;
        DielectricHit *hit = &job->dielectrics[v];
        hit->mine = primary->water[v] == water;
        hit->on_surface = hit->mine & (primary->hits[v].surface == SURFACE_WATER);
        hit->in_air = hit->on_surface | (hit->mine & ~primary->immersed[v]);
        hit->in_liquid = hit->on_surface | (hit->mine & primary->immersed[v]);
        if (!lanes_any(hit->on_surface)) {
            if (lanes_any(hit->in_air)) copy_unstarted(&job->air[v], &primary->rays[v]);
            if (lanes_any(hit->in_liquid)) copy_unstarted(&job->liquid[v], &primary->rays[v]);
        }
        hit->stretch = hit->wet = hit->sunlit = splat(1);
        hit->fresnel_weight = lanes_keep(~primary->immersed[v], splat(1));
        hit->from_air = hit->from_liquid = rgb_of(0, 0, 0);
        hit->sees_sky = hit->is_faint = splat_int(0);
        hit->id = primary->hits[v].surface | (primary->immersed[v] & ID_IMMERSED);
    }
    if (job->water->placement->constants->is_sea)
        sample_sea_hits(job);
    else
        sample_surface_hits(job);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        if (lanes_any(job->dielectrics[*v].on_surface)) split_at_surface(job, *v);
    find_surface_shadows(job);
}
