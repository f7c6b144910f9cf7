/* Shafts of light: the beams that make the caustics, as the liquid scatters them toward the eye. */
#include "render/lighting/lanes_medium.h"
#include "render/perspective/shading/lanes_dielectric.h"
#include "render/perspective/shading/lanes_shading.h"

/* A ray is sampled where it has crossed the beams by the same distances as every other, so the samples lie on
 * cylinders along the light: shafts are straight, and nothing needs dithering. Each distance is SHAFT_GROWTH
 * times the last, and stands for the stretch around it. */
enum { SHAFT_SAMPLES = 4 };
static const float SHAFT_GROWTH = 1.6f;
/* The first distance: this fraction of the way that light goes before it scatters, but no more than this many
 * texels of the caustics. */
static const float FIRST_SHAFT_PATH = 0.25f, FIRST_SHAFT_TEXELS = 80;
static const float MIN_CROSSING = 0.05f; /* metres across the beams for each along a ray */
/* For the look, scales their contrast. They add no light on average, whatever it is. */
static const float SHAFT_GAIN = 1.5f;
static const float MAX_BEAM = 4; /* times the mean; a focus is too short to fill its stretch of the ray */
static const float BEAM_FOCUS_TEXELS = 40; /* the depth at which beams have half their contrast */
/* Of the top colour in theirs. Their light has come a shorter way than the haze's. */
static const float BEAM_PALENESS = 0.5f;
static const float FORWARD_SCATTERING = 0.6f; /* more toward the light, and less away from it */

/* Single scattering is the integral along the ray of sigma_s exp(-sigma_s t) times the light at t. The haze
 * has that for even light, so this adds the rest: what the caustics map has above or below 1, where the
 * refracted beam through each point entered the water. It is a multiple of the beams' colour. */
static Floats shafts_along(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                           Floats distance)
{
    const Caustics *caustics = &water->caustics;
    const Optics *optics = &water->placement->constants->optics;
    LightSample key = sample_light(&frame->lighting.key, rays->origin);
    Floats run = refracted_run(key.wi, splat(1)), run_x = key.wi.x * run, run_y = key.wi.y * run;
    Floats start = level_over(water, rays->origin.x, rays->origin.y) - rays->origin.z;
    float rate = optics->scattering * INSCATTER_RATE, texel = (float)(1 / caustics->view.scale);
    Floats cross_x = rays->direction.x - run_x * rays->direction.z,
           cross_y = rays->direction.y - run_y * rays->direction.z;
    Floats along = min_float(FIRST_SHAFT_PATH / rate, FIRST_SHAFT_TEXELS * texel) /
                   lanes_max(lanes_sqrt(cross_x * cross_x + cross_y * cross_y), splat(MIN_CROSSING));
    Floats sum = splat(0);
    for (int i = 0; i < SHAFT_SAMPLES; i++, along *= SHAFT_GROWTH) {
        /* A sample fades out as it nears a surface. */
        Floats length = lanes_min(distance - along, along * ((SHAFT_GROWTH - 1 / SHAFT_GROWTH) / 2));
        if (!lanes_any(length > 0.0f)) break;
        Floats depth = lanes_positive(start - rays->direction.z * along);
        Floats x = rays->origin.x + rays->direction.x * along + run_x * depth,
               y = rays->origin.y + rays->direction.y * along + run_y * depth;
        Floats beam =
            blurred_texels(caustics, caustics_axis(x, caustics->across), caustics_axis(y, caustics->down));
        Floats weight = length * fast_exp_neg(rate * along + optics->scattering * depth) * depth /
                        (depth + BEAM_FOCUS_TEXELS * texel);
        sum += lanes_keep(length > 0.0f, (lanes_min(beam, splat(MAX_BEAM)) - 1.0f) * weight);
    }
    Floats toward_light = (rays->direction.x * run_x + rays->direction.y * run_y + rays->direction.z) /
                          lanes_sqrt(1.0f + run_x * run_x + run_y * run_y);
    Floats phase = LEVEL_INSCATTER * (1.0f + FORWARD_SCATTERING * toward_light);
    return sum * (rate * SHAFT_GAIN) * phase * lanes_positive(key.wi.z);
}

static const float MAX_GAP = 0.5f; /* the fraction of the light that the gaps between shafts may take */

LANES_INLINE Rgb with_shafts(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                             Floats amount, Ints wanted, Rgb color)
{
    const Optics *optics = &water->placement->constants->optics;
    Rgb beams = rgb_multiply(rgb_splat(linear_mix(optics->deep, optics->shallow, BEAM_PALENESS)),
                             sample_light(&frame->lighting.key, rays->origin).color);
    Rgb shafts = rgb_scale(beams, amount), least = rgb_scale(color, splat(-MAX_GAP));
    shafts = (Rgb){lanes_max(shafts.red, least.red), lanes_max(shafts.green, least.green),
                   lanes_max(shafts.blue, least.blue)};
    return rgb_select(wanted, rgb_add(color, shafts), color);
}

Rgb KERNEL(add_light_shafts)(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                             Floats distance, Ints wanted, Rgb color)
{
    if (!water->caustics.light) return color;
    return with_shafts(frame, water, rays, shafts_along(frame, water, rays, lanes_keep(wanted, distance)),
                       wanted, color);
}

/* Of a ray's length, by which those of the two that it is interpolated from may differ from it in all. */
static const float MAX_LENGTH_STEP = 0.2f;

/* Shafts are soft and run nearly down the picture, so rows share them as they do shade. */
void KERNEL(add_primary_shafts)(ShadingJob *job)
{
    const PrimaryRays *primary = job->primary;
    if (!job->water->caustics.light) return;
    Floats lengths[TRACED_VECTORS] = {0}, amounts[TRACED_VECTORS] = {0};
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        Ints wanted = hit->mine & primary->immersed[*v], smooth = splat_int(0);
        if (!lanes_any(wanted)) continue;
        Floats length = lanes_keep(wanted, primary->hits[*v].distance), amount = splat(0);
        RowPlace place = row_place(*v);
        if (primary->in_rows && place.down > 0) {
            int below = place.above + ROW_VECTORS;
            smooth = lanes_abs(lengths[place.above] - length) + lanes_abs(lengths[below] - length) <
                     MAX_LENGTH_STEP * length;
            amount = lanes_mix(amounts[place.above], amounts[below], splat(place.down));
        }
        if (lanes_any(wanted & ~smooth))
            amount = lanes_select(smooth, amount,
                                  shafts_along(job->frame, job->water, &primary->rays[*v], length));
        if (place.down == 0) {
            lengths[place.above] = length;
            amounts[place.above] = amount;
        }
        hit->color = with_shafts(job->frame, job->water, &primary->rays[*v], amount, wanted, hit->color);
    }
}
