/* Slopes too fine for a pixel are taken to be Gaussian (Cox and Munk, 1954), and set how the sea reflects
 * the sky and the lights (Bruneton, Neyret and Holzschuch, 2010). */
#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_specular.h"
#include "render/perspective/shading/lanes_rough_sea.h"

/* The mean cosine of incidence on the facets in sight, where the mean surface has `cosine` and the slopes
 * along the ray have `variance`. Facets that face the ray fill more of the pixel and hide the rest. This
 * has the exact limits: sqrt(pi / 2) sigma at grazing incidence, and `cosine` on smooth water. */
LANES_INLINE Floats visible_cosine(Floats cosine, Floats variance)
{
    return (cosine + lanes_sqrt(cosine * cosine + (float)TAU * variance)) * 0.5f;
}

LANES_INLINE Vectors normal_of(SlopeMoments slope)
{
    return vectors_normalize((Vectors){-slope.x, -slope.y, splat(1)});
}

/* Ripples that a pixel does resolve hide each other too, though the mesh is too coarse to show it. This
 * much of their variance counts. */
static const float RESOLVED_MASKING = 0.3f;

Vectors KERNEL(sea_visible_normal)(const PerspectiveWater *water, const SeaHit *sea, const Vectors *direction,
                                   Ints below)
{
    Vectors normal = normal_of(sea->slope);
    Floats ripples = sea->slope.variance - sea->waves.slope.variance;
    Floats resolved = lanes_positive(water->fields.ripples.variance - ripples);
    Floats side = lanes_select(below, splat(-1), splat(1));
    Floats cosine = -vectors_dot(*direction, normal) * side,
           variance = sea->slope.variance + resolved * RESOLVED_MASKING;
    Floats tilt = visible_cosine(cosine, variance * 0.5f) - cosine;
    return vectors_normalize(vectors_subtract(normal, vectors_scale(*direction, tilt * side)));
}

/* The sky is blurred to match a pixel's spread of slopes, but an object cannot be, and the ripples' own tilt
 * would make static of it. So this much of that is left out, and a few even tilts stand in for it. */
static const float RIPPLES_LEFT_OUT = 0.75f;
/* Along the ray and across it, in RMS slopes of the ripples. That is about half their true spread, which so
 * few samples would show as separate images. */
static const float LOBE_ALONG[SEA_LOBE_SAMPLES] = {-0.42f, 0.14f, -0.14f, 0.42f};
static const float LOBE_ACROSS[SEA_LOBE_SAMPLES] = {0.14f, 0.42f, -0.42f, -0.14f};

Vectors KERNEL(sea_lobe_direction)(const ShadingJob *job, int v, Ints sample)
{
    const DielectricHit *hit = &job->dielectrics[v];
    Ints reflected = hit->on_surface & ~job->primary->immersed[v];
    if (!lanes_any(reflected)) return job->air[v].direction;
    Vectors incident = job->primary->rays[v].direction;
    float spread = sqrtf(job->water->fields.ripples.variance);
    Floats along = lanes_gather(LOBE_ALONG, sample) * spread,
           across = lanes_gather(LOBE_ACROSS, sample) * spread;
    Vectors normal = hit->normal;
    normal.x += (hit->sea.slope.x - hit->sea.waves.slope.x) * RIPPLES_LEFT_OUT + incident.x * along -
                incident.y * across;
    normal.y += (hit->sea.slope.y - hit->sea.waves.slope.y) * RIPPLES_LEFT_OUT + incident.y * along +
                incident.x * across;
    normal = vectors_normalize(normal);
    Vectors direction = reflect(incident, normal, -vectors_dot(incident, normal));
    direction.z = lanes_abs(direction.z);
    return vectors_select(reflected, direction, job->air[v].direction);
}

static const float LIGHT_VARIANCE = 0.0006f; /* of slope; stands for a light's size */
/* For the look, glitter levels off toward this many times a light's colour, as in an exposure made for it. */
static const float GLITTER_CEILING = 2.6f;

LANES_INLINE Rgb glitter(const Lighting *lighting, const DielectricHit *hit, Vectors wo)
{
    SlopeSpread slopes =
        round_spread(hit->sea.slope.x, hit->sea.slope.y, hit->sea.slope.variance + LIGHT_VARIANCE);
    Rgb sum = rgb_of(0, 0, 0);
    for (int i = 0; i < lighting->lights.count; i++) {
        LightSample light = sample_light(&lighting->lights.items[i], hit->position);
        Floats lobe = glint_lobe(light.wi, wo, vectors_dot(wo, hit->normal), &slopes);
        sum = rgb_add_scaled(sum, light.color, lobe * GLITTER_CEILING / (lobe + GLITTER_CEILING));
    }
    return sum;
}

/* In significant heights above the level: where the glow starts, and where it is full. */
static const float GLOW_FOOT = -0.15f, GLOW_CREST = 0.75f;
static const float GLOW_FULL_SLOPE = 0.3f; /* of a face toward the eye */
static const float GLOW_FLOOR = 0.15f;     /* of that, on level water */
static const float SKY_GLOW = 0.09f, SUN_GLOW = 0.36f;
static const float DUSK_GLOW_LOSS = 0.55f; /* other waves shade a crest from a low sun */
/* The sea's plankton take the blue out of light that passes through. */
static const LinearColor GLOW_TINT = {1, 1, 0.52f, 1};

/* Light that enters the back of a crest and leaves by its face. For the look: it grows with the height of
 * the water, its slope toward the eye, and how nearly the eye looks toward the light. */
LANES_INLINE Rgb crest_glow(const ShadingJob *job, const DielectricHit *hit, Vectors direction)
{
    const Lighting *lighting = &job->frame->lighting;
    const SeaHit *sea = &hit->sea;
    Floats crest = lanes_smoothstep(GLOW_FOOT, GLOW_CREST,
                                    sea->waves.height / job->water->placement->constants->wave_height);
    Floats facing =
        (sea->waves.slope.x + sea->slope.x) * direction.x + (sea->waves.slope.y + sea->slope.y) * direction.y;
    Floats thin = crest * lanes_saturate(GLOW_FLOOR + facing * (0.5f / GLOW_FULL_SLOPE));
    LightSample key = sample_light(&lighting->key, hit->position);
    Floats against = lanes_square(lanes_saturate(0.5f + 0.5f * vectors_dot(key.wi, direction)));
    Rgb light = rgb_add_scaled(
        rgb_scale(rgb_splat(lighting->ambient), splat(SKY_GLOW)), key.color,
        lanes_keep(key.wi.z > 0.0f, against * (SUN_GLOW * (1 - DUSK_GLOW_LOSS * lighting->dusk))));
    return rgb_scale(rgb_multiply(light, rgb_multiply(rgb_splat(job->optics->shallow), rgb_splat(GLOW_TINT))),
                     thin);
}

/* A reflected ray that rises less than this may meet another wave, which reflects about this much again. */
static const float CLEAR_RISE = 0.22f, SECOND_REFLECTANCE = 0.8f;
static const float ROUGH_VARIANCE = 0.02f; /* of the ripples; on calmer water, fewer do */

Rgb KERNEL(sea_radiance)(const ShadingJob *job, int v)
{
    const DielectricHit *hit = &job->dielectrics[v];
    Vectors direction = job->primary->rays[v].direction;
    Rgb body = rgb_add(hit->from_liquid, crest_glow(job, hit, direction));
    Floats clear = lanes_smoothstep(0, CLEAR_RISE, job->air[v].direction.z);
    Floats blocked =
        (1.0f - clear) * lanes_saturate(splat(job->water->fields.ripples.variance / ROUGH_VARIANCE));
    Floats reflectance = hit->fresnel_weight * (1.0f - (1 - SECOND_REFLECTANCE) * blocked);
    return rgb_add_scaled(rgb_mix(body, hit->from_air, reflectance),
                          glitter(&job->frame->lighting, hit, vectors_scale(direction, splat(-1))),
                          lanes_keep(hit->sees_sky, hit->wet * hit->sunlit * job->optics->gloss));
}
