/* The radiance that leaves a water's surface: reflection and transmission, with specular lobes, lava and
 * foam. */
#include "render/lighting/lanes_lights.h"
#include "render/perspective/shading/lanes_rough_sea.h"
#include "render/splash/lanes_splash.h"
#include "render/texture/lanes_cell_field.h"
#include "render/water/lanes_foam.h"
#include "render/water/lanes_lava.h"

static Rgb add_surface_foam(const ShadingJob *job, const DielectricHit *hit, Rgb color, Floats footprint,
                            Rgb light)
{
    const WaterFields *fields = &job->water->fields;
    Corners corners = field_corners(&fields->foam, hit->position.x, hit->position.y);
    Floats amount = corners_blend(&corners, fields->foam.values) * hit->wet;
    if (fields->constants->has_open_edge)
        amount *= open_edge_fade(fields->constants, hit->position.x, hit->position.y);
    Ints foamy = hit->on_surface & (amount > MIN_FOAM);
    if (!lanes_any(foamy)) return color;
    amount *= outside_cavities(&job->frame->splashes, job->optics, hit->position);
    FoamPoint point = {hit->position,
                       hit->slope.x,
                       hit->slope.y,
                       amount,
                       corners_blend(&corners, fields->flow_x.values),
                       corners_blend(&corners, fields->flow_y.values),
                       footprint};
    const LightState *key = &job->frame->lighting.key;
    Foam foam = KERNEL(foam_at)(fields, &point, key);
    return rgb_select(foamy, add_foam(job->optics, color, &point, &foam, light, key), color);
}

/* 1 - cos of the angle at which the halo is half as bright: 5 degrees */
static const float SUN_LOBE_WIDTH = 0.004f;
static const float SUN_CORE_RADIANCE = 14.0f; /* times the light's colour, as is the next */
static const float SUN_HALO_RADIANCE = 1.5f;

/* The sun in Snell's window, as a core and a halo around the refracted ray. Their shapes are for the look. */
LANES_INLINE Rgb sun_from_below(const Lighting *lighting, const DielectricHit *hit, const Rays *air)
{
    LightSample key = sample_light(&lighting->key, hit->position);
    Floats lobe =
        SUN_LOBE_WIDTH / ((1 + SUN_LOBE_WIDTH) - lanes_min(vectors_dot(key.wi, air->direction), splat(1)));
    return rgb_scale(key.color,
                     (lobe * lobe * SUN_CORE_RADIANCE + lobe * SUN_HALO_RADIANCE) * hit->fresnel_weight);
}

static const float SNELL_WINDOW_GAIN = 1.7f;  /* about ior^2, by which radiance grows on entering water */
static const float FOAM_SKYLIGHT = 0.12f;     /* of the horizon's radiance */
static const float FOAM_DUSK_SKYLIGHT = 0.3f; /* added at dusk */

/* L = (1 - w) L_liquid + w L_air + specular, where w is the Fresnel weight. Foam lies over that. */
static Rgb surface_color(const ShadingJob *job, int v, Rgb highlights)
{
    const DielectricHit *hit = &job->dielectrics[v];
    const Rays *incident = &job->primary->rays[v];
    const Lighting *lighting = &job->frame->lighting;
    const WaterConstants *constants = job->water->placement->constants;
    Ints below = job->primary->immersed[v];
    Floats footprint = job->air[v].width * lanes_sqrt(hit->stretch);
    Rgb light = surface_light(lighting, hit->position, hit->normal, hit->sunlit);
    bool is_lava = constants->settings->material.preset == PRESET_LAVA;
    Rgb body = hit->from_liquid;
    if (is_lava)
        body = rgb_mix(body,
                       lava_at(constants, hit->position.x, hit->position.y, footprint, hit->normal.z,
                               job->frame->creep, light),
                       hit->wet);
    Rgb from_air = rgb_scale(hit->from_air, lanes_select(below, splat(SNELL_WINDOW_GAIN), splat(1)));
    Rgb color = rgb_mix(body, from_air, hit->fresnel_weight);

    Rgb above = constants->is_sea && !is_lava ? KERNEL(sea_radiance)(job, v) : rgb_add(color, highlights);
    color = lanes_any(below)
                ? rgb_select(below, rgb_add(color, sun_from_below(lighting, hit, &job->air[v])), above)
                : above;
    if (job->water->fields.foam.values && !is_lava) {
        light = rgb_add_scaled(light, rgb_splat(lighting->horizon),
                               splat(FOAM_SKYLIGHT + FOAM_DUSK_SKYLIGHT * lighting->dusk));
        light = add_lamplight(
            &job->frame->lamps,
            &(Receiver){ON_WATER, hit->on_surface, hit->position, vectors_of(0, 0, -1), splat(0), footprint},
            light);
        color = constants->is_sea ? KERNEL(sea_add_foam)(job, hit, color, light)
                                  : add_surface_foam(job, hit, color, footprint, light);
    }
    if (!lanes_any(below)) return color;
    return rgb_select(below, through_medium(job, color, incident, job->primary->hits[v].distance, splat(1)),
                      color);
}

void KERNEL(dielectric_shade)(ShadingJob *job)
{
    const WaterConstants *constants = job->water->placement->constants;
    bool has_highlights = !constants->is_sea || constants->settings->material.preset == PRESET_LAVA;
    Rgb highlights[TILE_VECTORS];
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        highlights[*v] =
            has_highlights && lanes_any(job->dielectrics[*v].on_surface & ~job->primary->immersed[*v])
                ? KERNEL(surface_highlights)(job, *v)
                : rgb_of(0, 0, 0);
    for (int i = 0; i < job->count; i++) {
        int v = job->vectors[i];
        DielectricHit *hit = &job->dielectrics[v];
        Rgb color = rgb_select(job->primary->immersed[v], hit->from_liquid, hit->from_air);
        hit->color = lanes_any(hit->on_surface)
                         ? rgb_select(hit->on_surface, surface_color(job, v, highlights[v]), color)
                         : color;
    }
}
